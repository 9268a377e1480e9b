package dev.lockstep.experiment.table;

import dev.lockstep.experiment.plan.Key;
import dev.lockstep.experiment.plan.Options;
import dev.lockstep.experiment.run.Run;
import dev.lockstep.input.Names;
import dev.lockstep.input.Plural;
import dev.lockstep.report.Plot;
import dev.lockstep.search.Settings.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Methods against each other, on the cases that several of them ran with the same budget. */
record Methods(Results results) implements Topic {
    private static final String CAPTION = "A run is better than another if it has fewer steps or, where both are at"
            + " the bound, got there sooner. Chance is how often a run of the method is better than one of the rival"
            + " (Vargha-Delaney). The p-value is of the two-sided Mann-Whitney test, with Holm's correction for the"
            + " cases of each pair of methods; a verdict needs p below " + Statistics.LEVEL + ". CPU is the mean of a"
            + " run's thread, in seconds.";
    private static final int SAMPLES = 80;

    private record Match(Method first, Method second) {}

    /** These two have the same local search and no symmetry, so the population is what sets them apart. */
    private static final Match POPULATION = new Match(Method.NO_SYMMETRY, Method.LOCAL);

    private static final Match CROSSOVER = new Match(Method.NO_SYMMETRY, Method.NO_CROSSOVER_NO_SYMMETRY);

    @Override
    public Table<Duel> table() {
        List<Duel> duels = matches().flatMap(match -> duels(match).stream()).toList();
        return new Table<>("ranks", "Rank tests", CAPTION, duels)
                .keys(results.keys(), Duel::first)
                .column("rival", duel -> duel.second().value(Key.METHOD))
                .column("median steps", duel -> medianSteps(duel.first()))
                .column("rival's steps", duel -> medianSteps(duel.second()))
                .column("CPU", duel -> meanCpu(duel.first()))
                .column("rival's CPU", duel -> meanCpu(duel.second()))
                .column("chance", duel -> Words.ratio(duel.chance()))
                .column("p", duel -> Words.digits(duel.p(), 2))
                .column("verdict", Duel::verdict);
    }

    @Override
    public List<String> findings() {
        List<String> findings = new ArrayList<>();
        answer("Does the full algorithm beat local search alone?", new Match(Method.MEMETIC, Method.LOCAL), findings);
        answer("Does the population beat local search alone, without symmetry?", POPULATION, findings);
        matches().filter(match -> !duels(match).isEmpty()).map(this::tally).forEach(findings::add);
        return findings;
    }

    /** The median length of each method over time. */
    @Override
    public Map<String, Plot> plots() {
        Map<String, Plot> plots = new LinkedHashMap<>();
        for (List<Row> rows : cases()) {
            String name = results.title(rows.get(0)).without(Key.METHOD).toString();
            double[] times = times(rows);
            Plot plot = new Plot("Convergence on " + name, "seconds", "median steps").logX();
            for (Row row : rows) {
                plot.line(
                        row.value(Key.METHOD),
                        times,
                        Arrays.stream(times)
                                .map(time ->
                                        Statistics.median(row.runs().stream().mapToDouble(run -> run.stepsAfter(time))))
                                .toArray());
            }
            plot.line(
                    "lower bound",
                    times,
                    Arrays.stream(times).map(time -> rows.get(0).bound()).toArray());
            plots.put(
                    "convergence " + name + (plots.containsKey("convergence " + name) ? " " + plots.size() : ""), plot);
        }
        return plots;
    }

    private void answer(String question, Match match, List<String> findings) {
        List<Duel> duels = duels(match);
        boolean won = duels.stream().anyMatch(Duel::won);
        boolean lost = duels.stream().anyMatch(Duel::lost);
        if (won) {
            findings.add(question + (lost ? " On some cases, and it loses on others." : " Yes, " + where(duels)));
        } else if (!duels.isEmpty()) {
            findings.add(question + (lost ? " No, it loses." : " The tests show no difference."));
        }
    }

    private static String where(List<Duel> duels) {
        return "on " + duels.stream().filter(Duel::won).count() + " of " + Plural.count(duels.size(), "case")
                + ", and it loses on none.";
    }

    private String tally(Match match) {
        List<Duel> duels = duels(match);
        List<Options> lost = duels.stream()
                .filter(Duel::lost)
                .map(duel -> results.title(duel.first()).without(Key.METHOD))
                .toList();
        long won = duels.stream().filter(Duel::won).count();
        return Names.of(match.first) + " against " + Names.of(match.second) + ": better on " + won + " of "
                + Plural.count(duels.size(), "case") + ", worse on " + lost.size() + Words.aside(lost)
                + ", no clear difference on " + (duels.size() - won - lost.size()) + ".";
    }

    /** The fullest method against each other one, and the pairs that isolate one part. */
    private Stream<Match> matches() {
        List<Method> methods = cases().stream()
                .flatMap(List::stream)
                .map(row -> row.options().method())
                .distinct()
                .sorted()
                .toList();
        return Stream.concat(
                        methods.stream().skip(1).map(rival -> new Match(methods.get(0), rival)),
                        Stream.of(POPULATION, CROSSOVER))
                .distinct();
    }

    private List<Duel> duels(Match match) {
        List<Row> firsts = new ArrayList<>();
        List<Row> seconds = new ArrayList<>();
        for (List<Row> rows : cases()) {
            List<Method> methods =
                    rows.stream().map(row -> row.options().method()).toList();
            if (methods.contains(match.first) && methods.contains(match.second)) {
                firsts.add(rows.get(methods.indexOf(match.first)));
                seconds.add(rows.get(methods.indexOf(match.second)));
            }
        }
        return Duel.of(firsts, seconds);
    }

    private List<List<Row>> cases() {
        return Series.grouped(results.solved(), row -> row.options().without(Key.METHOD)).values().stream()
                .filter(rows -> rows.size() > 1)
                .toList();
    }

    /** Evenly spaced on a logarithmic axis, from the first schedule to the end of the longest run. */
    private static double[] times(List<Row> rows) {
        List<Run> runs = rows.stream().flatMap(row -> row.runs().stream()).toList();
        double first = runs.stream()
                .mapToDouble(run -> run.progress().get(0).seconds())
                .min()
                .orElseThrow();
        double last = runs.stream().mapToDouble(Run::seconds).max().orElseThrow();
        return IntStream.rangeClosed(0, SAMPLES)
                .mapToDouble(i -> last * Math.pow(first / last, 1 - (double) i / SAMPLES))
                .toArray();
    }

    private static String medianSteps(Row row) {
        return Words.digits(Statistics.median(row.runs().stream().mapToDouble(Run::steps)), 12);
    }

    private static String meanCpu(Row row) {
        return Words.digits(
                row.runs().stream().mapToDouble(Run::cpuSeconds).average().orElseThrow(), 2);
    }
}
