package dev.lockstep.experiment.table;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.lockstep.experiment.plan.CaseKey;
import dev.lockstep.experiment.plan.CaseOptions;
import dev.lockstep.experiment.plan.Experiment;
import dev.lockstep.experiment.plan.Experiment.ExperimentMetadata;
import dev.lockstep.experiment.run.JsonLines;
import dev.lockstep.experiment.run.RunResult;
import dev.lockstep.format.InputFile;
import dev.lockstep.format.OutputFile;
import dev.lockstep.input.InputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Every run of an experiment. Each table, plot and sentence about it is computed from this and nothing else. */
public record ExperimentResults(ResultsHeader header, List<CaseResult> rows) {
    /** The header on the first line, and a row on each of the others. */
    public static final String FILE = "runs.jsonl";

    /** The folder of the generation logs, within the experiment's folder. */
    public static final String LOGS = "logs";

    /**
     * Where the generation log of one run is.
     *
     * @param row an index into the rows
     * @param file within the experiment's folder
     */
    public record RunLog(int row, long seed, String file) {}

    /** The experiment of these runs, and the version and machines that made them. */
    public record ResultsHeader(
            @JsonProperty("outline") ExperimentMetadata metadata,
            boolean quick,
            String version,
            List<String> machines) {}

    public static ExperimentResults read(Path folder) {
        Path file = folder.resolve(FILE);
        List<String> lines = InputFile.text(file).lines().toList();
        if (lines.size() < 2) {
            throw new InputException(file + " has no rows: restore the file, or run the experiment again");
        }
        return new ExperimentResults(
                line(file, lines, 0, ResultsHeader.class),
                IntStream.range(1, lines.size())
                        .mapToObj(index -> line(file, lines, index, CaseResult.class))
                        .toList());
    }

    private static <T extends Record> T line(Path file, List<String> lines, int index, Class<T> type) {
        try {
            return JsonLines.read(lines.get(index), type);
        } catch (InputException e) {
            throw e.at(file + ":" + (index + 1));
        }
    }

    public void write(Path folder) {
        OutputFile.write(folder.resolve(FILE), out -> {
            out.append(JsonLines.write(header)).append('\n');
            for (CaseResult row : rows) {
                out.append(JsonLines.write(row)).append('\n');
            }
        });
    }

    /** The same runs with the title, description, claims and figures that the experiment has now. */
    public ExperimentResults describedBy(Experiment experiment) {
        ExperimentMetadata then = header.metadata();
        ExperimentMetadata now = experiment.metadata();
        ExperimentMetadata metadata = new ExperimentMetadata(
                then.name(),
                now.title(),
                now.about(),
                now.claims(),
                then.flits(),
                then.startup(),
                then.log(),
                then.sampled(),
                then.textbook());
        return new ExperimentResults(
                new ResultsHeader(metadata, header.quick(), header.version(), header.machines()),
                rows.stream()
                        .map(row -> row.with(experiment.figuresOf(row.identity())))
                        .toList());
    }

    public String name() {
        return header.metadata().name();
    }

    public List<CaseResult> solved() {
        return rows.stream().filter(CaseResult::solved).toList();
    }

    public long optimal() {
        return rows.stream().filter(CaseResult::optimal).count();
    }

    /** One for each run that gave a schedule; none unless the experiment asks for logs. */
    public List<RunLog> logs() {
        if (!header.metadata().log()) {
            return List.of();
        }
        List<CaseKey> keys = keys();
        Set<String> taken = new HashSet<>();
        List<RunLog> logs = new ArrayList<>();
        for (int row = 0; row < rows.size(); row++) {
            String name = FileNames.unique(
                    rows.get(row).options().only(keys::contains).toString(), taken);
            for (RunResult run : rows.get(row).runs()) {
                logs.add(new RunLog(row, run.seed(), LOGS + "/" + name + "-seed-" + run.seed() + ".csv"));
            }
        }
        return logs;
    }

    /** What tells the rows apart: network, collective, and each other key but the budget that is not the same in all. */
    List<CaseKey> keys() {
        return Arrays.stream(CaseKey.values())
                .filter(key -> key.compareTo(CaseKey.COLLECTIVE) <= 0 || (!key.ofBudget() && varies(key)))
                .toList();
    }

    /** A short name for a row, from the keys that tell it from the others. */
    CaseOptions title(CaseResult row) {
        return row.options().only(keys()::contains);
    }

    /** Whether any row is timed. */
    boolean timed() {
        return rows.stream().anyMatch(row -> row.identity().model().isTimed());
    }

    /** What the pages call the length of a schedule. */
    String measure() {
        return timed() ? "time" : "steps";
    }

    /** As in {@code ring:8 alltoall: 9 against 8}. */
    String withGap(CaseResult row) {
        return title(row) + ": " + row.figure(row.time()) + " against " + row.figure(row.bound());
    }

    /** The runs of a row that reached the minimum length that any row has for its problem. */
    List<RunResult> successes(CaseResult row) {
        long least = rows.stream()
                .filter(other -> other.solved() && other.identity().equals(row.identity()))
                .mapToLong(CaseResult::time)
                .min()
                .orElse(0);
        return row.runs().stream().filter(run -> run.time() == least).toList();
    }

    private boolean varies(CaseKey key) {
        return rows.stream().map(row -> row.value(key)).distinct().limit(2).count() > 1;
    }
}
