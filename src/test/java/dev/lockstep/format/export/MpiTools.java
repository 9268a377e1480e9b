package dev.lockstep.format.export;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.Tools;
import dev.lockstep.Tools.Ended;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Compiles C without a warning, and runs it under MPICH or SimGrid. */
public final class MpiTools {
    private static final List<String> STRICT =
            List.of("-std=c99", "-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Wconversion", "-Werror");

    private MpiTools() {}

    static void compile(Path folder, Object... arguments) throws Exception {
        compileWith(Tools.find("mpicc.mpich", "mpicc"), folder, arguments);
    }

    public static void compileForSimGrid(Path folder, Object... arguments) throws Exception {
        compileWith(Tools.find("smpicc"), folder, arguments);
    }

    /** The ranks talk through shared memory, and their launcher through the loopback interface. */
    static Ended launch(Path folder, int ranks, Object... command) throws Exception {
        Path launcher = Tools.find("mpiexec.mpich", "mpiexec.hydra");
        Path loopback = folder.resolve("loopback.so");
        if (!Files.exists(loopback)) {
            compileWith(Tools.find("cc"), folder, "-shared", "-fPIC", "-o", loopback, source("loopback.c"));
        }
        return run(
                folder,
                Map.of("UCX_TLS", "self,sm", "LD_PRELOAD", loopback.toString()),
                List.of(launcher, "-launcher", "fork", "-iface", "lo", "-n", ranks),
                command);
    }

    /** On the folder's platform.xml, with no time for computation and with SimGrid's correction factors at 1. */
    public static Ended simulate(Path folder, int ranks, Object... command) throws Exception {
        return run(
                folder,
                Map.of(),
                List.of(
                        Tools.find("smpirun"),
                        "-np",
                        ranks,
                        "-platform",
                        "platform.xml",
                        "-hostfile",
                        "platform.hosts",
                        "--cfg=smpi/simulate-computation:no",
                        "--cfg=smpi/bw-factor:0:1",
                        "--cfg=smpi/lat-factor:0:1"),
                command);
    }

    /** The time on the line of a program's output that starts with a label. */
    public static double microseconds(String output, String label) {
        Matcher time = Pattern.compile("(?m)^" + label + " +([0-9.]+) us").matcher(output);
        assertThat(time.find()).as("a time in%n%s", output).isTrue();
        return Double.parseDouble(time.group(1));
    }

    /** A file among this package's resources. */
    public static Path source(String name) throws URISyntaxException {
        return Path.of(MpiTools.class.getResource(name).toURI());
    }

    private static void compileWith(Path compiler, Path folder, Object... arguments) throws Exception {
        List<Object> command = new ArrayList<>(List.of(compiler));
        command.addAll(STRICT);
        assertThat(run(folder, Map.of(), command, arguments).succeeded()).isEmpty();
    }

    private static Ended run(Path folder, Map<String, String> environment, List<?> first, Object... rest)
            throws Exception {
        return Tools.run(
                folder,
                environment,
                Stream.concat(first.stream(), Stream.of(rest)).toArray());
    }
}
