package dev.lockstep.experiment.table;

import dev.lockstep.input.Plural;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** The front page of a folder of results. */
public final class IndexPage {
    /** It tells an index from a page that someone wrote. */
    public static final String FIRST_LINE = "<!-- Written by lockstep reproduce. -->";

    private static final String HOW = "Each experiment's page has its tables, also as CSV and LaTeX, its plots, and the"
            + " schedule behind each row. `lockstep validate FILE` checks one schedule. `lockstep reproduce --check -o"
            + " DIR` checks them all, and the tables against them, without searching.";

    private static final String JAROS = "Only the abstracts of Jaroš's papers were available. The tables cover his"
            + " networks and patterns and test what the abstracts state. They are not compared with his figures.";

    private IndexPage() {}

    public static String page(List<ExperimentResults> all) {
        List<String> blocks = new ArrayList<>(List.of(FIRST_LINE, "# Results", HOW));
        if (all.stream().anyMatch(results -> results.header().quick())) {
            blocks.add("Experiments marked as quick ran only their small cases, with few seeds and small budgets.");
        }
        blocks.add(new Table<>("", "", "", all)
                .links(
                        "experiment",
                        results -> Markup.link(results.name(), results.name() + "/" + ExperimentReport.PAGE))
                .column("title", results -> title(results) + (results.header().quick() ? " (quick)" : ""))
                .column("rows", results -> results.rows().size())
                .column("proven optimal", ExperimentResults::optimal)
                .column("runs of a row", results -> new ExperimentReport(results).seedsAndBudgets())
                .markdown());
        blocks.add(Markup.markdown(
                "In all, a schedule is proven optimal for " + problems(all, CaseResult::optimal) + " of "
                        + Plural.count(problems(all, row -> true), "distinct problem") + ". Made by "
                        + String.join("; ", environments(all)) + "."));
        List<String> claims = ClaimVerdicts.verdicts(all);
        if (!claims.isEmpty()) {
            blocks.addAll(List.of("## Published claims", JAROS, Markup.list(claims)));
        }
        for (ExperimentResults results : all) {
            blocks.add("## " + Markup.link(title(results), results.name() + "/" + ExperimentReport.PAGE));
            blocks.add(Markup.list(new ExperimentReport(results).observations()));
        }
        return String.join("\n\n", blocks) + "\n";
    }

    private static long problems(List<ExperimentResults> all, Predicate<CaseResult> counted) {
        return all.stream()
                .flatMap(results -> results.rows().stream())
                .filter(counted)
                .map(CaseResult::identity)
                .distinct()
                .count();
    }

    private static String title(ExperimentResults results) {
        return results.header().metadata().title();
    }

    private static List<String> environments(List<ExperimentResults> all) {
        return all.stream()
                .map(ExperimentResults::header)
                .flatMap(header ->
                        header.machines().stream().map(machine -> "Lockstep " + header.version() + " on " + machine))
                .distinct()
                .toList();
    }
}
