package dev.lockstep.benchmark;

import java.util.List;
import java.util.Locale;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;

/** Runs the JMH benchmarks of the kernel: placements a second, and evaluation on two threads against one. */
public final class Kernel {
    private Kernel() {}

    public static void main(String[] arguments) throws RunnerException {
        List<Double> evaluations = new Runner(
                        new OptionsBuilder().include("KernelBenchmark").build())
                .run().stream()
                        .filter(result -> result.getParams().getBenchmark().endsWith("evaluate"))
                        .map(RunResult::getPrimaryResult)
                        .map(result -> result.getScore())
                        .toList();
        System.out.printf(
                Locale.ROOT,
                "Two threads evaluate %.2f times as fast as one.%n",
                evaluations.get(1) / evaluations.get(0));
    }
}
