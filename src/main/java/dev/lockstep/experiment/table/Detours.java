package dev.lockstep.experiment.table;

import dev.lockstep.experiment.plan.Key;
import dev.lockstep.input.Plural;
import dev.lockstep.schedule.Model.Routing;
import java.util.ArrayList;
import java.util.List;

/** Minimal against non-minimal routing, for the cases that were run with both. */
record Detours(Results results) implements Topic {
    private static final String CAPTION = "Each bound holds for its own routing rule. A saving is proven where the"
            + " schedule with detours is below the bound for shortest paths.";

    /** One case under both rules. */
    record Twins(Row minimal, Row any) {
        int saved() {
            return minimal.steps() - any.steps();
        }

        boolean proven() {
            return any.steps() < minimal.bound();
        }
    }

    List<Twins> twins() {
        List<Twins> twins = new ArrayList<>();
        for (List<Row> rows : Series.grouped(
                        results.solved(), row -> row.options().without(Key.ROUTING))
                .values()) {
            List<Routing> rules =
                    rows.stream().map(row -> row.identity().model().routing()).toList();
            if (rules.contains(Routing.MINIMAL) && rules.contains(Routing.ANY)) {
                twins.add(new Twins(rows.get(rules.indexOf(Routing.MINIMAL)), rows.get(rules.indexOf(Routing.ANY))));
            }
        }
        return twins;
    }

    @Override
    public Table<Twins> table() {
        return new Table<>("routing", "Minimal against non-minimal routing", CAPTION, twins())
                .keys(results.keys().stream().filter(key -> key != Key.ROUTING).toList(), Twins::any)
                .column("minimal bound", pair -> pair.minimal.bound())
                .column("minimal steps", pair -> pair.minimal.steps())
                .column("any bound", pair -> pair.any.bound())
                .column("any steps", pair -> pair.any.steps())
                .column("saved", Twins::saved)
                .column("proven", pair -> pair.proven() ? "yes" : "no");
    }

    @Override
    public List<String> findings() {
        return List.of(tally(twins()));
    }

    static String tally(List<Twins> twins) {
        return "Detours saved steps in "
                + twins.stream().filter(pair -> pair.saved() > 0).count() + " of "
                + Plural.count(twins.size(), "case") + ", provably so in "
                + twins.stream().filter(Twins::proven).count() + ".";
    }
}
