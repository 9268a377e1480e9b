package dev.lockstep.search.route;

import java.util.Arrays;
import java.util.Comparator;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Operators on whole steps. Each changes routes in place. */
final class Steps {
    private static final int DROPPED = -1;

    private Steps() {}

    /** Drops the emptiest steps, with the routes that use them, and closes the gaps. Pinned routes keep their steps, so with them the last steps go. */
    static void cut(Routes routes, int steps, int kept, SplittableRandom random) {
        double[] blurred = Arrays.stream(loads(routes, steps))
                .mapToDouble(load -> load * (1 + random.nextDouble() / 4))
                .toArray();
        boolean pinned = routes.anyPinned();
        int[] moved = new int[steps];
        IntStream.range(0, steps)
                .boxed()
                .sorted(Comparator.comparingDouble(step -> pinned ? -step : blurred[step]))
                .limit(steps - kept)
                .forEach(step -> moved[step] = DROPPED);
        renumber(routes, moved);
    }

    /** Drops the empty steps, and returns how many are left. */
    static int compact(Routes routes, int steps) {
        int[] moved = Arrays.stream(loads(routes, steps))
                .map(load -> load == 0 ? DROPPED : 0)
                .toArray();
        return Arrays.stream(moved).anyMatch(step -> step == DROPPED) ? renumber(routes, moved) : steps;
    }

    /** Takes away the routes that end in a step and are longer than so many hops. */
    static void clear(Routes routes, int step, int mostHops) {
        Instance instance = routes.genes().instance();
        Route route = new Route();
        for (int demand = 0; demand < routes.demands(); demand++) {
            if (routes.read(demand, route) && route.end(instance) == step && route.hops(instance) > mostHops) {
                routes.clear(demand);
            }
        }
    }

    /** For each step, the hops of the longest route that ends in it. */
    static int[] longest(Routes routes, int steps) {
        Instance instance = routes.genes().instance();
        int[] longest = new int[steps];
        Route route = new Route();
        for (int demand = 0; demand < routes.demands(); demand++) {
            if (routes.read(demand, route)) {
                longest[route.end(instance)] = Math.max(longest[route.end(instance)], route.hops(instance));
            }
        }
        return longest;
    }

    private static int[] loads(Routes routes, int steps) {
        int[] loads = new int[steps];
        Route route = new Route();
        for (int demand = 0; demand < routes.demands(); demand++) {
            if (routes.read(demand, route)) {
                loads[route.end(routes.genes().instance())]++;
                for (int i = 0; i < route.size(); i++) {
                    loads[route.step(i)]++;
                }
            }
        }
        return loads;
    }

    private static int renumber(Routes routes, int[] moved) {
        int kept = 0;
        for (int step = 0; step < moved.length; step++) {
            moved[step] = moved[step] == DROPPED ? DROPPED : kept++;
        }
        Route route = new Route();
        for (int demand = 0; demand < routes.demands(); demand++) {
            boolean survives =
                    routes.read(demand, route) && moved[route.end(routes.genes().instance())] != DROPPED;
            for (int i = 0; survives && i < route.size(); i++) {
                route.set(i, route.element(i), moved[route.step(i)]);
                survives = route.step(i) != DROPPED;
            }
            if (survives) {
                routes.write(demand, route);
            } else {
                routes.clear(demand);
            }
        }
        return kept;
    }
}
