package dev.lockstep.experiment.table;

import java.util.Locale;
import org.apache.commons.lang3.StringUtils;

/** Names that are safe on every file system. */
public final class FileNames {
    private static final int LONGEST = 100;

    private FileNames() {}

    /** Without an extension. Different texts may get the same name. */
    public static String of(String text) {
        String plain = StringUtils.stripAccents(text)
                .toLowerCase(Locale.ROOT)
                .replaceAll("\\S*/|\\.edges", "")
                .replaceAll("[^a-z0-9]+", "-");
        return StringUtils.strip(StringUtils.left(plain, LONGEST), "-");
    }
}
