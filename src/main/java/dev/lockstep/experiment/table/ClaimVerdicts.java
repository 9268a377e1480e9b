package dev.lockstep.experiment.table;

import dev.lockstep.experiment.plan.PublishedClaim;
import dev.lockstep.experiment.table.RoutingSection.RoutingPair;
import dev.lockstep.input.Plural;
import dev.lockstep.schedule.Model.Routing;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Tests stated claims against the rows of the experiments that name them. */
final class ClaimVerdicts {
    /** How far the simulated time may be from the formula's. */
    private static final double TOLERANCE = 0.05;

    private static final String UNTESTED = "not tested, for want of rows that bear on it.";

    private ClaimVerdicts() {}

    static List<String> verdicts(List<ExperimentResults> all) {
        List<String> verdicts = new ArrayList<>();
        for (PublishedClaim claim : PublishedClaim.values()) {
            List<ExperimentResults> named = all.stream()
                    .filter(results -> results.header().metadata().claims().contains(claim))
                    .toList();
            if (!named.isEmpty()) {
                verdicts.add(claim + ": " + verdict(claim, named));
            }
        }
        return verdicts;
    }

    private static String verdict(PublishedClaim claim, List<ExperimentResults> named) {
        List<CaseResult> rows =
                named.stream().flatMap(results -> results.rows().stream()).toList();
        return switch (claim) {
            case BOUND_MOSTLY_MET -> boundMostlyMet(rows);
            case DETOURS_HELP ->
                detoursHelp(named.stream()
                        .flatMap(results -> new RoutingSection(results).pairs().stream())
                        .toList());
            case TIME_FOLLOWS_STEPS -> timeFollowsSteps(rows);
        };
    }

    private static String boundMostlyMet(List<CaseResult> rows) {
        List<CaseResult> minimal = rows.stream()
                .filter(row -> row.identity().model().routing() == Routing.MINIMAL)
                .toList();
        long met = minimal.stream().filter(CaseResult::optimal).count();
        return minimal.isEmpty()
                ? UNTESTED
                : held(2 * met > minimal.size()) + "The bound is met in " + met + " of "
                        + Plural.count(minimal.size(), "row") + ".";
    }

    private static String detoursHelp(List<RoutingPair> pairs) {
        return pairs.isEmpty()
                ? UNTESTED
                : held(pairs.stream().anyMatch(RoutingPair::proven)) + RoutingSection.summary(pairs);
    }

    private static String timeFollowsSteps(List<CaseResult> rows) {
        TreeMap<Integer, Double> errors = rows.stream()
                .flatMap(row -> row.timings().stream())
                .filter(timing -> timing.formula() > 0)
                .collect(Collectors.toMap(
                        SimulatedCycles::flits,
                        timing -> Math.abs((double) timing.evolved() / timing.formula() - 1),
                        Math::max,
                        TreeMap::new));
        if (errors.isEmpty()) {
            return UNTESTED;
        }
        boolean always = errors.values().stream().allMatch(error -> error <= TOLERANCE);
        boolean forLong = errors.lastEntry().getValue() <= TOLERANCE;
        return (forLong && !always ? "holds for long messages only. " : held(always))
                + "Where " + ReportText.percent(TOLERANCE)
                + " is allowed, the simulated time is off the formula by up to "
                + errors.entrySet().stream()
                        .map(error ->
                                ReportText.percent(error.getValue()) + " at " + Plural.count(error.getKey(), "flit"))
                        .collect(Collectors.joining(", "))
                + ".";
    }

    private static String held(boolean holds) {
        return holds ? "holds. " : "not confirmed. ";
    }
}
