package dev.lockstep.benchmark;

import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Problems;
import dev.lockstep.search.Monitor;
import dev.lockstep.search.Outcome;
import dev.lockstep.search.Search;
import dev.lockstep.search.Searches;
import dev.lockstep.search.Settings.Budget;
import dev.lockstep.validate.Validator;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;

/**
 * Runs a table of targets on several seeds, each until it reaches the target or its seconds are over. The columns are
 * suite, network, collective, options, must and seconds. Arguments: the table, the seeds, and a pattern that picks rows.
 */
public final class Targets {
    private Targets() {}

    public static void main(String[] arguments) throws IOException {
        Pattern wanted = Pattern.compile(arguments.length > 2 ? arguments[2] : "");
        try (Reader table = Files.newBufferedReader(Path.of(arguments[0]))) {
            for (CSVRecord row : CSVFormat.DEFAULT.builder().setHeader().get().parse(table)) {
                String line = String.join(" ", row.get("network"), row.get("collective"), row.get("options"));
                if (wanted.matcher(row.get("suite") + " " + line).find()) {
                    Budget budget = new Budget(
                            Duration.ofSeconds(Long.parseLong(row.get("seconds"))),
                            false,
                            Long.MAX_VALUE,
                            Integer.parseInt(row.get("must")));
                    System.out.printf(
                            Locale.ROOT,
                            "%-5s %-62s must %4d:%s%n",
                            row.get("suite"),
                            line,
                            budget.steps(),
                            runs(Problems.of(line), budget, Integer.parseInt(arguments[1])));
                }
            }
        }
    }

    private static String runs(Problem problem, Budget budget, int seeds) {
        StringBuilder report = new StringBuilder();
        for (int seed = 1; seed <= seeds; seed++) {
            Outcome outcome = Search.run(
                    problem,
                    Searches.settings(budget, seed, Runtime.getRuntime().availableProcessors()),
                    Monitor.NONE);
            String flaw = !Validator.check(outcome.schedule()).valid()
                    ? " INVALID"
                    : outcome.steps() > budget.steps() ? " MISSED" : "";
            report.append(String.format(
                    Locale.ROOT,
                    "  %d/%d %.2fs%s",
                    outcome.steps(),
                    outcome.bound().steps(),
                    outcome.foundAfter().toMillis() / 1e3,
                    flaw));
        }
        return report.toString();
    }
}
