package dev.lockstep.experiment.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.experiment.plan.CaseKey;
import dev.lockstep.experiment.plan.CaseOptions;
import dev.lockstep.experiment.plan.Experiment.ExperimentMetadata;
import dev.lockstep.experiment.plan.ProblemIdentity;
import dev.lockstep.experiment.plan.PublishedClaim;
import dev.lockstep.experiment.plan.PublishedResult;
import dev.lockstep.experiment.run.JsonLines;
import dev.lockstep.experiment.run.RunResult;
import dev.lockstep.experiment.run.RunResult.Improvement;
import dev.lockstep.experiment.table.ExperimentResults.ResultsHeader;
import dev.lockstep.experiment.table.PublishedSection.PublishedVerdict;
import dev.lockstep.experiment.table.SimulatedCycles.BaselineCycles;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Model.Routing;
import dev.lockstep.schedule.ModelOptions;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The rows here are made up, so that each sentence can be seen to follow them. */
class ExperimentReportTest {
    private static final ProblemIdentity ANY = new ProblemIdentity("subject", 8, Model.DEFAULT);
    private static final ProblemIdentity MINIMAL = ANY.withRouting(Routing.MINIMAL);
    private static final CaseOptions RING =
            new CaseOptions(Map.of(CaseKey.NETWORK, "ring:8", CaseKey.COLLECTIVE, "aas", CaseKey.TIME, "1s"));

    @Test
    void successesAreTheRunsAtTheBestLengthAndTheirMedianIsTheTime() {
        CaseResult row = row(RING, ANY, 8, List.of(run(1, 8, 0.1), run(2, 9, 0.01), run(3, 8, 0.3), run(4, 8, 0.9)));
        assertThat(report(row).texts().get("README.md"))
                .contains("| ring:8 | aas | 8 | 8 | cut | 8 | yes | 3/4 | 19–99% | 0.3 | 1 s |");
    }

    @ParameterizedTest
    @CsvSource({
        "10, false, MATCHED",
        "10, true, MATCHED",
        "11, false, BETTER",
        "9, true, WORSE",
        "11, true, DIFFERENT_MODEL",
        "7, false, DIFFERENT_MODEL"
    })
    void aFigureIsJudgedByOurStepsAndOurBound(int figure, boolean exact, PublishedVerdict expected) {
        CaseResult row = row(RING, ANY, 8, runs(10, 0.1));
        assertThat(PublishedVerdict.of(row, new PublishedResult(ANY, true, figure, "", "", exact, "")))
                .isEqualTo(expected);
        assertThat(PublishedVerdict.of(row, new PublishedResult(MINIMAL, true, figure, "", "", exact, "")))
                .isEqualTo(PublishedVerdict.DIFFERENT_MODEL);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    9  | 0.9 | 10 | 0.1 | Yes, on 1 of 1 case
                    10 | 0.1 | 9  | 0.9 | No, it loses.
                    9  | 0.1 | 9  | 0.9 | The tests show no difference.
                    8  | 0.1 | 8  | 0.9 | Yes, on 1 of 1 case
                    """)
    void methodsAreRankedByStepsAndAtTheBoundByTime(
            int steps, double time, int localSteps, double localTime, String answer) {
        ExperimentReport report = report(
                row(RING.with(CaseKey.METHOD, "local"), ANY, 8, runs(localSteps, localTime)),
                row(RING.with(CaseKey.METHOD, "memetic"), ANY, 8, runs(steps, time)));
        assertThat(report.findings().get(0)).startsWith("Does the full algorithm beat local search alone? " + answer);
        assertThat(report.plots()).containsOnlyKeys("convergence-ring-8-aas.svg", "convergence-ring-8-aas.pdf");
    }

    @ParameterizedTest
    @CsvSource({"3, There are too few seeds to tell.", "4, 'Yes, on 1 of 1 case'"})
    void seedsThatCannotBeSignificantAreCalledTooFew(int seeds, String answer) {
        ExperimentReport report = report(
                row(RING.with(CaseKey.METHOD, "local"), ANY, 8, runs(10, 1).subList(0, seeds)),
                row(RING.with(CaseKey.METHOD, "memetic"), ANY, 8, runs(9, 1).subList(0, seeds)));
        assertThat(report.findings().get(0)).contains(answer);
        assertThat(report.findings().get(1).endsWith("Use at least 4 seeds.")).isEqualTo(seeds < 4);
        assertThat(report.texts().get("ranks.csv")).contains(seeds < 4 ? "too few seeds" : "better");
    }

    @Test
    void aMethodWithoutAPopulationIsComparedWithEachPopulation() {
        ExperimentReport report = report(
                row(RING.with(CaseKey.POPULATION, "4"), ANY, 8, runs(11, 1)),
                row(RING.with(CaseKey.POPULATION, "16"), ANY, 8, runs(9, 1)),
                row(RING.with(CaseKey.METHOD, "local"), ANY, 8, runs(10, 1)),
                row(RING.with(CaseKey.METHOD, "greedy"), ANY, 8, runs(12, 1)));

        assertThat(report.findings())
                .contains(
                        "memetic against local: better on 1 of 2 cases, worse on 1 (ring:8 aas, population 4), no clear difference on 0.");
        assertThat(report.plots())
                .containsOnlyKeys(
                        "convergence-ring-8-aas-population-4.svg",
                        "convergence-ring-8-aas-population-16.svg",
                        "convergence-ring-8-aas-population-4.pdf",
                        "convergence-ring-8-aas-population-16.pdf");
    }

    @Test
    void runsThatLackedMemoryAreNamed() {
        RunResult limited = new RunResult(1, 9, 8, 100, 0, 1, 1, List.of(new Improvement(1, 9)), "", true);

        assertThat(report(row(RING, ANY, 8, List.of(limited, run(2, 9, 1)))).findings())
                .last()
                .asString()
                .startsWith("1 run of ring:8 aas stopped for lack of memory");
    }

    @Test
    void theBoundIsMostlyMetOnlyIfItIsInMoreThanHalf() {
        CaseResult met = row(RING, MINIMAL, 8, runs(8, 1));
        CaseResult missed = row(RING, MINIMAL, 8, runs(9, 1));
        assertThat(verdict(PublishedClaim.BOUND_MOSTLY_MET, met, met, missed))
                .endsWith("holds. The bound is met in 2 of 3 rows.");
        assertThat(verdict(PublishedClaim.BOUND_MOSTLY_MET, met, missed)).contains("not confirmed");
        assertThat(verdict(PublishedClaim.BOUND_MOSTLY_MET, row(RING, ANY, 8, runs(8, 1))))
                .contains("not tested");
    }

    @Test
    void detoursHelpOnlyIfTheyBeatTheBoundForShortestPaths() {
        CaseResult any = row(RING.with(CaseKey.ROUTING, "any"), ANY, 8, runs(8, 1));
        CaseOptions minimal = RING.with(CaseKey.ROUTING, "minimal");
        assertThat(verdict(PublishedClaim.DETOURS_HELP, any, row(minimal, MINIMAL, 9, runs(9, 1))))
                .contains("holds.");
        assertThat(verdict(PublishedClaim.DETOURS_HELP, any, row(minimal, MINIMAL, 8, runs(9, 1))))
                .endsWith("not confirmed. Detours saved steps in 1 of 1 case, provably so in 0.");
    }

    @Test
    void aTextbookWinIsNamedAndTheFormulaIsTestedAtEachLength() {
        List<SimulatedCycles> timings = List.of(
                new SimulatedCycles(4, 64, 32, List.of(new BaselineCycles("ring", 32))),
                new SimulatedCycles(100, 816, 800, List.of(new BaselineCycles("ring", 1632))));
        CaseResult row = new CaseResult(RING, ANY, 8, "cut", "", List.of(), timings, null, List.of(), runs(8, 1));
        assertThat(report(row).findings().get(0)).contains("a textbook one in 1 (ring:8 aas); the speed-up is 0.50");
        assertThat(verdict(PublishedClaim.TIME_FOLLOWS_STEPS, row))
                .contains("long messages only", "100% at 4 flits, 2% at 100 flits");
    }

    @Test
    void aUsersTextStaysText() {
        Map<String, String> texts = report(
                        row(RING.with(CaseKey.LABEL, "=<b>|\\x_%"), ANY, 8, runs(8, 1)), row(RING, ANY, 8, runs(8, 1)))
                .texts();
        assertThat(texts.get("README.md")).contains("| =\\<b\\>\\|\\\\x\\_% |");
        assertThat(texts.get("steps.tex"))
                .contains("=\\textless{}b\\textgreater{}\\textbar{}\\textbackslash{}x\\_\\% &");
        assertThat(texts.get("steps.csv")).contains(",'=<b>");
    }

    private static String verdict(PublishedClaim claim, CaseResult... rows) {
        return ClaimVerdicts.verdicts(List.of(results(List.of(claim), rows))).get(0);
    }

    private static ExperimentReport report(CaseResult... rows) {
        return new ExperimentReport(results(List.of(), rows));
    }

    private static ExperimentResults results(List<PublishedClaim> claims, CaseResult... rows) {
        List<Integer> flits =
                rows[0].timings().stream().map(SimulatedCycles::flits).toList();
        return new ExperimentResults(
                new ResultsHeader(
                        new ExperimentMetadata("mine", "Mine", "", claims, flits, 0, false, false, false),
                        false,
                        "1",
                        List.of("here")),
                List.of(rows));
    }

    private static CaseResult row(CaseOptions options, ProblemIdentity identity, int bound, List<RunResult> runs) {
        return new CaseResult(options, identity, bound, "cut", "", List.of(), List.of(), null, List.of(), runs);
    }

    private static List<RunResult> runs(int steps, double seconds) {
        return IntStream.rangeClosed(1, 10)
                .mapToObj(seed -> run(seed, steps, seconds))
                .toList();
    }

    private static RunResult run(int seed, int steps, double seconds) {
        return new RunResult(seed, steps, 1, 100, 1, 1, 1, List.of(new Improvement(seconds, steps)), "", false);
    }

    @Test
    void aTimedRowStandsAgainstTheStepScheduleOfItsMachineAndTheTextbook() {
        ProblemIdentity timed = new ProblemIdentity("subject", 8, Model.DEFAULT.withSync(Model.Sync.TIMED, 2));
        ExperimentReport report = report(
                new CaseResult(
                        RING.with(CaseKey.SYNC, "timed"),
                        timed,
                        40,
                        "cut",
                        "",
                        List.of(),
                        List.of(),
                        new BaselineTime("ring", 125),
                        List.of(),
                        runs(50, 1)),
                row(RING, ANY, 8, runs(8, 1)));

        assertThat(report.texts().get("README.md"))
                .contains("| ring:8 | aas | cycles | 40 | 50 | 100 | ring | 125 | 2.00 |");
        assertThat(report.findings().get(0)).contains("faster than every rival in 1 of 1 case");
    }

    @Test
    void timesInBytesAreShownInMicroseconds() {
        ProblemIdentity sized = new ProblemIdentity("subject", 8, ModelOptions.NONE.resolve(true));
        CaseResult row = row(RING.with(CaseKey.SIZE, "1MB"), sized, 3_300_000, runs(6_164_600, 1))
                .with(List.of(new PublishedResult(sized, true, 12_716_700, "peer", "peer", false, "")));

        assertThat(report(row).texts().get("README.md"))
                .contains("| ring:8 | aas | us | 3.3 | 6.1646 | 12.7167 (better) |");
        assertThat(PublishedVerdict.of(row, new PublishedResult(sized, true, 6_164_570, "peer", "peer", false, "")))
                .isEqualTo(PublishedVerdict.MATCHED);
        assertThat(JsonLines.read(JsonLines.write(row), CaseResult.class)).isEqualTo(row);
    }

    @Test
    void aSampleGivesItsShareAndItsLargestGapFirst() {
        CaseOptions sums = RING.with(CaseKey.COLLECTIVE, "allreduce");
        List<CaseResult> rows =
                List.of(row(RING, ANY, 8, runs(9, 1)), row(sums, ANY, 8, runs(8, 1)), row(sums, ANY, 4, runs(5, 1)));
        ExperimentMetadata sampled =
                new ExperimentMetadata("mine", "Mine", "", List.of(), List.of(), 0, false, true, false);

        assertThat(new ExperimentReport(
                                new ExperimentResults(new ResultsHeader(sampled, false, "1", List.of("here")), rows))
                        .findings())
                .startsWith(
                        "Of 3 random problems, 1 proven optimal: 33.3%.",
                        "Of 2 allreduces, 1 proven optimal: 50.0%.",
                        "The gaps, largest first (ring:8 allreduce: 5 against 4; ring:8 aas: 9 against 8).");
    }
}
