package dev.lockstep.search.tree.construction;

import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Model.Duplex;
import dev.lockstep.search.kernel.Construction;
import dev.lockstep.search.kernel.PartialSchedule;
import dev.lockstep.search.kernel.SearchSpace;
import dev.lockstep.search.tree.TreeDemands;
import java.util.Optional;
import java.util.SplittableRandom;

/**
 * An allreduce on a {@link HamiltonianCycle}. Each piece sets out from two neighbours in opposite directions. Its two
 * sums cross on the far side, where two terminals swap them, and go on as copies. No step is lost between the halves.
 */
record TwoWayRingConstruction() implements Construction {
    @Override
    public Optional<PartialSchedule> build(SearchSpace space, int toBeat, SplittableRandom random, Effort effort) {
        int[] members = AllreduceBuilder.members(space);
        int pieces = TreeDemands.in(space).pieces();
        if (members.length < 3 || pieces % members.length != 0) {
            return Optional.empty();
        }
        Model model = space.instance().model();
        int latency = space.timing().latency(1);
        int turns = model.duplex() == Duplex.FULL && model.ports() > 1 ? 1 : 2;
        int busy = turns * pieces / members.length;
        int period = Math.max(busy, latency);
        if ((members.length - 2) * period + busy - 1 + latency >= toBeat) {
            return Optional.empty();
        }
        return new HamiltonianCycle(space.network(), members, random)
                .find(effort.split(effort.left() / 2))
                .map(cycle -> circulate(space, cycle, turns, period));
    }

    /** The two directions of a piece take so many turns, 1 or 2, and each makes a hop in every period. */
    private static PartialSchedule circulate(SearchSpace space, int[] cycle, int turns, int period) {
        int size = cycle.length;
        AllreduceBuilder builder = new AllreduceBuilder(space, piece -> cycle[piece % size]);
        for (int piece = 0; piece < TreeDemands.in(space).pieces(); piece++) {
            for (int direction : new int[] {1, -1}) {
                int sums = direction > 0 ? (size - 1) / 2 : size / 2;
                // In this order, the root has the whole sum when it sends in direction -1.
                boolean second = (direction > 0) == (size % 2 == 0);
                int first = turns * (piece / size) + (second ? turns - 1 : 0);
                for (int hop = 0; hop < size - 1; hop++) {
                    int from = cycle[Math.floorMod(piece + direction * (hop - sums), size)];
                    int to = cycle[Math.floorMod(piece + direction * (hop + 1 - sums), size)];
                    if (hop < sums) {
                        builder.sum(piece, from, to, first + hop * period);
                    } else {
                        builder.copy(piece, from, to, first + hop * period);
                    }
                }
            }
        }
        return builder.finish();
    }
}
