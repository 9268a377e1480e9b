package dev.lockstep.search.kernel;

import dev.lockstep.schedule.Effort;
import java.util.BitSet;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Takes the detours out of a complete schedule where that costs no step. */
public final class DetourRemover {
    private DetourRemover() {}

    /** Searches for a schedule with no detour at all and, failing that, shortens each route that free cells allow. */
    public static PartialSchedule straighten(PartialSchedule complete, SplittableRandom random, Effort effort) {
        SearchSpace space = complete.space();
        BitSet detours = new BitSet();
        complete.routes().forEach(route -> {
            if (space.detour(route) > 0) {
                detours.set(route.demand());
            }
        });
        if (detours.isEmpty()) {
            return complete;
        }
        PartialSchedule straight = EjectionSearch.improve(
                complete.edited(route -> !detours.get(route.demand())).in(space.withoutDetours()),
                complete.baseSteps(),
                random,
                effort.split(effort.left() / 2));
        return straight.isComplete() ? straight : shortenSingly(complete, detours, random, effort);
    }

    /** With every route pinned and no tolls, the cheapest move is the shortest over free cells. */
    private static PartialSchedule shortenSingly(
            PartialSchedule complete, BitSet detours, SplittableRandom random, Effort effort) {
        SearchSpace space = complete.space();
        BitSet all = new BitSet();
        all.set(0, space.demands().count());
        SearchState state = new SearchState(complete.withPenalties(Penalties.pinning(all)));
        PathFinder pathFinder = space.demands().pathFinder(state, random);
        Move old = new Move();
        for (int demand = detours.nextSetBit(0);
                demand >= 0 && !effort.exhausted();
                demand = detours.nextSetBit(demand + 1)) {
            old.clear();
            if (state.routes().read(demand, old.add(demand, 0))) {
                state.lift(demand);
                Move move = pathFinder.find(demand, effort);
                boolean shorter =
                        move != null && state.evictedWeight(move) == 0 && hops(move, space) < hops(old, space);
                state.apply(move != null && shorter ? move : old);
            }
        }
        PartialSchedule shortened = state.result(0);
        return shortened.isComplete() ? shortened.withPenalties(Penalties.NONE) : complete;
    }

    private static int hops(Move move, SearchSpace space) {
        return IntStream.range(0, move.size())
                .map(i -> move.route(i).hops(space.network()))
                .sum();
    }
}
