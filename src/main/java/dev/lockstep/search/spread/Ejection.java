package dev.lockstep.search.spread;

import dev.lockstep.schedule.Effort;
import java.util.SplittableRandom;

/**
 * The local search. It takes a demand that has no place, gives it its cheapest route, evicts whatever is in the way
 * and adds to its weight, so that demands which are hard to place come to stay.
 */
final class Ejection {
    private Ejection() {}

    /** Searches until the board is complete or the effort is spent. */
    static SpreadDraft run(Board board, SplittableRandom random, Effort effort) {
        Router router = new Router(board, random);
        int fewest = Integer.MAX_VALUE;
        while (board.unplaced() > 0 && !effort.exhausted()) {
            int demand = board.pickUnplaced(random);
            board.strengthen(demand);
            effort.spend(router.place(demand));
            fewest = Math.min(fewest, board.unplaced());
        }
        effort.spend(board.overhead());
        return board.draft(fewest);
    }
}
