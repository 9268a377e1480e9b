package dev.lockstep.experiment.table;

import dev.lockstep.experiment.plan.CaseKey;
import dev.lockstep.experiment.plan.CaseOptions;
import dev.lockstep.experiment.run.RunResult;
import dev.lockstep.input.Names;
import dev.lockstep.input.Plural;
import dev.lockstep.report.Plot;
import dev.lockstep.search.Settings.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Methods against each other, on the cases that several of them ran with the same budget. */
record MethodsSection(ExperimentResults results) implements ReportSection {
    private static final String CAPTION = " or, where both are at"
            + " the bound, got there sooner. Chance is how often a run of the method is better than one of the rival"
            + " (Vargha-Delaney). The p-value is of the two-sided Mann-Whitney test, with Holm's correction for the"
            + " cases of each pair of methods; a verdict needs p below " + Statistics.LEVEL + ". CPU is the mean of a"
            + " run's thread, in seconds.";
    private static final int SAMPLES = 80;

    private record MethodPair(Method first, Method second) {}

    /** These two have the same local search and no symmetry, so the population is what sets them apart. */
    private static final MethodPair POPULATION = new MethodPair(Method.NO_SYMMETRY, Method.LOCAL);

    private static final MethodPair CROSSOVER = new MethodPair(Method.NO_SYMMETRY, Method.NO_CROSSOVER_NO_SYMMETRY);

    @Override
    public Table<MethodRankTest> table() {
        List<MethodRankTest> rankTests =
                methodPairs().flatMap(pair -> rankTests(pair).stream()).toList();
        return new Table<>(
                        "ranks",
                        "Rank tests",
                        "A run is better than another if it " + (results.timed() ? "is shorter" : "has fewer steps")
                                + CAPTION,
                        rankTests)
                .keys(results.keys(), MethodRankTest::first)
                .column("rival", test -> test.second().value(CaseKey.METHOD))
                .column("median " + results.measure(), test -> medianLength(test.first()))
                .column("rival's " + results.measure(), test -> medianLength(test.second()))
                .column("CPU", test -> meanCpu(test.first()))
                .column("rival's CPU", test -> meanCpu(test.second()))
                .column("chance", test -> ReportText.ratio(test.chance()))
                .column("p", test -> ReportText.digits(test.p(), 2))
                .column("verdict", MethodRankTest::verdict);
    }

    @Override
    public List<String> findings() {
        List<String> findings = new ArrayList<>();
        answer(
                "Does the full algorithm beat local search alone?",
                new MethodPair(Method.MEMETIC, Method.LOCAL),
                findings);
        answer("Does the population beat local search alone, without symmetry?", POPULATION, findings);
        methodPairs()
                .filter(pair -> !rankTests(pair).isEmpty())
                .map(this::summary)
                .forEach(findings::add);
        return findings;
    }

    /** The median length of each method over time. */
    @Override
    public Map<String, Plot> plots() {
        Map<String, Plot> plots = new LinkedHashMap<>();
        for (List<CaseResult> rows : cases()) {
            String name = results.title(rows.get(0)).without(CaseKey.METHOD).toString();
            double[] times = times(rows);
            Plot plot = new Plot(
                            "Convergence on " + name,
                            "seconds",
                            "median " + (results.timed() ? rows.get(0).unit() : "steps"))
                    .logX();
            if (!rows.get(0).identity().model().isTimed()) {
                plot.wholeY();
            }
            for (CaseResult row : rows) {
                plot.line(
                        row.value(CaseKey.METHOD),
                        times,
                        Arrays.stream(times)
                                .map(time -> Statistics.median(
                                        row.runs().stream().mapToDouble(run -> row.inUnit(run.timeAfter(time)))))
                                .toArray());
            }
            plot.reference(
                    "lower bound",
                    times,
                    Arrays.stream(times)
                            .map(time -> rows.get(0).inUnit((double) rows.get(0).bound()))
                            .toArray());
            plots.put(
                    "convergence " + name + (plots.containsKey("convergence " + name) ? " " + plots.size() : ""), plot);
        }
        return plots;
    }

    private void answer(String question, MethodPair pair, List<String> findings) {
        List<MethodRankTest> rankTests = rankTests(pair);
        boolean won = rankTests.stream().anyMatch(MethodRankTest::won);
        boolean lost = rankTests.stream().anyMatch(MethodRankTest::lost);
        if (won) {
            findings.add(question + (lost ? " On some cases, and it loses on others." : " Yes, " + where(rankTests)));
        } else if (!rankTests.isEmpty()) {
            boolean decisive = rankTests.stream().anyMatch(MethodRankTest::enoughSeeds);
            findings.add(question
                    + (lost
                            ? " No, it loses."
                            : decisive
                                    ? " The tests show no difference."
                                    : " There are " + MethodRankTest.TOO_FEW_SEEDS + " to tell."));
        }
    }

    private static String where(List<MethodRankTest> rankTests) {
        return "on " + rankTests.stream().filter(MethodRankTest::won).count() + " of "
                + Plural.count(rankTests.size(), "case") + ", and it loses on none.";
    }

    private String summary(MethodPair pair) {
        List<MethodRankTest> rankTests = rankTests(pair);
        List<CaseOptions> lost = rankTests.stream()
                .filter(MethodRankTest::lost)
                .map(test -> results.title(test.first()).without(CaseKey.METHOD))
                .toList();
        long won = rankTests.stream().filter(MethodRankTest::won).count();
        long undecided = rankTests.stream().filter(test -> !test.enoughSeeds()).count();
        String advice = ": no result could be significant. Use at least " + Statistics.leastSampleSize(rankTests.size())
                + " seeds.";
        if (undecided == rankTests.size()) {
            return Names.of(pair.first) + " against " + Names.of(pair.second) + " has " + MethodRankTest.TOO_FEW_SEEDS
                    + advice;
        }
        return Names.of(pair.first) + " against " + Names.of(pair.second) + ": better on " + won + " of "
                + Plural.count(rankTests.size(), "case") + ", worse on " + lost.size() + ReportText.bracketedList(lost)
                + ", no clear difference on " + (rankTests.size() - won - lost.size() - undecided)
                + (undecided == 0 ? "." : ", " + MethodRankTest.TOO_FEW_SEEDS + " on " + undecided + advice);
    }

    /** The fullest method against each other one, and the pairs that isolate one part. */
    private Stream<MethodPair> methodPairs() {
        List<Method> methods = cases().stream()
                .flatMap(List::stream)
                .map(row -> row.options().method())
                .distinct()
                .sorted()
                .toList();
        return Stream.concat(
                        methods.stream().skip(1).map(rival -> new MethodPair(methods.get(0), rival)),
                        Stream.of(POPULATION, CROSSOVER))
                .distinct();
    }

    private List<MethodRankTest> rankTests(MethodPair pair) {
        List<CaseResult> firsts = new ArrayList<>();
        List<CaseResult> seconds = new ArrayList<>();
        Set<List<CaseOptions>> compared = new HashSet<>();
        for (List<CaseResult> rows : cases()) {
            List<Method> methods =
                    rows.stream().map(row -> row.options().method()).toList();
            if (methods.contains(pair.first) && methods.contains(pair.second)) {
                CaseResult first = rows.get(methods.indexOf(pair.first));
                CaseResult second = rows.get(methods.indexOf(pair.second));
                if (compared.add(List.of(first.options(), second.options()))) {
                    firsts.add(first);
                    seconds.add(second);
                }
            }
        }
        return MethodRankTest.of(firsts, seconds);
    }

    /**
     * The groups of rows that differ only in their method. A method that lacks a genetic setting, as local search lacks
     * a population, joins the group of each value of that setting.
     */
    private List<List<CaseResult>> cases() {
        Map<CaseOptions, List<CaseResult>> groups =
                SizeSeries.grouped(results.solved(), row -> row.options().without(CaseKey.METHOD));
        Set<CaseResult> joined = new HashSet<>();
        List<List<CaseResult>> cases = new ArrayList<>();
        groups.forEach((options, own) -> {
            List<CaseResult> rows = new ArrayList<>(own);
            for (Method method : Method.values()) {
                if (own.stream().noneMatch(row -> row.options().method() == method)) {
                    groups.getOrDefault(options.only(key -> key.appliesTo(method)), List.of()).stream()
                            .filter(row -> row.options().method() == method)
                            .forEach(rows::add);
                }
            }
            joined.addAll(rows.subList(own.size(), rows.size()));
            cases.add(rows);
        });
        return cases.stream()
                .filter(rows -> rows.size() > 1 && !joined.containsAll(rows))
                .toList();
    }

    /** Evenly spaced on a logarithmic axis, from the first schedule to the end of the longest run. */
    private static double[] times(List<CaseResult> rows) {
        List<RunResult> runs = rows.stream().flatMap(row -> row.runs().stream()).toList();
        double first = runs.stream()
                .mapToDouble(run -> run.progress().get(0).seconds())
                .min()
                .orElseThrow();
        double last = runs.stream().mapToDouble(RunResult::seconds).max().orElseThrow();
        return IntStream.rangeClosed(0, SAMPLES)
                .mapToDouble(i -> last * Math.pow(first / last, 1 - (double) i / SAMPLES))
                .toArray();
    }

    private static String medianLength(CaseResult row) {
        return row.figure(Statistics.median(row.runs().stream().mapToDouble(RunResult::time)));
    }

    private static String meanCpu(CaseResult row) {
        return ReportText.digits(
                row.runs().stream().mapToDouble(RunResult::cpuSeconds).average().orElseThrow(), 2);
    }
}
