package dev.lockstep.search.kernel;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Problem;
import java.util.function.BiFunction;

/**
 * What the kernel knows of a problem.
 *
 * @param rule every path that the model allows
 */
public record Instance(Problem problem, Timing timing, Resources resources, RoutingRule rule, Demands demands) {
    /** The demands are made from the rest of the instance. */
    public static Instance of(Problem problem, BiFunction<Timing, Resources, Demands> demands) {
        Timing timing = Timing.of(problem);
        Resources resources = new Resources(problem.network(), problem.model());
        return new Instance(problem, timing, resources, RoutingRule.of(problem), demands.apply(timing, resources));
    }

    public Network network() {
        return problem.network();
    }

    public Model model() {
        return problem.model();
    }

    /** Whether any order of a schedule's steps is as valid as any other. */
    public boolean hasInterchangeableSteps() {
        return timing.crossesInOneStep() && demands.areIndependent();
    }

    /** The most claims of a route of so many hops. */
    int maxClaims(int hops) {
        if (!resources.hasPorts()) {
            return hops;
        }
        return timing.passesTerminals() ? hops + 2 : 3 * hops;
    }
}
