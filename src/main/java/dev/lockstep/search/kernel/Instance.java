package dev.lockstep.search.kernel;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Problem;

/**
 * What the kernel knows of a problem.
 *
 * @param rule every path that the model allows
 */
public record Instance(Problem problem, Timing timing, Resources resources, RoutingRule rule, Demands demands) {

    public static Instance of(Setting setting, Demands demands) {
        return new Instance(
                setting.problem(), setting.timing(), setting.resources(), RoutingRule.of(setting.problem()), demands);
    }

    /** A problem in steps, with the time and the resources in which it is searched. */
    public record Setting(Problem problem, Timing timing, Resources resources) {
        public static Setting of(Problem problem) {
            return new Setting(problem, Timing.of(problem), new Resources(problem.network(), problem.model()));
        }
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
