package dev.lockstep.experiment.table;

import java.util.Locale;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/** Names that are safe on every file system. */
public final class FileNames {
    private static final int MAX_LENGTH = 100;

    private FileNames() {}

    /** Without an extension. Different texts may get the same name. */
    public static String of(String text) {
        String plain = StringUtils.stripAccents(text)
                .toLowerCase(Locale.ROOT)
                .replaceAll("\\S*/|\\.edges", "")
                .replaceAll("[^a-z0-9]+", "-");
        return StringUtils.strip(StringUtils.left(plain, MAX_LENGTH), "-");
    }

    /** The same, with a number added if the name is among the taken ones. The result joins them. */
    public static String unique(String text, Set<String> taken) {
        String stem = of(text);
        String name = stem;
        for (int count = 2; !taken.add(name); count++) {
            name = stem + "_" + count;
        }
        return name;
    }
}
