package dev.lockstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.stream.Stream;

/** What one command line did, run in this process. */
public record CommandRun(int exit, String out, String err) {
    /** Runs the words of the line and then the other arguments, such as paths, each as one word. */
    public static CommandRun of(String line, Object... more) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int exit = Main.run(new PrintWriter(out), new PrintWriter(err), words(line, more));
        return new CommandRun(exit, out.toString(), err.toString());
    }

    static String[] words(String line, Object... more) {
        return Stream.concat(
                        Arrays.stream(line.split(" +", -1)).filter(word -> !word.isEmpty()),
                        Arrays.stream(more).map(Object::toString))
                .toArray(String[]::new);
    }

    /** Asserts the exit code. */
    public CommandRun exits(int expected) {
        assertThat(exit).as("exit code after%n%s%s", out, err).isEqualTo(expected);
        return this;
    }

    /** Standard output, which must be one JSON value. */
    public JsonNode json() {
        try {
            return new JsonMapper()
                    .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                    .readTree(out);
        } catch (JsonProcessingException e) {
            throw new AssertionError("not one JSON value: " + out + err, e);
        }
    }

    /** Asserts exit code 2, no result and one line of error, and returns that line. */
    String refusal() {
        exits(Main.BAD_INPUT);
        assertThat(out).isEmpty();
        assertThat(err.lines().filter(line -> !line.startsWith("note: "))).hasSize(1);
        return err.strip();
    }
}
