package dev.lockstep.search.route;

import dev.lockstep.schedule.Effort;
import java.util.SplittableRandom;

/** In a repair the kept routes are pinned, and only those that stand in the way of a stuck demand are set free. */
final class Pins {
    /** Routes that may move anyway count this much against a pinned one, since moving them has not helped. */
    private static final int LOOSE_WEIGHT = 4;

    private Pins() {}

    /** Unpins, in place, whatever an unplaced demand would have to evict on its least crowded route. */
    static void loosen(Routes routes, int steps, SplittableRandom random, Effort effort) {
        Routes level = routes.copy();
        level.forgetTolls();
        for (int demand = 0; demand < routes.demands(); demand++) {
            level.setWeight(demand, routes.weight(demand) == Routes.PINNED ? 1 : LOOSE_WEIGHT);
        }
        Board board = new Board(level, steps);
        Router router = new Router(routes.genes(), board.cells(), new int[0], random);
        for (int demand : routes.unplaced(random.nextInt())) {
            if (router.find(demand, Router.ANYWHERE, effort)) {
                board.place(demand, router.route());
            }
        }
        while (board.pooled() > 0) {
            int evicted = board.takeFromPool(0);
            routes.setWeight(evicted, Math.max(1, routes.weight(evicted)));
        }
    }
}
