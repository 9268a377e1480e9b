package dev.lockstep.experiment.spark;

import dev.lockstep.experiment.run.CompletedRun;
import dev.lockstep.experiment.run.JsonLines;
import dev.lockstep.experiment.run.RunSpec;
import dev.lockstep.experiment.run.Runner;
import java.io.Serializable;
import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;

/**
 * Makes each run a Spark job of one task. So its result reaches the journal as soon as it exists, Spark repeats it
 * elsewhere if its executor dies, and a run that fails takes no other with it.
 */
public final class SparkRunner implements Runner {
    private static final String LOOPBACK = "127.0.0.1";
    /** Executors may join later, so more runs wait in Spark's queue than it has cores now. */
    private static final int MIN_SLOTS = 256;

    private final JavaSparkContext spark;

    /** A failure travels as a value, since Spark would repeat a task that throws. */
    private record TaskResult(String completedRun, String failure) implements Serializable {}

    private SparkRunner(JavaSparkContext spark) {
        this.spark = spark;
    }

    /** Starts Spark as {@code spark-submit} has set it up, by default without its web UI, and locally on loopback. */
    public static Runner start() {
        SparkConf settings = new SparkConf()
                .setIfMissing("spark.app.name", "lockstep")
                .setIfMissing("spark.master", "local[*]")
                .setIfMissing("spark.log.level", "WARN")
                .setIfMissing("spark.ui.enabled", "false")
                .setIfMissing("spark.ui.showConsoleProgress", "false");
        if (settings.get("spark.master").startsWith("local")) {
            settings.setIfMissing("spark.driver.host", LOOPBACK).setIfMissing("spark.driver.bindAddress", LOOPBACK);
        }
        return new SparkRunner(new JavaSparkContext(settings));
    }

    @Override
    public int slots() {
        return Math.max(MIN_SLOTS, 2 * spark.defaultParallelism());
    }

    @Override
    public CompletedRun run(RunSpec spec) {
        TaskResult result = spark.parallelize(List.of(spec), 1)
                .map(SparkRunner::execute)
                .collect()
                .get(0);
        if (!result.failure().isEmpty()) {
            throw new IllegalStateException(result.failure());
        }
        return JsonLines.read(result.completedRun(), CompletedRun.class);
    }

    private static TaskResult execute(RunSpec spec) {
        try {
            return new TaskResult(JsonLines.write(spec.run()), "");
        } catch (RuntimeException | OutOfMemoryError fault) {
            return new TaskResult("", Runner.explain(fault));
        }
    }

    @Override
    public void close() {
        spark.close();
    }
}
