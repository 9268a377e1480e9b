package dev.lockstep.search;

import java.util.random.RandomGeneratorFactory;

/**
 * The search always hands Jenetics a generator of its own. Jenetics still looks up its default one when it loads, and
 * that is in the module {@code jdk.random}, which a small Java runtime lacks.
 */
final class JeneticsDefaults {
    private static final String PROPERTY = "io.jenetics.util.defaultRandomGenerator";

    private JeneticsDefaults() {}

    /** Names a generator of {@code java.base}, unless the runtime has the usual one or the user has named another. */
    static void ensureGenerator() {
        if (ModuleLayer.boot().findModule("jdk.random").isEmpty()
                && System.getProperty(PROPERTY) == null
                && RandomGeneratorFactory.all()
                        .noneMatch(factory -> factory.name().equals("L64X256MixRandom"))) {
            System.setProperty(PROPERTY, "SplittableRandom");
        }
    }
}
