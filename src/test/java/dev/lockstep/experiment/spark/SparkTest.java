package dev.lockstep.experiment.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.cli.Main;
import dev.lockstep.experiment.run.RunResult;
import dev.lockstep.experiment.table.CaseResult;
import dev.lockstep.experiment.table.ExperimentResults;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.spark.launcher.JavaModuleOptions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs the class behind {@code spark-submit} on a Spark home that is put together from the tests' class path. */
@DisabledOnOs(OS.WINDOWS)
class SparkTest {
    private static final String EXPERIMENT = """
            generations: 4
            seeds: 8
            cases:
              - {network: [irregular.edges, heawood], collective: alltoall}
              - {network: mesh:4x4, collective: broadcast, fail-link: 0-1}
            """;

    @TempDir
    Path folder;

    private final List<Process> started = new ArrayList<>();

    @AfterEach
    void endWhatWasStarted() {
        for (Process process : started) {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
        }
        // JUnit would warn of each link that leaves its folder.
        FileUtils.deleteQuietly(folder.resolve("home/jars").toFile());
    }

    @Test
    @Timeout(value = 10, unit = TimeUnit.MINUTES)
    void twoExecutorsGiveTheSchedulesOfLocalThreadsThoughOneIsKilled() throws Exception {
        Files.writeString(folder.resolve("mine.yaml"), EXPERIMENT);
        Files.copy(Path.of("topologies", "irregular-20.edges"), folder.resolve("irregular.edges"));
        String classPath = System.getProperty("java.class.path");
        finish(java("threads", classPath, List.of(Main.class.getName())), "threads");

        List<String> submit = new ArrayList<>(List.of(JavaModuleOptions.defaultModuleOptionArray()));
        submit.addAll(List.of("org.apache.spark.deploy.SparkSubmit", "--master", "local-cluster[2,1,1024]"));
        submit.addAll(List.of("--class", Main.class.getName(), jar().toString()));
        Process driver = java("spark", sparkHome(classPath) + "/jars/*", submit, "--spark");
        while (driver.isAlive() && (executors(driver).size() < 2 || finishedRuns() < 2)) {
            Thread.sleep(20);
        }
        assertThat(executors(driver)).as(log("spark")).hasSize(2);
        executors(driver).get(0).destroyForcibly();
        finish(driver, "spark");

        assertThat(log("spark")).contains("Lost executor");
        assertThat(digests("spark")).hasSize(24).isEqualTo(digests("threads"));
        assertThat(digests("spark").subList(0, 8)).doesNotHaveDuplicates();
        for (CaseResult row : results("spark").rows()) {
            assertThat(folder.resolve("spark/mine").resolve(row.schedule()))
                    .hasSameBinaryContentAs(folder.resolve("threads/mine").resolve(row.schedule()));
        }
    }

    private Process java(String name, String classPath, List<String> main, String... flags) throws IOException {
        List<String> command =
                new ArrayList<>(List.of(System.getProperty("java.home") + "/bin/java", "-cp", classPath));
        command.addAll(main);
        command.addAll(List.of("reproduce", folder + "/mine.yaml", "-o", folder + "/" + name));
        command.addAll(List.of(flags));
        ProcessBuilder builder = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve(name + ".log").toFile());
        builder.environment()
                .putAll(Map.of(
                        "JAVA_HOME",
                        System.getProperty("java.home"),
                        "SPARK_HOME",
                        folder + "/home",
                        "SPARK_SCALA_VERSION",
                        "2.13",
                        "SPARK_LOCAL_IP",
                        "127.0.0.1",
                        "SPARK_LOCAL_DIRS",
                        folder.toString()));
        started.add(builder.start());
        return started.get(started.size() - 1);
    }

    private void finish(Process process, String name) throws IOException, InterruptedException {
        int exit = process.waitFor();
        assertThat(exit).as(log(name)).isZero();
    }

    /** It has the libraries and not Lockstep, which the executors must get from the driver. */
    private Path sparkHome(String classPath) throws IOException {
        Path jars = Files.createDirectories(folder.resolve("home/jars"));
        Files.createFile(jars.resolveSibling("RELEASE"));
        for (String entry : classPath.split(File.pathSeparator, -1)) {
            if (entry.endsWith(".jar")) {
                Path link = jars.resolve(Path.of(entry).getFileName());
                Files.deleteIfExists(link);
                Files.createSymbolicLink(link, Path.of(entry).toAbsolutePath());
            }
        }
        return jars.getParent();
    }

    private Path jar() throws URISyntaxException {
        Path classes = Path.of(
                Main.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        Path jar = folder.resolve("lockstep.jar");
        ToolProvider tool = ToolProvider.findFirst("jar").orElseThrow();
        assertThat(tool.run(System.out, System.err, "cf", jar.toString(), "-C", classes.toString(), "."))
                .isZero();
        return jar;
    }

    /** A process of the driver's is an executor or, for a moment, a command that its file system runs. */
    private static List<ProcessHandle> executors(Process driver) {
        return driver.descendants()
                .filter(process -> process.info().command().orElse("").endsWith("/java"))
                .toList();
    }

    private long finishedRuns() throws IOException {
        Path journal = folder.resolve("spark/.journal");
        try (Stream<Path> entries = Files.exists(journal) ? Files.list(journal) : Stream.empty()) {
            return entries.filter(entry -> entry.toString().endsWith(".run")).count();
        }
    }

    private String log(String name) throws IOException {
        return Files.readString(folder.resolve(name + ".log"));
    }

    private ExperimentResults results(String name) {
        return ExperimentResults.read(folder.resolve(name).resolve("mine"));
    }

    private List<String> digests(String name) {
        return results(name).rows().stream()
                .flatMap(row -> row.runs().stream())
                .map(RunResult::digest)
                .toList();
    }
}
