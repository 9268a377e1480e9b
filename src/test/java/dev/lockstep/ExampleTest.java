package dev.lockstep;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExampleTest {
    @Test
    void theDocumentedExampleCompilesAndPrintsWhatTheManualSays(@TempDir Path folder)
            throws IOException, InterruptedException {
        String manual = Files.readString(Path.of("docs", "java-api.md"));
        Path source = Files.writeString(
                folder.resolve("Example.java"), StringUtils.substringBetween(manual, "```java", "```"));

        Process example =
                Jvm.start(source.toString(), folder.resolve("schedule.json").toString());

        assertThat(new String(example.getInputStream().readAllBytes(), UTF_8).strip())
                .isEqualToNormalizingNewlines(
                        StringUtils.substringBetween(manual, "```text", "```").strip());
        assertThat(example.waitFor()).isZero();
    }
}
