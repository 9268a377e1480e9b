package dev.lockstep.experiment.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.experiment.plan.Claim;
import dev.lockstep.experiment.plan.Experiment.Outline;
import dev.lockstep.experiment.plan.Figure;
import dev.lockstep.experiment.plan.Identity;
import dev.lockstep.experiment.plan.Key;
import dev.lockstep.experiment.plan.Options;
import dev.lockstep.experiment.run.Run;
import dev.lockstep.experiment.run.Run.Point;
import dev.lockstep.experiment.table.Published.Verdict;
import dev.lockstep.experiment.table.Results.Header;
import dev.lockstep.experiment.table.Timing.Rival;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Model.Routing;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The rows here are made up, so that each sentence can be seen to follow them. */
class ReportTest {
    private static final Identity ANY = new Identity("subject", 8, Model.DEFAULT);
    private static final Identity MINIMAL = ANY.withRouting(Routing.MINIMAL);
    private static final Options RING =
            new Options(Map.of(Key.NETWORK, "ring:8", Key.COLLECTIVE, "aas", Key.TIME, "1s"));

    @Test
    void successesAreTheRunsAtTheBestLengthAndTheirMedianIsTheTime() {
        Row row = row(RING, ANY, 8, List.of(run(1, 8, 0.1), run(2, 9, 0.01), run(3, 8, 0.3), run(4, 8, 0.9)));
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
    void aFigureIsJudgedByOurStepsAndOurBound(int figure, boolean exact, Verdict expected) {
        Row row = row(RING, ANY, 8, runs(10, 0.1));
        assertThat(Verdict.of(row, new Figure(ANY, true, figure, "", "", exact, "")))
                .isEqualTo(expected);
        assertThat(Verdict.of(row, new Figure(MINIMAL, true, figure, "", "", exact, "")))
                .isEqualTo(Verdict.DIFFERENT_MODEL);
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
        Report report = report(
                row(RING.with(Key.METHOD, "local"), ANY, 8, runs(localSteps, localTime)),
                row(RING.with(Key.METHOD, "memetic"), ANY, 8, runs(steps, time)));
        assertThat(report.findings().get(0)).startsWith("Does the full algorithm beat local search alone? " + answer);
        assertThat(report.plots()).containsOnlyKeys("convergence-ring-8-aas.svg");
    }

    @Test
    void theBoundIsMostlyMetOnlyIfItIsInMoreThanHalf() {
        Row met = row(RING, MINIMAL, 8, runs(8, 1));
        Row missed = row(RING, MINIMAL, 8, runs(9, 1));
        assertThat(verdict(Claim.BOUND_MOSTLY_MET, met, met, missed))
                .endsWith("holds. The bound is met in 2 of 3 rows.");
        assertThat(verdict(Claim.BOUND_MOSTLY_MET, met, missed)).contains("not confirmed");
        assertThat(verdict(Claim.BOUND_MOSTLY_MET, row(RING, ANY, 8, runs(8, 1))))
                .contains("not tested");
    }

    @Test
    void detoursHelpOnlyIfTheyBeatTheBoundForShortestPaths() {
        Row any = row(RING.with(Key.ROUTING, "any"), ANY, 8, runs(8, 1));
        Options minimal = RING.with(Key.ROUTING, "minimal");
        assertThat(verdict(Claim.DETOURS_HELP, any, row(minimal, MINIMAL, 9, runs(9, 1))))
                .contains("holds.");
        assertThat(verdict(Claim.DETOURS_HELP, any, row(minimal, MINIMAL, 8, runs(9, 1))))
                .endsWith("not confirmed. Detours saved steps in 1 of 1 case, provably so in 0.");
    }

    @Test
    void aTextbookWinIsNamedAndTheFormulaIsTestedAtEachLength() {
        List<Timing> timings = List.of(
                new Timing(4, 64, 32, List.of(new Rival("ring", 32))),
                new Timing(100, 816, 800, List.of(new Rival("ring", 1632))));
        Row row = new Row(RING, ANY, 8, "cut", "", List.of(), timings, List.of(), runs(8, 1));
        assertThat(report(row).findings().get(0)).contains("a textbook one in 1 (ring:8 aas); the speed-up is 0.50");
        assertThat(verdict(Claim.TIME_FOLLOWS_STEPS, row))
                .contains("long messages only", "100% at 4 flits, 2% at 100 flits");
    }

    @Test
    void aUsersTextStaysText() {
        Map<String, String> texts = report(
                        row(RING.with(Key.LABEL, "=<b>|\\x_%"), ANY, 8, runs(8, 1)), row(RING, ANY, 8, runs(8, 1)))
                .texts();
        assertThat(texts.get("README.md")).contains("| =\\<b\\>\\|\\\\x\\_% |");
        assertThat(texts.get("steps.tex"))
                .contains("=\\textless{}b\\textgreater{}\\textbar{}\\textbackslash{}x\\_\\% &");
        assertThat(texts.get("steps.csv")).contains(",'=<b>");
    }

    private static String verdict(Claim claim, Row... rows) {
        return Claims.verdicts(List.of(results(List.of(claim), rows))).get(0);
    }

    private static Report report(Row... rows) {
        return new Report(results(List.of(), rows));
    }

    private static Results results(List<Claim> claims, Row... rows) {
        List<Integer> flits = rows[0].timings().stream().map(Timing::flits).toList();
        return new Results(
                new Header(new Outline("mine", "Mine", "", claims, flits, 0), false, "1", List.of("here")),
                List.of(rows));
    }

    private static Row row(Options options, Identity identity, int bound, List<Run> runs) {
        return new Row(options, identity, bound, "cut", "", List.of(), List.of(), List.of(), runs);
    }

    private static List<Run> runs(int steps, double seconds) {
        return IntStream.rangeClosed(1, 10)
                .mapToObj(seed -> run(seed, steps, seconds))
                .toList();
    }

    private static Run run(int seed, int steps, double seconds) {
        return new Run(seed, steps, 1, 100, 1, 1, 1, List.of(new Point(seconds, steps)), "");
    }
}
