package dev.lockstep.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class InterruptHandlerTest {
    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "it has no SIGTERM")
    void aLongRunSavesAsItGoesAndASignalEndsItWithItsBest(@TempDir Path folder)
            throws IOException, InterruptedException {
        Path file = folder.resolve("best.json");
        String line = "evolve mesh:4x4 alltoall --objective cycles --time 5m --threads 1 --json -o";
        Process search = Jvm.start(CommandRun.words(Main.class.getName() + " " + line, file));
        try {
            while (search.isAlive() && !Files.exists(file)) {
                Thread.sleep(50);
            }
            CommandRun.of("validate", file).exits(0);

            search.toHandle().destroy();
            String out = new String(search.getInputStream().readAllBytes(), UTF_8);

            CommandRun stopped = new CommandRun(search.waitFor(), out, "").exits(0);
            assertThat(stopped.json().get("interrupted").asBoolean()).isTrue();
            assertThat(CommandRun.of("simulate --json", file).exits(0).json().get("cycles"))
                    .isEqualTo(stopped.json().get("cycles"));
            assertThat(folder.toFile().list()).containsExactly("best.json");
        } finally {
            search.destroyForcibly();
        }
    }
}
