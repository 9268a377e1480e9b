package dev.lockstep.cli;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.lockstep.format.OutputStreams;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The mixin through which a command prints: its result as text or {@code --json}, and notes on standard error. */
final class Output {
    @Spec
    CommandSpec spec = CommandSpec.create();

    @Option(names = "--json", order = 90, description = "Print the result as one JSON value.")
    boolean json;

    /** Prints either the JSON value (maps, lists, records, numbers, strings) or the lines of text.
     * They go to standard error if the command writes a file to standard output. */
    void print(Supplier<?> value, Supplier<List<String>> lines) {
        PrintWriter out = hasFileOnStandardOutput() ? err() : spec.commandLine().getOut();
        if (json) {
            writeJson(value.get(), out);
        } else {
            lines.get().forEach(out::println);
        }
        out.flush();
    }

    /** Tells the user something that is no part of the result. */
    void note(String line) {
        note(spec, line);
    }

    static void note(CommandSpec command, String line) {
        command.commandLine().getErr().println("note: " + line);
    }

    PrintWriter err() {
        return spec.commandLine().getErr();
    }

    private boolean hasFileOnStandardOutput() {
        return spec.commandLine().getCommandSpec().options().stream()
                .flatMap(option -> option.getValue() instanceof List<?> repeated
                        ? repeated.stream()
                        : Stream.ofNullable(option.<Object>getValue()))
                .anyMatch(value -> value instanceof Path file && OutputStreams.isStandardOutput(file));
    }

    private static void writeJson(Object value, PrintWriter out) {
        try {
            new JsonMapper()
                    .writerWithDefaultPrettyPrinter()
                    .without(JsonGenerator.Feature.AUTO_CLOSE_TARGET)
                    .writeValue(out, value);
            out.println();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
