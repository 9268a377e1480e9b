package dev.lockstep;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** Programs of the machine that some tests need. */
public final class Tools {
    private static final int MINUTES_UNTIL_HUNG = 3;

    /** What a program did. The output includes its errors. */
    public record Ended(int exit, String output) {
        /** Asserts exit code 0. */
        public String succeeded() {
            assertThat(exit).as("exit code after%n%s", output).isZero();
            return output;
        }
    }

    private Tools() {}

    /** The first of some names on the PATH. Without any the test is skipped, or under lockstep.requireTools fails. */
    public static Path find(String... names) {
        Optional<Path> found = onPath(names);
        if (Boolean.getBoolean("lockstep.requireTools")) {
            assertThat(found)
                    .withFailMessage("%s is not on the PATH, and lockstep.requireTools is set", names[0])
                    .isPresent();
        }
        skipUnless(found.isPresent(), names[0] + " is not on the PATH");
        return found.orElseThrow();
    }

    /** Skips the test unless {@code python3} can import a module that is too large or too rare to require. */
    public static Path pythonWith(String module, Path folder) throws IOException, InterruptedException {
        Path python = find("python3");
        skipUnless(
                run(folder, Map.of(), python, "-B", "-c", "import " + module).exit() == 0,
                "python3 cannot import " + module);
        return python;
    }

    /** The first of some names on the PATH, for a program that no machine need have. */
    public static Optional<Path> onPath(String... names) {
        return Arrays.stream(names)
                .flatMap(name -> Arrays.stream(System.getenv("PATH").split(File.pathSeparator, -1))
                        .map(folder -> Path.of(folder, name)))
                .filter(Files::isExecutable)
                .findFirst();
    }

    /** Prints the reason as well, because Maven only counts skipped tests. */
    public static void skipUnless(boolean possible, String whyNot) {
        if (!possible) {
            System.err.println("Skipping a test: " + whyNot);
            abort(whyNot);
        }
    }

    public static Ended run(Path folder, Map<String, String> environment, Object... command)
            throws IOException, InterruptedException {
        Path log = Files.createTempFile(folder, "output", ".txt");
        ProcessBuilder builder = new ProcessBuilder(
                        Arrays.stream(command).map(Object::toString).toList())
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().putAll(environment);
        Process process = builder.start();
        if (!process.waitFor(MINUTES_UNTIL_HUNG, TimeUnit.MINUTES)) {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
            throw new AssertionError(command[0] + " hangs after: " + Files.readString(log, UTF_8));
        }
        return new Ended(process.exitValue(), Files.readString(log, UTF_8));
    }
}
