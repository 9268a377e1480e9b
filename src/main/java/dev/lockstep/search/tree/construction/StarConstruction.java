package dev.lockstep.search.tree.construction;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Model.Duplex;
import dev.lockstep.search.kernel.Construction;
import dev.lockstep.search.kernel.PartialSchedule;
import dev.lockstep.search.kernel.SearchSpace;
import dev.lockstep.search.tree.TreeDemands;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import java.util.SplittableRandom;

/**
 * An allreduce through a hub, a terminal that is the only neighbour of all others. The hub adds up one piece after
 * another, and copies each out while the next comes in.
 */
record StarConstruction() implements Construction {
    @Override
    public Optional<PartialSchedule> build(SearchSpace space, int toBeat, SplittableRandom random, Effort effort) {
        Network network = space.network();
        int[] members = AllreduceBuilder.members(space);
        int hub = Arrays.stream(members)
                .boxed()
                .max(Comparator.comparingInt(network::outDegree))
                .orElse(0);
        int[] leaves = Arrays.stream(members).filter(member -> member != hub).toArray();
        boolean suits = leaves.length > 1
                && Arrays.stream(leaves)
                        .allMatch(leaf -> network.outDegree(leaf) == 1
                                && network.lanes(leaf, hub) > 0
                                && network.lanes(hub, leaf) > 0);
        return suits ? Optional.of(pipeline(space, hub, leaves)) : Optional.empty();
    }

    private static PartialSchedule pipeline(SearchSpace space, int hub, int[] leaves) {
        Model model = space.instance().model();
        int latency = space.timing().latency(1);
        int[] lastSums = new int[TreeDemands.in(space).pieces()];
        int[] othersIn = new int[lastSums.length];
        AllreduceBuilder builder = new AllreduceBuilder(space, piece -> hub);
        for (int piece = 0, step = 0; piece < lastSums.length; piece++) {
            for (int leaf : leaves) {
                othersIn[piece] = step + latency;
                step = builder.sum(piece, leaf, hub, step);
            }
            lastSums[piece] = step;
        }
        // Under full duplex the copies begin with a swap with the last leaf. Under half, they keep clear of the sums.
        int first = model.duplex() == Duplex.FULL ? leaves.length - 1 : leaves.length / 2;
        for (int piece = 0, step = 0; piece < lastSums.length; piece++) {
            for (int i = 0; i < leaves.length; i++) {
                int index = (first + i) % leaves.length;
                int ready = index == leaves.length - 1
                        ? Math.max(othersIn[piece], lastSums[piece])
                        : lastSums[piece] + latency;
                step = builder.copy(piece, hub, leaves[index], Math.max(step, ready));
            }
        }
        return builder.finish();
    }
}
