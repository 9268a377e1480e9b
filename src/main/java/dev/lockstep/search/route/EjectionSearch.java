package dev.lockstep.search.route;

import dev.lockstep.schedule.Effort;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * The local search. It gives an unplaced demand its cheapest route, where a cell costs the weight of its holder, and
 * evicts whoever is in the way. Each placement adds to the demand's weight, so demands that are hard to place come to
 * stay and the others move round them. A move allocates nothing.
 */
final class EjectionSearch {
    /** One move in so many may return a demand to the place that it has just lost. */
    private static final int RETURN_ODDS = 16;
    /** So many moves in a row without a route mean that the genes leave some demand none. */
    private static final int MOST_FAILURES = 32;

    private final Board board;
    private final Router router;
    private final SplittableRandom random;
    private final int[] lastPlace;
    /** The demands that were unplaced at the start. They go first, in this order. */
    private final int[] waiting;

    private int started;
    private int failures;
    private int fewest;

    /** Works on the routes in place. */
    EjectionSearch(Routes routes, int steps, int[] mostHops, SplittableRandom random) {
        this.random = random;
        board = new Board(routes, steps);
        router = new Router(routes.genes(), board.cells(), mostHops, random);
        waiting = routes.unplaced(random.nextInt());
        fewest = waiting.length;
        lastPlace = new int[routes.demands()];
        Arrays.fill(lastPlace, Router.ANYWHERE);
    }

    Board board() {
        return board;
    }

    int unplaced() {
        return waiting.length - started + board.pooled();
    }

    /** The fewest demands that were ever unplaced. */
    int fewest() {
        return fewest;
    }

    boolean hopeless() {
        return failures >= MOST_FAILURES;
    }

    /** Moves until all is placed or the effort is spent. */
    void run(Effort effort) {
        while (unplaced() > 0 && !hopeless() && !effort.exhausted()) {
            move(effort);
        }
    }

    void move(Effort effort) {
        int demand = started < waiting.length ? waiting[started++] : board.takeFromPool(random.nextInt(board.pooled()));
        if (!router.find(demand, random.nextInt(RETURN_ODDS) == 0 ? Router.ANYWHERE : lastPlace[demand], effort)) {
            board.addToPool(demand);
            failures++;
            return;
        }
        failures = 0;
        board.addWeight(demand);
        board.place(demand, router.route());
        lastPlace[demand] = router.place(router.route());
        fewest = Math.min(fewest, unplaced());
    }
}
