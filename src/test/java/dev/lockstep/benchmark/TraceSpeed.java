package dev.lockstep.benchmark;

import dev.lockstep.format.OutputFile;
import dev.lockstep.format.trace.ParaverReader;
import dev.lockstep.workflow.trace.TraceAnalysis;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Analyses a generated Paraver trace of a given size, beside a baseline that only splits its lines into fields. The
 * trace has a ring of 16 ranks with a period of a millisecond, and a state and an event for each message.
 *
 * <p>Arguments: {@code FILE [MEGABYTES]}. The file is written unless it exists.
 */
public final class TraceSpeed {
    private static final int RANKS = 16;
    private static final int BYTES_PER_ITERATION = 4_900;
    private static final long PERIOD = 1_000_000;

    private TraceSpeed() {}

    public static void main(String[] args) throws IOException {
        Path file = Path.of(args[0]);
        if (!Files.exists(file)) {
            long iterations = (args.length > 1 ? Long.parseLong(args[1]) : 1_000) * 1_000_000 / BYTES_PER_ITERATION;
            OutputFile.write(file, out -> generate(out, iterations));
        }
        int threads = Runtime.getRuntime().availableProcessors();
        time("trace", file, () -> {
            TraceAnalysis.Periodicity found = new TraceAnalysis(
                            file, new ParaverReader(file, threads), threads, System.out::println)
                    .periodicity();
            return found.iterations() + " iterations of " + found.period() + " s";
        });
        try (Stream<String> lines = Files.lines(file)) {
            time(
                    "baseline",
                    file,
                    () -> lines.mapToLong(line -> line.split(":", -1).length).sum() + " fields");
        }
    }

    private static void time(String name, Path file, Supplier<String> work) throws IOException {
        Duration cpuBefore = cpu();
        long before = System.nanoTime();
        String result = work.get();
        double seconds = (System.nanoTime() - before) / 1e9;
        System.out.printf(
                "%-8s  %5.1f s  %5.1f CPU s  %4.0f MB/s  %s%n",
                name, seconds, cpu().minus(cpuBefore).toMillis() / 1e3, Files.size(file) / 1e6 / seconds, result);
    }

    private static Duration cpu() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow();
    }

    private static void generate(Writer out, long iterations) throws IOException {
        SplittableRandom random = new SplittableRandom(1);
        out.write("#Paraver (01/01/2020 at 00:00):" + iterations * PERIOD + "_ns:1(16):1:16(" + "1:1,".repeat(RANKS - 1)
                + "1:1),0\n");
        for (long start = 0; start < iterations * PERIOD; start += PERIOD) {
            for (int message = 0; message < 2 * RANKS; message++) {
                int sender = message / 2 + 1;
                int receiver = (message / 2 + (message % 2 == 0 ? 1 : RANKS - 1)) % RANKS + 1;
                long time = start + random.nextLong(PERIOD / 10);
                String thread = sender + ":1:" + sender + ":1:" + time + ":";
                out.write("1:" + thread + (start + PERIOD) + ":1\n2:" + thread + "50000001:1\n3:" + thread + time + ":"
                        + receiver + ":1:" + receiver + ":1:" + (time + 900) + ":" + (time + 900) + ":4096:0\n");
            }
        }
    }
}
