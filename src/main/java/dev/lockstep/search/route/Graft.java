package dev.lockstep.search.route;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * The crossover: a child gets a whole step of the mate, with its paths, and loses whatever is in the way.
 *
 * <p>The step is one in which the mate has placed a demand that the child lacks. Wormhole steps are interchangeable, so
 * it replaces the child's step that has most demands in common with it. Other steps keep their time.
 */
final class Graft {
    private final Routes child;
    private final Routes mate;
    private final Instance instance;
    private final Route route = new Route();

    /** The two have the same quotient and rule, and the child at least the mate's slack. */
    Graft(Routes child, Routes mate) {
        this.child = child;
        this.mate = mate;
        instance = child.genes().instance();
    }

    void graftStep(int steps, SplittableRandom random) {
        int[] wanted = IntStream.range(0, mate.demands())
                .filter(demand -> mate.placed(demand) && !child.placed(demand))
                .toArray();
        int donor = wanted.length == 0 ? random.nextInt(steps) : end(mate, wanted[random.nextInt(wanted.length)]);
        int[] grafted = IntStream.range(0, mate.demands())
                .filter(demand -> end(mate, demand) == donor)
                .toArray();
        int shift = instance.wormhole() ? closestStep(grafted, steps, random) - donor : 0;
        if (donor + shift >= steps) {
            return;
        }
        Board board = new Board(child, steps);
        for (int demand : grafted) {
            board.lift(demand);
            mate.read(demand, route);
            for (int i = 0; i < route.size(); i++) {
                route.set(i, route.element(i), route.step(i) + shift);
            }
            board.place(demand, route);
        }
    }

    private int closestStep(int[] demands, int steps, SplittableRandom random) {
        int[] missing = new int[steps];
        Arrays.stream(demands).filter(child::placed).forEach(demand -> missing[end(child, demand)]--);
        return Rows.cheapest(missing, random.nextInt(steps));
    }

    private int end(Routes routes, int demand) {
        return routes.read(demand, route) ? route.end(instance) : -1;
    }
}
