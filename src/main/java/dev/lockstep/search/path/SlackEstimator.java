package dev.lockstep.search.path;

import static dev.lockstep.search.kernel.Tuning.TUNING;

import dev.lockstep.schedule.Effort;
import dev.lockstep.search.kernel.PartialSchedule;
import dev.lockstep.search.kernel.SearchSpace;
import dev.lockstep.search.kernel.SearchState;
import dev.lockstep.search.kernel.Tuning;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Reads from a stalled search's tolls whether detours would help. If longer paths would spare the demands much toll, the
 * allowed ones crowd on scarce channels. Where all channels are equally scarce, a detour only costs more.
 */
final class SlackEstimator {
    private SlackEstimator() {}

    /** The least slack that leaves no worthwhile saving, and never less than the schedule has. */
    static int estimate(PartialSchedule schedule, SplittableRandom random, Effort effort) {
        SearchSpace space = schedule.space();
        Tuning.Detours tuning = TUNING.detours();
        int slack = space.rule().slack();
        int widest = space.widestRule().slack();
        // The only other path in a ring is the long way round.
        boolean small = (long) widest * space.network().channels() <= tuning.maxWidestEdges();
        int[] slacks = IntStream.concat(
                        tuning.extraSlacks().stream().mapToInt(extra -> slack + extra),
                        small ? IntStream.of(widest) : IntStream.empty())
                .filter(wider -> wider <= widest)
                .distinct()
                .toArray();
        if (slacks.length < 2 || schedule.penalties().meanWeight() < tuning.minMeanWeight()) {
            return slack;
        }
        List<PathGraph> graphs = Arrays.stream(slacks)
                .mapToObj(wider -> new PathGraph(space.rule().withSlack(wider)))
                .toList();
        PathDemands demands = PathDemands.in(space);
        long[] paid = new long[slacks.length];
        for (int i = Math.min(tuning.samples(), demands.count()); i > 0 && !effort.exhausted(); i--) {
            int demand = random.nextInt(demands.count());
            for (int g = 0; g < slacks.length; g++) {
                graphs.get(g).select(demands.sender(demand), demands.receiver(demand));
                paid[g] += minToll(graphs.get(g), schedule);
                effort.spend(20L * graphs.get(g).edges());
            }
        }
        int enough = 0;
        while (paid[enough]
                > paid[slacks.length - 1]
                        * (1 + tuning.minSavedSteps() * space.timing().transferLength() / schedule.steps())) {
            enough++;
        }
        return slacks[enough];
    }

    private static int minToll(PathGraph graph, PartialSchedule schedule) {
        int[] min = new int[graph.states()];
        int state = PathGraph.SOURCE;
        do {
            state = graph.nextState(state);
            min[state] = SearchState.IMPOSSIBLE;
            for (int edge = graph.lastEdgeInto(state); edge != PathGraph.NO_EDGE; edge = graph.earlier(edge)) {
                int toll = schedule.penalties().toll(schedule.space().quotient().resource(graph.channel(edge)));
                min[state] = Math.min(min[state], min[graph.tail(edge)] + toll);
            }
        } while (state != PathGraph.SINK);
        return min[PathGraph.SINK];
    }
}
