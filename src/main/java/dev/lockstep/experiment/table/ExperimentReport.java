package dev.lockstep.experiment.table;

import dev.lockstep.experiment.plan.CaseKey;
import dev.lockstep.input.Plural;
import dev.lockstep.report.Plot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The files that present one experiment: a page, each table as CSV and LaTeX, and plots. */
public final class ExperimentReport {
    public static final String PAGE = "README.md";

    private final ExperimentResults results;
    private final List<ReportSection> sections;

    public ExperimentReport(ExperimentResults results) {
        this.results = results;
        sections = Stream.<ReportSection>of(
                        new SampleSection(results),
                        new PublishedSection(results),
                        new RivalsSection(results),
                        new RoutingSection(results),
                        new CyclesSection(results),
                        new MethodsSection(results),
                        new StepsSection(results))
                .filter(section -> !section.table().isEmpty())
                .toList();
    }

    /** What the results show, in sentences. */
    public List<String> findings() {
        return Stream.concat(observations().stream(), ClaimVerdicts.verdicts(List.of(results)).stream())
                .toList();
    }

    /** The findings without those on claims, which the index tests across experiments. */
    List<String> observations() {
        return sections.stream().flatMap(section -> section.findings().stream()).toList();
    }

    /** The content of each text file, by its name. */
    public Map<String, String> texts() {
        Map<String, String> texts = new LinkedHashMap<>();
        for (ReportSection section : sections) {
            Table<?> table = section.table();
            texts.put(table.name() + ".csv", table.csv());
            texts.put(
                    table.name() + ".tex",
                    table.latex(results.header().metadata().title(), provenance()));
        }
        texts.put(PAGE, page());
        return texts;
    }

    /** Each plot by its file's name, as SVG for the page and as PDF for a paper. */
    public Map<String, Plot> plots() {
        Map<String, Plot> plots = new LinkedHashMap<>();
        sections.forEach(section -> section.plots().forEach((name, plot) -> {
            plots.put(file(name), plot);
            plots.put(FileNames.of(name) + ".pdf", plot);
        }));
        return plots;
    }

    /** As in {@code 5 seeds of 2 s; 3 seeds of 10 s}. */
    String seedsAndBudgets() {
        return results.rows().stream()
                .map(row -> Plural.count(row.seeds(), "seed") + " of " + row.budget())
                .distinct()
                .collect(Collectors.joining("; "));
    }

    private String page() {
        List<String> blocks = new ArrayList<>();
        blocks.add("# " + Markup.markdown(results.header().metadata().title()));
        Stream.of(results.header().metadata().about().split("\n\\s*\n", -1))
                .filter(paragraph -> !paragraph.isBlank())
                .forEach(paragraph -> blocks.add(Markup.markdown(paragraph)));
        blocks.add(Markup.list(findings()));
        blocks.add(Markup.markdown(provenance()) + " Every run is in "
                + Markup.link(ExperimentResults.FILE, ExperimentResults.FILE)
                + (results.logs().isEmpty()
                        ? "."
                        : ", and its generations in " + Markup.link(ExperimentResults.LOGS, ExperimentResults.LOGS)
                                + "."));
        for (ReportSection section : sections) {
            blocks.add(section.table().section());
            section.plots().keySet().forEach(name -> blocks.add("!" + Markup.link(name, file(name))));
        }
        String commands = results.solved().stream()
                .filter(row -> row.schedule().isEmpty())
                .map(row -> Markup.code(row.options().command(row.best().seed())))
                .collect(Collectors.joining("\n"));
        if (!commands.isEmpty()) {
            blocks.add("## Schedules too large to keep\n\nThese commands make them again.\n\n" + commands);
        }
        return String.join("\n\n", blocks) + "\n";
    }

    private String provenance() {
        List<CaseKey> varying = results.keys();
        CaseResult first = results.rows().get(0);
        String common = Arrays.stream(CaseKey.values())
                .filter(key -> !varying.contains(key) && !key.ofBudget())
                .filter(key -> first.options().has(key)
                        || List.of(CaseKey.SWITCHING, CaseKey.PORTS, CaseKey.ROUTING)
                                .contains(key))
                .map(key -> key + " " + first.value(key))
                .collect(Collectors.joining(", "));
        return (common.isEmpty() ? "" : "In every row: " + common + ". ")
                + (results.header().quick() ? "A quick trial of the small cases. " : "")
                + "Runs of a row: " + seedsAndBudgets() + "; each has one thread and stops at the bound. Lockstep "
                + results.header().version() + " on "
                + String.join("; ", results.header().machines()) + ".";
    }

    private static String file(String plot) {
        return FileNames.of(plot) + ".svg";
    }
}
