package dev.lockstep.benchmark;

import java.util.Locale;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;

/** Runs the JMH benchmarks of the kernel: placements a second, and evaluation on two threads against one. */
public final class Kernel {
    private Kernel() {}

    public static void main(String[] arguments) throws RunnerException {
        for (RunResult result :
                new Runner(new OptionsBuilder().include("KernelBenchmark").build()).run()) {
            if (result.getParams().getBenchmark().endsWith("evaluate")) {
                double ratio = score(result, "oneThreadNanos") / score(result, "twoThreadNanos");
                System.out.printf(Locale.ROOT, "Two threads evaluate %.2f times as fast as one.%n", ratio);
            }
        }
    }

    private static double score(RunResult result, String counter) {
        return result.getSecondaryResults().get(counter).getScore();
    }
}
