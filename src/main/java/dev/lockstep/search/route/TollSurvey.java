package dev.lockstep.search.route;

import dev.lockstep.schedule.Effort;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * Reads from a stalled search's tolls whether detours would help. If longer paths would spare the demands much toll, the
 * allowed ones crowd on scarce channels; where all channels are equally scarce, a detour only ever costs more.
 */
final class TollSurvey {
    private static final int[] MORE_SLACK = {0, 1, 2, 4};
    private static final int MAX_SAMPLES = 128;
    /** The saving, in steps, from which more slack is worth its slower moves. */
    private static final double WORTHWHILE = 0.25;
    /** Tolls say little until the demands have been tried this often on average. */
    private static final int MATURE_WEIGHT = 4;

    private TollSurvey() {}

    /** The least slack that leaves no worthwhile saving, and never less than the routes have. */
    static int advise(Routes routes, int steps, SplittableRandom random, Effort effort) {
        Genes genes = routes.genes();
        PathGraph[] graphs = Arrays.stream(MORE_SLACK)
                .map(more -> genes.slack() + more)
                .filter(slack -> slack <= Detours.mostSlack(genes))
                .mapToObj(slack -> new PathGraph(genes.withSlack(slack)))
                .toArray(PathGraph[]::new);
        if (graphs.length < 2 || routes.totalWeight() < (long) MATURE_WEIGHT * routes.demands()) {
            return genes.slack();
        }
        long[] paid = new long[graphs.length];
        for (int i = Math.min(MAX_SAMPLES, routes.demands()); i > 0 && !effort.exhausted(); i--) {
            int demand = random.nextInt(routes.demands());
            for (int g = 0; g < graphs.length; g++) {
                graphs[g].select(
                        genes.quotient().sender(demand, 0), genes.quotient().receiver(demand, 0));
                paid[g] += leastToll(graphs[g], routes);
                effort.spend(20L * graphs[g].edges());
            }
        }
        int enough = 0;
        while (paid[enough] > paid[graphs.length - 1] * (1 + WORTHWHILE / steps)) {
            enough++;
        }
        return genes.slack() + MORE_SLACK[enough];
    }

    private static int leastToll(PathGraph graph, Routes routes) {
        int[] least = new int[graph.states()];
        int state = PathGraph.SOURCE;
        do {
            state = graph.after(state);
            least[state] = Rows.IMPOSSIBLE;
            for (int edge = graph.lastEdgeInto(state); edge != PathGraph.NO_EDGE; edge = graph.earlier(edge)) {
                int toll = routes.toll(routes.genes().quotient().resource(graph.channel(edge)));
                least[state] = Math.min(least[state], least[graph.tail(edge)] + toll);
            }
        } while (state != PathGraph.SINK);
        return least[PathGraph.SINK];
    }
}
