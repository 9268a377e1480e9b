package dev.lockstep.search.tree;

import dev.lockstep.search.kernel.PartialSchedule;
import dev.lockstep.search.kernel.RouteTable;
import dev.lockstep.search.kernel.SearchState;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Takes the useless copies out of an allreduce. A root that has no part of its own and gets a single sum adds nothing up:
 * the sender had the whole sum already, and need not be sent it again. That sender becomes the root.
 */
public final class RedundantCopyPruner {
    private RedundantCopyPruner() {}

    public static PartialSchedule prune(PartialSchedule complete) {
        TreeDemands trees = TreeDemands.in(complete.space());
        if (!trees.hasTwins()) {
            return complete;
        }
        int[] sums = new int[trees.pieces()];
        int[] senders = new int[trees.pieces()];
        complete.routes().forEach(route -> {
            int tree = trees.tree(route.demand());
            if (trees.isBackward(tree) && trees.isRoot(trees.parent(route))) {
                sums[trees.piece(tree)]++;
                senders[trees.piece(tree)] = trees.terminal(route.demand());
            }
        });
        IntPredicate moves = piece -> sums[piece] == 1
                && !trees.block(piece).receivers().isEmpty()
                && !trees.mustReach(piece, true, trees.root(piece));
        if (IntStream.range(0, sums.length).noneMatch(moves)) {
            return complete;
        }
        TreeDemands rerooted = trees.withRoots(piece -> moves.test(piece) ? senders[piece] : trees.root(piece));
        RouteTable routes = complete.routes().edited(route -> {
            int tree = trees.tree(route.demand());
            if (trees.isBackward(tree) && rerooted.isRoot(route.demand())) {
                route.setDemand(trees.demand(trees.twin(tree), trees.root(tree)));
            }
            return !rerooted.isRoot(route.demand());
        });
        PartialSchedule unchecked = PartialSchedule.unchecked(
                complete.space().withDemands(rerooted), routes, complete.penalties(), complete.baseSteps());
        PartialSchedule pruned = new SearchState(unchecked).result(0);
        return pruned.isComplete() ? prune(pruned) : complete;
    }
}
