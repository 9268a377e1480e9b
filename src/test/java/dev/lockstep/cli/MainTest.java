package dev.lockstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.concurrent.CompletionException;
import org.junit.jupiter.api.Test;

class MainTest {
    @Test
    void everyCommandHasHelpWithExamples() {
        String overview = Run.of("").exits(0).out();
        for (String command : Main.commandLine().getSubcommands().keySet()) {
            assertThat(overview).contains("\n  " + command + " ");
            assertThat(Run.of("help", command).exits(0).out()).contains("Example", "lockstep " + command);
        }
    }

    @Test
    void misspeltCommandsAndFlagsGetASuggestion() {
        assertThat(Run.of("completoin").refusal()).contains("did you mean 'completion'?");
        assertThat(Run.of("--versoin").refusal()).contains("did you mean '--version'?");
    }

    @Test
    void anArgumentStaysOneLineAndIsNeverReadAsAFile() {
        assertThat(Run.of("", "two\nlines").refusal()).contains("'two lines'");
        assertThat(Run.of("@pom.xml").refusal()).contains("unknown command '@pom.xml'");
    }

    @Test
    void runningOutOfMemoryInAWorkerGetsOneLine() {
        StringWriter err = new StringWriter();
        int exit = Failures.report(new CompletionException(new OutOfMemoryError()), new PrintWriter(err));
        assertThat(new Run(exit, "", err.toString()).refusal()).contains("out of memory", "-Xmx");
    }

    @Test
    void completionKnowsEveryCommand() {
        assertThat(Run.of("completion").exits(0).out())
                .contains(Main.commandLine().getSubcommands().keySet());
    }
}
