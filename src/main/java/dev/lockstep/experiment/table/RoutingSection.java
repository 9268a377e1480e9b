package dev.lockstep.experiment.table;

import dev.lockstep.experiment.plan.CaseKey;
import dev.lockstep.input.Plural;
import dev.lockstep.schedule.Model.Routing;
import java.util.ArrayList;
import java.util.List;

/** Minimal against non-minimal routing, for the cases that were run with both. */
record RoutingSection(ExperimentResults results) implements ReportSection {
    private static final String CAPTION = "Each bound holds for its own routing rule. A saving is proven where the"
            + " schedule with detours is below the bound for shortest paths.";

    /** One case under both rules. */
    record RoutingPair(CaseResult minimal, CaseResult any) {
        long saved() {
            return minimal.time() - any.time();
        }

        boolean proven() {
            return any.time() < minimal.bound();
        }
    }

    List<RoutingPair> pairs() {
        List<RoutingPair> pairs = new ArrayList<>();
        for (List<CaseResult> rows : SizeSeries.grouped(
                        results.solved(), row -> row.options().without(CaseKey.ROUTING))
                .values()) {
            List<Routing> rules =
                    rows.stream().map(row -> row.identity().model().routing()).toList();
            if (rules.contains(Routing.MINIMAL) && rules.contains(Routing.ANY)) {
                pairs.add(new RoutingPair(
                        rows.get(rules.indexOf(Routing.MINIMAL)), rows.get(rules.indexOf(Routing.ANY))));
            }
        }
        return pairs;
    }

    @Override
    public Table<RoutingPair> table() {
        return new Table<>("routing", "Minimal against non-minimal routing", CAPTION, pairs())
                .keys(
                        results.keys().stream()
                                .filter(key -> key != CaseKey.ROUTING)
                                .toList(),
                        RoutingPair::any)
                .column("minimal bound", pair -> pair.any.figure(pair.minimal.bound()))
                .column("minimal " + results.measure(), pair -> pair.any.figure(pair.minimal.time()))
                .column("any bound", pair -> pair.any.figure(pair.any.bound()))
                .column("any " + results.measure(), pair -> pair.any.figure(pair.any.time()))
                .column("saved", pair -> pair.any.figure(pair.saved()))
                .column("proven", pair -> pair.proven() ? "yes" : "no");
    }

    @Override
    public List<String> findings() {
        return List.of(summary(pairs()));
    }

    static String summary(List<RoutingPair> pairs) {
        return "Detours saved "
                + (pairs.stream().anyMatch(pair -> pair.any.identity().model().isTimed()) ? "time" : "steps") + " in "
                + pairs.stream().filter(pair -> pair.saved() > 0).count() + " of "
                + Plural.count(pairs.size(), "case") + ", provably so in "
                + pairs.stream().filter(RoutingPair::proven).count() + ".";
    }
}
