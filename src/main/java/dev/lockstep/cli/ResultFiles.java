package dev.lockstep.cli;

import dev.lockstep.format.OutputFile;
import dev.lockstep.format.OutputStreams;
import dev.lockstep.format.ScheduleFile;
import dev.lockstep.format.schedule.ScheduleFiles;
import dev.lockstep.input.InputException;
import dev.lockstep.schedule.CollectiveExpression;
import dev.lockstep.schedule.ModelOptions;
import dev.lockstep.workflow.Validation;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the commands that write files have in common. */
final class ResultFiles {
    private ResultFiles() {}

    /** Refuses files that cannot be written, or that would take the place of the schedule, its network or its pairs. */
    static void requireWritable(List<Path> files, ScheduleInput input) throws IOException {
        requireWritable(files, List.of(input.file));
        requireWritable(files, input.network, input.collective);
    }

    /** Refuses files that cannot be written, or that would take the place of the network or the pairs as typed. */
    static void requireWritable(List<Path> files, @Nullable String network, @Nullable String collective)
            throws IOException {
        String pairs = collective == null
                ? null
                : CollectiveExpression.parse(collective).file();
        requireWritable(
                files,
                Stream.concat(networkFileNames(network), Stream.of(pairs))
                        .filter(name -> name != null && new File(name).exists())
                        .map(Path::of)
                        .toList());
    }

    /** Refuses files that cannot be written, or that would take the place of a source. A source need not exist. */
    static void requireWritable(List<Path> files, List<Path> sources) throws IOException {
        for (Path file : files) {

            OutputFile.requireWritable(file);
            for (Path source : sources) {
                if (Files.exists(file) && Files.exists(source) && Files.isSameFile(file, source)) {
                    throw new InputException("writing " + file + " would replace the input: choose another name");
                }
            }
        }
    }

    /** Whether two paths name one file. Neither need exist. */
    static boolean isSameFile(Path one, Path other) throws IOException {
        if (OutputStreams.isStandardOutput(one) && OutputStreams.isStandardOutput(other)) {
            return true;
        }
        boolean bothExist = Files.exists(one) && Files.exists(other);
        return bothExist ? Files.isSameFile(one, other) : OutputFile.target(one).equals(OutputFile.target(other));
    }

    /** What may be the name of a file in a typed network: all of it, or the part before a modifier. */
    private static Stream<String> networkFileNames(@Nullable String network) {
        if (network == null) {
            return Stream.empty();
        }
        return IntStream.rangeClosed(1, network.length())
                .filter(end -> end == network.length() || network.charAt(end) == '+')
                .mapToObj(end -> network.substring(0, end));
    }

    /** The same judgement as {@code validate} gives. */
    static Validation validate(ScheduleFile content, ScheduleInput input) {
        return Validation.of(content, () -> ScheduleFiles.read(input.file, ModelOptions.NONE));
    }

    static Map<String, Object> json(List<Path> written, boolean valid) {
        return new TreeMap<>(
                Map.of("files", written.stream().map(Path::toString).toList(), "valid", valid));
    }
}
