package dev.lockstep;

import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** Starts a second JVM on the tests' class path. */
public final class Jvm {
    private Jvm() {}

    /** The arguments begin with options for the JVM, if any, and then a class or a source file. */
    public static Process start(String... arguments) throws IOException {
        return new ProcessBuilder(command(arguments))
                .redirectError(Redirect.INHERIT)
                .start();
    }

    public static List<String> command(String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
                        .map(entry -> new File(entry).getAbsolutePath())
                        .collect(Collectors.joining(File.pathSeparator))));
        command.addAll(List.of(arguments));
        return command;
    }
}
