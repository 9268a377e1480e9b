package dev.lockstep.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.Jvm;
import dev.lockstep.Tools;
import dev.lockstep.format.InputFile;
import dev.lockstep.input.ShellWords;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** What only a process of its own can show. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "it needs sh and /dev/fd")
class StandardOutputTest {
    @TempDir
    Path folder;

    @Test
    void anOpenDescriptorIsWrittenInPlaceAndTheSummaryKeepsOutOfTheFile() throws IOException, InterruptedException {
        Path log = Files.writeString(folder.resolve("log"), "earlier\n");
        Path other = Files.writeString(folder.resolve("other"), "earlier\n");
        assertThat(shell("evolve mesh:2 broadcast -o /dev/stdout --log /dev/fd/3 >>log 3>>other 2>summary"))
                .isZero();
        assertThat(log).content().startsWith("earlier\n{\n").endsWith("}\n");
        assertThat(other).content().startsWith("earlier\ngeneration");
        assertThat(folder.resolve("summary")).content().contains("1 step, optimal");
    }

    @Test
    void aDashIsStandardOutputAndTheSearchNeedsNoModuleOfGenerators() throws IOException, InterruptedException {
        String modules = "--limit-modules java.base,java.xml,java.logging,java.management";
        assertThat(shell(modules, "evolve ring:4 alltoall --method classic --generations 2 -o - >out.json 2>summary"))
                .isZero();
        CommandRun.of("validate", folder.resolve("out.json")).exits(0);
        assertThat(folder.resolve("-")).doesNotExist();
        assertThat(shell("export out.json --to mpi -o - >out.c 2>summary")).isZero();
        assertThat(folder.resolve("summary")).hasContent("Wrote standard output: 2 steps on 4 ranks.");
    }

    private int shell(String line) throws IOException, InterruptedException {
        return shell("", line);
    }

    private int shell(String options, String line) throws IOException, InterruptedException {
        String java = ShellWords.join(Jvm.command("-XX:TieredStopAtLevel=1"));
        return new ProcessBuilder("sh", "-c", String.join(" ", java, options, Main.class.getName(), line))
                .directory(folder.toFile())
                .start()
                .waitFor();
    }

    @Test
    void aPipeIsReadOrNamedAsTheCauseWhereOnePassIsNotEnough() throws IOException, InterruptedException {
        Path pipe = folder.resolve("pipe");
        Tools.run(folder, Map.of(), Tools.find("mkfifo"), pipe).succeeded();
        Process full = feed("echo a b");
        CommandRun.of("network", pipe).exits(0);
        assertThat(full.waitFor()).isZero();
        Process drained = feed("true");
        assertThatThrownBy(() -> InputFile.text(pipe)).hasMessageContaining("would have to be read twice");
        assertThat(drained.waitFor()).isZero();
    }

    private Process feed(String command) throws IOException {
        return new ProcessBuilder("sh", "-c", command + " >pipe")
                .directory(folder.toFile())
                .start();
    }
}
