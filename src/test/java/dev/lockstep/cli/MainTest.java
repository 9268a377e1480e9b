package dev.lockstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletionException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class MainTest {
    @Test
    void everyCommandHasHelpWithExamples() {
        String overview = CommandRun.of("").exits(0).out();
        for (String command : Main.commandLine().getSubcommands().keySet()) {
            assertThat(overview).contains("\n  " + command + " ");
            assertThat(CommandRun.of("help", command).exits(0).out()).contains("Example", "lockstep " + command);
        }
    }

    @Test
    void misspeltCommandsAndFlagsGetASuggestion() {
        assertThat(CommandRun.of("completoin").refusal()).contains("did you mean 'completion'?");
        assertThat(CommandRun.of("--versoin").refusal()).contains("did you mean '--version'?");
    }

    @Test
    void anArgumentStaysOneLineAndIsNeverReadAsAFile() {
        assertThat(CommandRun.of("", "two\nlines").refusal()).contains("'two lines'");
        assertThat(CommandRun.of("@pom.xml").refusal()).contains("unknown command '@pom.xml'");
    }

    @Test
    void runningOutOfMemoryInAWorkerGetsOneLine() {
        StringWriter err = new StringWriter();
        int exit = ErrorHandler.report(new CompletionException(new OutOfMemoryError()), new PrintWriter(err));
        assertThat(new CommandRun(exit, "", err.toString()).refusal()).contains("out of memory", "-Xmx");
    }

    @Test
    void aResultThatCannotBeWrittenIsNoSuccess() {
        PrintWriter closed = new PrintWriter(new StringWriter());
        closed.close();
        StringWriter err = new StringWriter();
        int exit = Main.run(closed, new PrintWriter(err), "bounds", "ring:4", "alltoall");
        assertThat(new CommandRun(exit, "", err.toString()).refusal()).contains("standard output");
    }

    @Test
    void completionKnowsEveryCommand() {
        assertThat(CommandRun.of("completion").exits(0).out())
                .contains(Main.commandLine().getSubcommands().keySet());
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "it has no bash")
    void bashCompletesTheCollectiveAfterASpecWithAColon(@TempDir Path folder) throws IOException {
        Path script = Files.writeString(
                folder.resolve("try.sh"), CommandRun.of("completion").out() + """
                COMP_LINE='lockstep evolve mesh:4x4 allt'
                COMP_POINT=${#COMP_LINE}
                COMP_WORDS=(lockstep evolve mesh : 4x4 allt)
                COMP_CWORD=5
                _lockstep_by_spaces
                echo "${COMPREPLY[@]}"
                """);
        assertThat(new ProcessBuilder("bash", script.toString()).start().getInputStream())
                .hasContent("alltoall");
    }

    @Test
    void aCrashNeverExitsAsIfTheAnswerWereNo() {
        PrintWriter crashing = new PrintWriter(new StringWriter()) {
            @Override
            public void println(String line) {
                throw new StackOverflowError();
            }
        };
        StringWriter err = new StringWriter();
        assertThat(Main.run(crashing, new PrintWriter(err), "bounds", "ring:4", "alltoall"))
                .isEqualTo(Main.BUG);
        assertThat(err.toString()).contains("a fault in Lockstep", "StackOverflowError");
    }

    @Test
    void aStrangeOptionGetsEveryChoice() {
        assertThat(CommandRun.of("evolve ring:4 alltoall --qqqqqqq").refusal())
                .contains("--senders", "--vcs", "--json")
                .doesNotContain("...");
    }

    @Test
    void aRepeatedListOfTerminalsIsJoinedWithANote() {
        CommandRun run = CommandRun.of("bounds ring:4 gather --senders 1 --senders 2 --senders 3 --ports 1")
                .exits(0);
        assertThat(run.out()).contains("3 chunks");
        assertThat(run.err().lines())
                .containsExactly("note: --senders is given more than once, so its lists are joined");
    }

    @Test
    void adviceNamesOnlyOptionsThatTheCollectiveTakes() {
        assertThat(CommandRun.of("bounds mesh:4 shift:1 --fail-link 1-2").refusal())
                .contains("pairs:FILE")
                .doesNotContain("--senders");
        assertThat(CommandRun.of("bounds mesh:4 scatter --fail-link 1-2").refusal())
                .contains("--receivers")
                .doesNotContain("--senders");
    }

    @Test
    void whatChunksAreSplitIntoIsCalledPieces() {
        assertThat(CommandRun.of("bounds ring:4 gather --chunks 2").exits(0).out())
                .contains("6 pieces")
                .doesNotContain("6 chunks");
    }
}
