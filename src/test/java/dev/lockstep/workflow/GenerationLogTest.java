package dev.lockstep.workflow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.Tools;
import dev.lockstep.schedule.Model;
import dev.lockstep.search.GenerationStatistics;
import dev.lockstep.search.Monitor;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class GenerationLogTest {
    private static final String HEADER = "generation,seconds,best,mean,distinct,steps,cycles,bound";
    private static final GenerationStatistics FIRST =
            new GenerationStatistics(1, Duration.ofMillis(1_250), 12_345_678.5, 100 / 3.0, 7, 31, 1_234, 28);

    @TempDir
    Path folder;

    private final List<String> notes = new ArrayList<>();

    @Test
    void eachRowIsInTheFileAtOnceInAnyLocale() throws IOException {
        Path file = Files.writeString(folder.resolve("log.csv"), "an earlier log\n".repeat(20));
        Locale before = Locale.getDefault();
        Locale.setDefault(Locale.GERMANY);
        try (GenerationLog log = new GenerationLog(file, Model.DEFAULT, Monitor.NONE, notes::add)) {
            assertThat(Files.readAllLines(file)).containsExactly(HEADER);
            log.generationEnded(FIRST);
            assertThat(Files.readAllLines(file)).containsExactly(HEADER, "1,1.25,12345678.5,33.3333,7,31,1234,28");
        } finally {
            Locale.setDefault(before);
        }
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "it has no mkfifo")
    void aWriteThatFailsIsNotedOnceAndDoesNotEndTheSearch() throws IOException, InterruptedException {
        Path pipe = folder.resolve("pipe");
        Tools.run(folder, Map.of(), Tools.find("mkfifo"), pipe).succeeded();
        CompletableFuture<String> header = CompletableFuture.supplyAsync(() -> firstLine(pipe));

        try (GenerationLog log = new GenerationLog(pipe, Model.DEFAULT, Monitor.NONE, notes::add)) {
            assertThat(header.join()).isEqualTo(HEADER);
            log.generationEnded(FIRST);
            log.generationEnded(FIRST);

            assertThat(log.complete()).isFalse();
            assertThat(notes).singleElement().asString().startsWith("the log is incomplete: cannot write");
        }
    }

    @Test
    void aCompressedLogIsRefused() {
        assertThatThrownBy(
                        () -> new GenerationLog(folder.resolve("log.csv.gz"), Model.DEFAULT, Monitor.NONE, notes::add))
                .hasMessageContaining("drop the .gz");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aForwardingMonitorOverridesEveryMethodOfAMonitor() {
        assertThat(Arrays.stream(ForwardingMonitor.class.getMethods()).map(Method::getDeclaringClass))
                .doesNotContain(Monitor.class);
    }

    private static String firstLine(Path file) {
        try (BufferedReader reader = Files.newBufferedReader(file)) {
            return reader.readLine();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
