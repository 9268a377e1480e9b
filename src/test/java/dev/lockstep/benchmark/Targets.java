package dev.lockstep.benchmark;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lockstep.cli.CommandRun;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.apache.commons.lang3.math.NumberUtils;

/**
 * Runs {@code evolve} on each row of a table of targets, and prints its time, its bound and a verdict.
 *
 * <p>The columns are network, collective, options, must and seconds, and optionally suite, size (in bytes), must_bound
 * and floor. One with a column rank_order is run with {@code --place}.
 * A table with a floor and no size is in cycles. A network is a spec, a file beside the table, or the name of
 * one in the folder {@code networks} there.
 *
 * <p>Arguments: the table; the number of seeds (1); a pattern that picks rows; a factor for the seconds (1); and further
 * flags of {@code evolve}, such as {@code --threads 1}.
 */
public final class Targets {
    /** A floor is rounded, so a bound meets it within this share. */
    private static final double FLOOR_TOLERANCE = 1e-4;

    /** The seconds that checking and writing may add. */
    private static final double GRACE = 5;

    private final Path table;
    private final double scale;
    private final List<String> flags;
    private int runs;
    private int met;

    private Targets(Path table, double scale, List<String> flags) {
        this.table = table;
        this.scale = scale;
        this.flags = flags;
    }

    public static void main(String[] arguments) throws IOException {
        int seeds = arguments.length > 1 ? Integer.parseInt(arguments[1]) : 1;
        Pattern wanted = Pattern.compile(arguments.length > 2 ? arguments[2] : "");
        Targets targets = new Targets(
                Path.of(arguments[0]),
                arguments.length > 3 ? Double.parseDouble(arguments[3]) : 1,
                Arrays.stream(arguments).skip(4).toList());
        try (Reader text = Files.newBufferedReader(targets.table)) {
            for (CSVRecord row : CSVFormat.DEFAULT.builder().setHeader().get().parse(text)) {
                String name = Stream.of("suite", "network", "collective", "size", "options")
                        .map(column -> cell(row, column))
                        .filter(cell -> !cell.isEmpty())
                        .collect(Collectors.joining(" "));
                for (int seed = 1; seed <= seeds && wanted.matcher(name).find(); seed++) {
                    System.out.printf(Locale.ROOT, "%-72s %s%n", name, targets.run(row, seed));
                }
            }
        }
        System.out.println(targets.met + " of " + targets.runs + " runs met their targets");
    }

    private String run(CSVRecord row, int seed) {
        double seconds = scale * Double.parseDouble(row.get("seconds"));
        CommandRun run = CommandRun.of(
                "evolve --json " + cell(row, "options") + " " + modelFlags(row),
                Stream.concat(
                                Stream.of(
                                        network(row.get("network")),
                                        row.get("collective"),
                                        "--seed=" + seed,
                                        "--time=" + Math.round(1e3 * seconds) + "ms"),
                                flags.stream())
                        .toArray());
        runs++;
        if (run.out().isEmpty()) {
            return "FAILED " + run.err().lines().limit(6).collect(Collectors.joining("\n"));
        }
        JsonNode json = run.json();
        JsonNode time = json.get(json.has("time") ? "time" : "steps");
        JsonNode bound = json.get(json.has("time") ? "timeBound" : "lowerBound");
        List<String> flaws = flaws(row, time.asDouble(), bound.asDouble());
        if (json.get("seconds").asDouble() > seconds + GRACE) {
            flaws.add("LATE");
        }
        met += flaws.isEmpty() ? 1 : 0;
        return String.format(
                Locale.ROOT,
                "%12s must %-7s bound %12s floor %-7s best %5.2fs end %5.2fs %s%s",
                time.asText(),
                row.get("must"),
                bound.asText(),
                cell(row, "floor") + cell(row, "must_bound"),
                json.get("secondsToBest").asDouble(),
                json.get("seconds").asDouble(),
                json.has("chunks") ? "chunks " + json.get("chunks") + " " : "",
                flaws.isEmpty() ? "ok" : String.join(", ", flaws));
    }

    private static List<String> flaws(CSVRecord row, double time, double bound) {
        List<String> flaws = new ArrayList<>();
        double must = Double.parseDouble(row.get("must"));
        if (time > must) {
            flaws.add(String.format(Locale.ROOT, "MISSED by %.2f%%", 100 * (time / must - 1)));
        }
        double floor = NumberUtils.toDouble(cell(row, "floor")) * (row.isMapped("size") ? 1 - FLOOR_TOLERANCE : 1);
        if (bound < Math.max(floor, NumberUtils.toDouble(cell(row, "must_bound")))) {
            flaws.add("WEAK BOUND");
        }
        return flaws;
    }

    /** A search for steps stops at its target, unless the bound has one too. */
    private static String modelFlags(CSVRecord row) {
        if (row.isMapped("size")) {
            return "--size " + row.get("size") + "B";
        }
        if (row.isMapped("rank_order")) {
            return "--place --steps " + row.get("must");
        }
        if (row.isMapped("floor")) {
            return "--sync timed";
        }
        return row.isMapped("must_bound") ? "" : "--steps " + row.get("must");
    }

    private String network(String name) {
        return Stream.of(name, "networks/" + name + ".edges")
                .map(table::resolveSibling)
                .filter(Files::isRegularFile)
                .map(Path::toString)
                .findFirst()
                .orElse(name);
    }

    private static String cell(CSVRecord row, String column) {
        return row.isMapped(column) ? row.get(column) : "";
    }
}
