package dev.lockstep.experiment.plan;

import dev.lockstep.input.Names;
import dev.lockstep.network.Families;
import dev.lockstep.schedule.Kind;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Draws small problems in steps at random. {@link Random}'s sequence is specified, so a seed means the same anywhere. */
final class ProblemSample {
    static final int MAX_SIZE = 10_000;

    private static final int MIN_TERMINALS = 4;
    private static final int MAX_TERMINALS = 16;
    private static final List<Kind> KINDS = List.of(
            Kind.BROADCAST,
            Kind.ALLGATHER,
            Kind.SCATTER,
            Kind.GATHER,
            Kind.ALLTOALL,
            Kind.SHIFT,
            Kind.REDUCE,
            Kind.REDUCE_SCATTER,
            Kind.ALLREDUCE);

    private final Random random;

    private ProblemSample(long seed) {
        random = new Random(seed);
    }

    /** So many different problems. A larger sample begins with a smaller one of the same seed. */
    static List<CaseOptions> draw(int size, long seed) {
        return Stream.generate(new ProblemSample(seed)::next)
                .distinct()
                .limit(size)
                .toList();
    }

    private CaseOptions next() {
        String network = network();
        int terminals = Families.parse(network).terminals();
        Kind kind = pick(KINDS);
        CaseOptions options = CaseOptions.NONE
                .with(CaseKey.NETWORK, network)
                .with(CaseKey.COLLECTIVE, Names.of(kind) + (kind == Kind.SHIFT ? ":" + between(1, terminals - 1) : ""))
                .with(CaseKey.CHUNKS, Integer.toString(between(1, 3)))
                .with(CaseKey.SWITCHING, pick(List.of("wormhole", "store-and-forward", "tdm")))
                .with(CaseKey.PORTS, pick(List.of("1", "2", "all")))
                .with(CaseKey.DUPLEX, pick(List.of("full", "half")));
        return kind.fromRoot() || kind.toRoot()
                ? options.with(CaseKey.ROOT, Integer.toString(between(0, terminals - 1)))
                : options;
    }

    private String network() {
        int rows = between(2, 4);
        int columns = between(2, MAX_TERMINALS / rows);
        int terminals = between(MIN_TERMINALS, MAX_TERMINALS);
        return switch (between(0, 5)) {
            case 0 -> "mesh:" + rows + "x" + columns;
            case 1 -> "torus:" + between(3, 4) + "x" + between(3, 4);
            case 2 -> "ring:" + terminals;
            case 3 -> "star:" + terminals;
            case 4 -> "random:" + 2 * between(3, MAX_TERMINALS / 2) + "," + between(3, 4) + "," + between(1, 999);
            default -> "leafspine:" + between(1, 3) + "," + columns + "," + rows;
        };
    }

    /** Both ends are included. */
    private int between(int min, int max) {
        return min + random.nextInt(max - min + 1);
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
