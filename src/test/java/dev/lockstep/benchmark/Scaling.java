package dev.lockstep.benchmark;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * Runs {@code evolve} as whole processes under GNU time, in a 2 GB heap. The first table sets the time and memory of
 * the constructions beside those for a tenth of the chunks. The second shows how soon large searches end after their
 * budget, and after a signal.
 *
 * <p>Arguments: the launcher; and a pattern that picks rows.
 */
public final class Scaling {
    private static final int BUDGET_SECONDS = 2;
    private static final List<Integer> CHUNKS = List.of(40, 400, 4000);
    private static final List<String> CHUNKED = List.of(
            "mesh:4x4 allgather",
            "mesh:4x4 allreduce",
            "mesh:4x4 alltoall",
            "mesh:4x4 allgather --sync timed",
            "topologies/dgx1.edges allreduce --size 1GB");
    private static final List<String> LARGE = List.of(
            "mesh:4x4 allgather --chunks 2000",
            "mesh:4x4 allreduce --chunks 4096",
            "ring:457 alltoall",
            "torus:32x32 alltoall",
            "mesh:32x32 allgather",
            "mesh:32x32 allreduce",
            "random:1024,4 alltoall",
            "mesh:16x16 alltoall --switching store-and-forward",
            "mesh:32x32 allgather --switching tdm",
            "mesh:16x16 alltoall --sync none",
            "mesh:16x16 alltoall --sync timed",
            "mesh:32x32 allgather --sync timed",
            "hypercube:10 alltoall --sync timed",
            "torus:16x16 alltoall --size 1GB --bandwidth 50GB/s",
            "torus:32x32 allreduce --size 1GB --bandwidth 50GB/s");

    /** The seconds of the whole process and those until its result was found, and its peak resident size. */
    private record Run(double seconds, double secondsToBest, double mebibytes) {}

    private final String launcher;

    private Scaling(String launcher) {
        this.launcher = launcher;
    }

    public static void main(String[] arguments) throws IOException {
        Scaling scaling = new Scaling(arguments[0]);
        Predicate<String> wanted =
                Pattern.compile(arguments.length > 1 ? arguments[1] : "").asPredicate();
        System.out.println("problem,chunks,s,MiB,s / a tenth's,MiB / a tenth's");
        for (String problem : CHUNKED.stream().filter(wanted).toList()) {
            scaling.multiplyChunks(problem);
        }
        System.out.println("problem,s to the result,s in all,with a signal: s to the result,s in all");
        for (String problem : LARGE.stream().filter(wanted).toList()) {
            scaling.stop(problem);
        }
    }

    private void multiplyChunks(String problem) throws IOException {
        Run before = new Run(Double.NaN, Double.NaN, Double.NaN);
        for (int chunks : CHUNKS) {
            Run run = evolve("", problem + " --method greedy --time 60s --chunks " + chunks);
            System.out.printf(
                    Locale.ROOT,
                    "\"%s\",%d,%.2f,%.0f,%.1f,%.1f%n",
                    problem,
                    chunks,
                    run.seconds(),
                    run.mebibytes(),
                    run.seconds() / before.seconds(),
                    run.mebibytes() / before.mebibytes());
            before = run;
        }
    }

    private void stop(String problem) throws IOException {
        Run budgeted = evolve("", problem + " --time " + BUDGET_SECONDS + "s");
        Run signalled = evolve("timeout --preserve-status " + BUDGET_SECONDS, problem + " --time 600s");
        System.out.printf(
                Locale.ROOT,
                "\"%s\",%.1f,%.1f,%.1f,%.1f%n",
                problem,
                budgeted.secondsToBest(),
                budgeted.seconds(),
                signalled.secondsToBest(),
                signalled.seconds());
    }

    private Run evolve(String wrapper, String arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of("env", "JAVA_OPTS=-Xmx2g", "time", "-f", "wall %e\npeak %M"));
        command.addAll(List.of(StringUtils.split(wrapper)));
        command.addAll(List.of(launcher, "evolve", "--json"));
        command.addAll(List.of(StringUtils.split(arguments)));
        String report = Tacos.timed("", command.toArray(String[]::new));
        return new Run(
                Tacos.number(report, "wall"),
                Tacos.number(report, " *\"secondsToBest\" ?:"),
                Tacos.number(report, "peak") / 1024);
    }
}
