package dev.lockstep.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Simulated cycles per CPU second, BookSim 2's and Lockstep's, as whole processes on one thread: the JVM's start-up,
 * compiler and collector all count. The windows grow until BookSim takes the given time, and Lockstep gets the same.
 *
 * <p>Arguments: {@code BOOKSIM JAR_OR_CLASSPATH [SECONDS [SIDE]]}, where a side such as 16 picks one mesh.
 */
public final class BookSimSpeed {
    /** Lockstep's default router, in BookSim's words. A run is one period of warm-up and three that are measured. */
    private static final String CONFIGURATION = """
            topology = mesh; n = 2; routing_function = dim_order; traffic = uniform;
            num_vcs = 2; vc_buf_size = 8; wait_for_tail_credit = 1; use_noc_latency = 0;
            routing_delay = 1; credit_delay = 0; vc_allocator = islip; sw_allocator = islip;
            packet_size = 16; injection_rate_uses_flits = 1; seed = 1;
            warmup_periods = 1; max_samples = 4; latency_thres = 1000.0; deadlock_warn_timeout = 2000;
            """;

    /** Each mesh at under a tenth of its saturation load, and at about nine tenths. */
    private static final List<Case> CASES = List.of(
            new Case(8, 0.02),
            new Case(8, 0.26),
            new Case(16, 0.01),
            new Case(16, 0.135),
            new Case(32, 0.005),
            new Case(32, 0.07));

    private record Case(int side, double rate) {}

    private record Result(double seconds, double cycles, double latency) {
        double speed() {
            return cycles / seconds;
        }
    }

    private BookSimSpeed() {}

    public static void main(String[] args) throws IOException, InterruptedException {
        double minSeconds = args.length > 2 ? Double.parseDouble(args[2]) : 60;
        System.out.println("mesh    load    cycles  BookSim s  latency  Lockstep s  latency  ratio");
        for (Case one : CASES) {
            if (args.length > 3 && one.side() != Integer.parseInt(args[3])) {
                continue;
            }
            long period = (long) Math.max(300, 100_000 / one.rate() / Math.pow(one.side(), 3));
            Result theirs = bookSim(args[0], one, period);
            while (theirs.seconds() < minSeconds) {
                period = (long) Math.max(1.2 * period, 1.15 * minSeconds * theirs.speed() / 4);
                theirs = bookSim(args[0], one, period);
            }
            Result ours = lockstep(args[1], one, period);
            System.out.printf(
                    "%2dx%-2d  %5.3f  %8.0f  %9.1f  %7.1f  %10.2f  %7.1f  %5.1f%n",
                    one.side(),
                    one.side(),
                    one.rate(),
                    ours.cycles(),
                    theirs.seconds(),
                    theirs.latency(),
                    ours.seconds(),
                    ours.latency(),
                    ours.speed() / theirs.speed());
        }
    }

    private static Result bookSim(String binary, Case one, long period) throws IOException, InterruptedException {
        Path file = Files.createTempFile("booksim", ".cfg");
        try {
            Files.writeString(
                    file,
                    CONFIGURATION + "k = " + one.side() + "; injection_rate = " + one.rate() + "; sample_period = "
                            + period + ";\n");
            return run(
                    List.of(binary, file.toString()),
                    "Time taken is (\\d+)",
                    "(?s)Overall Traffic.*?Packet latency average = ([\\d.]+)");
        } finally {
            Files.delete(file);
        }
    }

    private static Result lockstep(String classpath, Case one, long period) throws IOException, InterruptedException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        List<String> command = new ArrayList<>(List.of(java, "-XX:+UseParallelGC", "-cp", classpath));
        String rest = "dev.lockstep.cli.Main traffic mesh:%dx%d --rate %s --warmup %d --cycles %d --threads 1"
                .formatted(one.side(), one.side(), one.rate(), period, 3 * period);
        command.addAll(List.of(rest.split(" ", -1)));
        return run(command, "\\+/-.* ([\\d,]+)\n", "([\\d.]+) +\\+/-");
    }

    /** The shell's {@code times} ends with the user and the system time of its children. */
    private static Result run(List<String> command, String cycles, String latency)
            throws IOException, InterruptedException {
        List<String> timed = new ArrayList<>(List.of("sh", "-c", "\"$@\"; times", "sh"));
        timed.addAll(command);
        Process process = new ProcessBuilder(timed).redirectErrorStream(true).start();
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        process.waitFor();
        String times = "(\\d+)m([\\d.]+)s (\\d+)m([\\d.]+)s\\s*\\z";
        double seconds = 60 * (find(times, 1, out) + find(times, 3, out)) + find(times, 2, out) + find(times, 4, out);
        return new Result(seconds, find(cycles, 1, out), find(latency, 1, out));
    }

    private static double find(String regex, int group, String out) {
        Matcher matcher = Pattern.compile(regex).matcher(out);
        if (!matcher.find()) {
            throw new IllegalStateException("no " + regex + " in the output:\n" + out);
        }
        return Double.parseDouble(matcher.group(group).replace(",", ""));
    }
}
