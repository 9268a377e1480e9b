package dev.lockstep.experiment.table;

import dev.lockstep.experiment.run.RunResult;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A rank test of two methods on one case. A run is better if it is shorter or, where both are at the bound, if it got there sooner.
 *
 * @param chance that a run of the first is better than one of the second
 * @param p of the two-sided Mann-Whitney test, corrected for all the cases that both methods ran
 * @param enoughSeeds whether any outcome of so many runs could be significant
 */
record MethodRankTest(CaseResult first, CaseResult second, double chance, double p, boolean enoughSeeds) {
    static final String TOO_FEW_SEEDS = "too few seeds";

    /** The tests of two methods, on the cases of two lists of equal length. */
    static List<MethodRankTest> of(List<CaseResult> firsts, List<CaseResult> seconds) {
        double[] p = new double[firsts.size()];
        Arrays.setAll(p, i -> Statistics.mannWhitney(scores(firsts.get(i)), scores(seconds.get(i))));
        double[] corrected = Statistics.holm(p);
        double[] least = Statistics.holm(IntStream.range(0, p.length)
                .mapToDouble(i -> Statistics.leastP(
                        firsts.get(i).runs().size(), seconds.get(i).runs().size()))
                .toArray());
        List<MethodRankTest> rankTests = new ArrayList<>();
        for (int i = 0; i < p.length; i++) {
            double chance = Statistics.chanceBelow(scores(firsts.get(i)), scores(seconds.get(i)));
            rankTests.add(new MethodRankTest(
                    firsts.get(i), seconds.get(i), chance, corrected[i], least[i] < Statistics.LEVEL));
        }
        return rankTests;
    }

    boolean won() {
        return p < Statistics.LEVEL && chance > 0.5;
    }

    boolean lost() {
        return p < Statistics.LEVEL && chance < 0.5;
    }

    String verdict() {
        if (!enoughSeeds) {
            return TOO_FEW_SEEDS;
        }
        if (won()) {
            return "better";
        }
        return lost() ? "worse" : "no clear difference";
    }

    /** Lower is better. Time is mapped to a value below 1, so that it orders runs at the bound and never outweighs a step. */
    private static double[] scores(CaseResult row) {
        return row.runs().stream()
                .mapToDouble(run -> run.time() + (run.time() == row.bound() ? timePenalty(run) : 0))
                .toArray();
    }

    private static double timePenalty(RunResult run) {
        return run.secondsToBest() / (1 + run.secondsToBest());
    }
}
