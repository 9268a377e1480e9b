package dev.lockstep.benchmark;

import com.sun.management.OperatingSystemMXBean;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Problems;
import dev.lockstep.search.Budgets;
import dev.lockstep.search.Monitor;
import dev.lockstep.search.Outcome;
import dev.lockstep.search.Search;
import dev.lockstep.search.Searches;
import dev.lockstep.validate.Validator;
import java.io.IOException;
import java.io.Writer;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Sets the CPU time of a store-and-forward allgather beside that of one run of TACOS. Arguments: pairs of a network and
 * a TACOS binary. TACOS reads no arguments, so each binary is its example program, compiled with that network, one
 * chunk a node, and the example's own links.
 *
 * <p>Our time is that of the whole process, compiler and collector included, for bounds, construction, simulation and
 * validation: once as the network's first run, and once as the mean of some more. A tiny run takes the start-up.
 */
public final class Tacos {
    private static final int LATER_RUNS = 5;
    private static final double LINK_MICROSECONDS = 0.5;
    private static final double LINK_BYTES_PER_MICROSECOND = 50.0 * (1 << 30) / 1e6;

    private Tacos() {}

    public static void main(String[] arguments) throws IOException {
        solve("ring:4", 0);
        System.out.println("network      bound  steps  first run  later runs  TACOS steps  TACOS run  ratios");
        for (int i = 0; i + 1 < arguments.length; i += 2) {
            compare(arguments[i], arguments[i + 1]);
        }
    }

    private static void compare(String network, String binary) throws IOException {
        double start = cpuSeconds();
        Outcome outcome = solve(network, 0);
        double first = cpuSeconds() - start;
        for (int seed = 1; seed <= LATER_RUNS; seed++) {
            Outcome other = solve(network, seed);
            outcome = other.steps() > outcome.steps() ? other : outcome;
        }
        double later = (cpuSeconds() - start - first) / LATER_RUNS;

        String report = timed("", binary);
        if (number(report, "NPUs count:") != outcome.schedule().network().terminals()
                || number(report, "Chunks count:") != number(report, "NPUs count:")) {
            throw new IllegalArgumentException(binary + " is not built for one chunk a node on " + network);
        }
        double step = LINK_MICROSECONDS + number(report, "Each chunk size:") / LINK_BYTES_PER_MICROSECOND;
        double theirs = cpuSeconds(report);
        System.out.printf(
                Locale.ROOT,
                "%-12s %5d %6d %8.2f s %9.3f s %12d %8.2f s  %.1f, %.0f%n",
                network,
                outcome.bound().steps(),
                outcome.steps(),
                first,
                later,
                Math.round(number(report, "Collective Time:") / step),
                theirs,
                theirs / first,
                theirs / later);
    }

    private static Outcome solve(String network, int seed) {
        Problem problem = Problems.of(network + " allgather --switching store-and-forward");
        Outcome outcome =
                Search.run(problem, Searches.settings(Budgets.time(Duration.ofMinutes(1)), seed, 1), Monitor.NONE);
        if (!Validator.check(outcome.schedule()).valid()) {
            throw new IllegalStateException("invalid schedule for " + problem);
        }
        return outcome;
    }

    /** Of a program that was {@link #timed}. */
    static double cpuSeconds(String report) {
        return number(report, "user") + number(report, "sys");
    }

    static double cpuSeconds() {
        return ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getProcessCpuTime() / 1e9;
    }

    /** What a program prints, followed by the shell's account of its CPU time. */
    static String timed(String input, String... command) throws IOException {
        ProcessBuilder shell = new ProcessBuilder("bash", "-c", "time \"$0\" \"$@\"").redirectErrorStream(true);
        shell.command().addAll(List.of(command));
        shell.environment().put("LC_ALL", "C");
        shell.environment().put("TIMEFORMAT", "real %3R\nuser %3U\nsys %3S");
        Process process = shell.start();
        try (Writer in = process.outputWriter(StandardCharsets.UTF_8)) {
            in.write(input);
        }
        return new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    }

    static double number(String report, String label) {
        Matcher found = Pattern.compile("(?m)^" + label + " ([0-9.]+)").matcher(report);
        if (!found.find()) {
            throw new IllegalArgumentException("the program printed no '" + label + "' but: " + report);
        }
        return Double.parseDouble(found.group(1));
    }
}
