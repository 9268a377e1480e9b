package dev.lockstep.search.route;

import dev.lockstep.schedule.Effort;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * The local search. It finds an unplaced demand's cheapest route on the {@link Board} and evicts whoever is in the way,
 * but seldom if they weigh more than it does. Each try adds to the demand's weight, so a demand that is hard to place
 * gets its way in the end, and the others move round it. A move allocates nothing.
 */
final class EjectionSearch {
    /** One move in so many may return a demand to the place that it has just lost. */
    private static final int RETURN_ODDS = 2;
    /** The excess of evicted weight, as a share of a demand's own, at which its move is made one time in e. */
    private static final double TEMPERATURE = 0.2;
    /** So many moves in a row without a route mean that the genes leave some demand none. */
    private static final int MAX_FAILURES = 32;

    private final Routes routes;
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
        this.routes = routes;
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
        return failures >= MAX_FAILURES;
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
        double excess = board.weightInTheWay(router.route()) / Math.max(1.0, routes.weight(demand)) - 1;
        board.addWeight(demand);
        if (!routes.genes().restless() && excess > 0 && random.nextDouble() > Math.exp(-excess / TEMPERATURE)) {
            board.addToPool(demand);
            return;
        }
        board.place(demand, router.route());
        lastPlace[demand] = router.place(router.route());
        fewest = Math.min(fewest, unplaced());
    }
}
