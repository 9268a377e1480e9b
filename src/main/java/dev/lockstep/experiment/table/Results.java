package dev.lockstep.experiment.table;

import dev.lockstep.experiment.plan.Experiment;
import dev.lockstep.experiment.plan.Experiment.Outline;
import dev.lockstep.experiment.plan.Key;
import dev.lockstep.experiment.plan.Options;
import dev.lockstep.experiment.run.Records;
import dev.lockstep.experiment.run.Run;
import dev.lockstep.format.InputFile;
import dev.lockstep.format.OutputFile;
import dev.lockstep.input.InputException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Every run of an experiment. Each table, plot and sentence about it is computed from this and nothing else. */
public record Results(Header header, List<Row> rows) {
    /** The header on the first line, and a row on each of the others. */
    public static final String FILE = "runs.jsonl";

    /** Whose runs these are, and what made them. */
    public record Header(Outline outline, boolean quick, String version, List<String> machines) {}

    public static Results read(Path folder) {
        Path file = folder.resolve(FILE);
        List<String> lines = InputFile.text(file).lines().toList();
        if (lines.size() < 2) {
            throw new InputException(file + " has no rows: restore the file, or run the experiment again");
        }
        return new Results(
                line(file, lines, 0, Header.class),
                IntStream.range(1, lines.size())
                        .mapToObj(index -> line(file, lines, index, Row.class))
                        .toList());
    }

    private static <T extends Record> T line(Path file, List<String> lines, int index, Class<T> type) {
        try {
            return Records.read(lines.get(index), type);
        } catch (InputException e) {
            throw e.at(file + ":" + (index + 1));
        }
    }

    public void write(Path folder) {
        OutputFile.write(folder.resolve(FILE), out -> {
            out.append(Records.write(header)).append('\n');
            for (Row row : rows) {
                out.append(Records.write(row)).append('\n');
            }
        });
    }

    /** The same runs with the words, claims and figures that the experiment has now. */
    public Results describedBy(Experiment experiment) {
        Outline then = header.outline();
        Outline now = experiment.outline();
        Outline outline =
                new Outline(then.name(), now.title(), now.about(), now.claims(), then.flits(), then.startup());
        return new Results(
                new Header(outline, header.quick(), header.version(), header.machines()),
                rows.stream()
                        .map(row -> row.with(experiment.figuresOf(row.identity())))
                        .toList());
    }

    public String name() {
        return header.outline().name();
    }

    public List<Row> solved() {
        return rows.stream().filter(Row::solved).toList();
    }

    public long optimal() {
        return rows.stream().filter(Row::optimal).count();
    }

    /** What tells the rows apart: network, collective, and each other key but the budget that is not the same in all. */
    List<Key> keys() {
        return Arrays.stream(Key.values())
                .filter(key -> key.compareTo(Key.COLLECTIVE) <= 0 || (!key.ofBudget() && varies(key)))
                .toList();
    }

    /** A short name for a row, from the keys that tell it from the others. */
    Options title(Row row) {
        return row.options().only(keys()::contains);
    }

    /** The runs of a row that reached the least length which any row has for its problem. */
    List<Run> successes(Row row) {
        int least = rows.stream()
                .filter(other -> other.solved() && other.identity().equals(row.identity()))
                .mapToInt(Row::steps)
                .min()
                .orElse(0);
        return row.runs().stream().filter(run -> run.steps() == least).toList();
    }

    private boolean varies(Key key) {
        return rows.stream().map(row -> row.value(key)).distinct().limit(2).count() > 1;
    }
}
