package dev.lockstep.workflow.compare.rival;

import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Problem;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The rivals of a timed problem.
 *
 * <p>In bytes, a rival's schedule breaks no rule but those of channels and ports, with one exception. A library keeps a partial
 * sum that it only relays, or that comes before its own has left, in a buffer apart. A schedule has one value of a block
 * at each terminal, so the validator finds wrong sums in such a rival.
 *
 * @param timed in a fixed order, without those that need a path which the network lacks or that the model forbids
 * @param tooLarge the names of those that the effort did not allow to be timed at all
 * @param cutShort the names of those that were timed, but not tuned to the end
 */
public record Rivals(List<Rival> timed, List<String> tooLarge, List<String> cutShort) {
    public Rivals {
        timed = List.copyOf(timed);
        tooLarge = List.copyOf(tooLarge);
        cutShort = List.copyOf(cutShort);
    }

    /** Tunes and times the rivals of a solvable problem in bytes. The result depends on the effort, and on nothing random. */
    public static Rivals of(Problem problem, Effort effort) {
        if (problem.collective().isCombined()) {
            return new CombinedRivals(problem, effort).run();
        }
        List<Rival> timed = new ArrayList<>();
        List<String> tooLarge = new ArrayList<>();
        List<String> cutShort = new ArrayList<>();
        tune(problem, effort).forEach((name, search) -> {
            PlanRun best = search.best();
            if (best != null) {
                timed.add(new Rival(name, best.schedule(), best.time()));
            }
            if (search.isCutShort()) {
                (best == null ? tooLarge : cutShort).add(name);
            }
        });
        return new Rivals(timed, tooLarge, cutShort);
    }

    /** By name, the search for the best form of each algorithm of a single collective. */
    static Map<String, ChunkingSearch> tune(Problem problem, Effort effort) {
        Map<String, List<Variant>> algorithms = new RivalCatalogue(problem, effort).algorithms();
        Map<String, ChunkingSearch> searches = new LinkedHashMap<>();
        algorithms.forEach((name, variants) -> searches.put(name, new ChunkingSearch(variants)));

        // What one algorithm leaves goes to the next, and a second pass spends the rest on those that were cut short.
        for (int pass = 0; pass < 2; pass++) {
            List<ChunkingSearch> open = searches.values().stream()
                    .filter(ChunkingSearch::isCutShort)
                    .toList();
            for (int i = 0; i < open.size(); i++) {
                Effort share = effort.split(effort.left() / (open.size() - i));
                open.get(i).run(share);
                effort.spend(-share.left());
            }
        }
        return searches;
    }
}
