package dev.lockstep.experiment.table;

import dev.lockstep.experiment.plan.CaseKey;
import dev.lockstep.experiment.table.SimulatedCycles.BaselineCycles;
import dev.lockstep.input.Plural;
import dev.lockstep.report.Plot;
import dev.lockstep.schedule.RouterConfig;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;

/** The simulated time of evolved against textbook schedules. */
record CyclesSection(ExperimentResults results) implements ReportSection {
    private record CyclesRow(CaseResult row, SimulatedCycles timing) {}

    @Override
    public Table<?> table() {
        boolean usual = lines().stream().allMatch(line -> hasDefaultRouter(line.row));
        String caption = "Simulated cycles with " + (usual ? "the default" : "each row's")
                + " router and a start-up of "
                + Plural.count(results.header().metadata().startup(), "cycle") + " a message. The formula is the steps"
                + " times the sum of start-up and flits. The speed-up is over the fastest textbook algorithm, and below"
                + " 1 where that wins.";
        Table<CyclesRow> table = new Table<>("cycles", "Simulated time", caption, lines())
                .keys(results.keys(), CyclesRow::row)
                .column(
                        results.keys().contains(CaseKey.FLITS) ? "simulated flits" : "flits",
                        line -> line.timing.flits())
                .column("formula", line -> line.timing.formula())
                .column("evolved", line -> line.timing.evolved())
                .column("fastest textbook", line -> line.timing.fastest().name())
                .column("its cycles", line -> line.timing.fastest().cycles())
                .column("speed-up", line -> ReportText.ratio(line.timing.speedUp()));
        lines().stream()
                .flatMap(line -> line.timing.textbook().stream())
                .map(BaselineCycles::name)
                .distinct()
                .forEach(name -> table.data(name, line -> cycles(line.timing, name)));
        return table;
    }

    @Override
    public List<String> findings() {
        return results.header().metadata().flits().stream()
                .map(flits -> lines().stream()
                        .filter(line -> line.timing.flits() == flits)
                        .toList())
                .map(this::finding)
                .toList();
    }

    @Override
    public Map<String, Plot> plots() {
        Plot plot = new Plot("Evolved against the fastest textbook schedule", "flits a message", "speed-up")
                .logX()
                .wholeX();
        SizeSeries.grouped(
                        results.solved().stream()
                                .filter(row -> !row.identity().model().isTimed())
                                .toList(),
                        results::title)
                .forEach((name, rows) -> {
                    List<SimulatedCycles> timings = rows.get(0).timings();
                    double[] flits =
                            timings.stream().mapToDouble(SimulatedCycles::flits).toArray();
                    plot.panel(name.without(CaseKey.NETWORK).toString())
                            .line(
                                    name.get(CaseKey.NETWORK),
                                    flits,
                                    timings.stream()
                                            .mapToDouble(SimulatedCycles::speedUp)
                                            .toArray())
                            .reference(
                                    "as fast as the textbook",
                                    flits,
                                    timings.stream().mapToDouble(timing -> 1).toArray());
                });
        return Map.of("speed-up", plot);
    }

    private static boolean hasDefaultRouter(CaseResult row) {
        RouterConfig router = row.identity().model().flitCosts().router();
        return router.equals(RouterConfig.DEFAULT.withFlits(router.flits()));
    }

    private String finding(List<CyclesRow> lines) {
        DoubleSummaryStatistics speedUps =
                lines.stream().mapToDouble(line -> line.timing.speedUp()).summaryStatistics();
        List<String> lost = lines.stream()
                .filter(line -> line.timing.speedUp() < 1)
                .map(line -> results.title(line.row).toString())
                .toList();
        return "With " + Plural.count(lines.get(0).timing.flits(), "flit")
                + " a message, the evolved schedule is faster in "
                + lines.stream().filter(line -> line.timing.speedUp() > 1).count() + " of "
                + Plural.count(lines.size(), "case") + " and a textbook one in " + lost.size()
                + ReportText.bracketedList(lost)
                + "; the speed-up is " + ReportText.ratio(speedUps.getMin()) + " to "
                + ReportText.ratio(speedUps.getMax()) + ".";
    }

    private List<CyclesRow> lines() {
        return results.rows().stream()
                .flatMap(row -> row.timings().stream().map(timing -> new CyclesRow(row, timing)))
                .toList();
    }

    private static String cycles(SimulatedCycles timing, String algorithm) {
        return timing.textbook().stream()
                .filter(rival -> rival.name().equals(algorithm))
                .map(rival -> Long.toString(rival.cycles()))
                .findFirst()
                .orElse("");
    }
}
