package dev.lockstep.bound;

import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Kind.Payload;
import dev.lockstep.schedule.Problem;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Lower bounds on the steps of a problem. Each holds for every schedule of the model, also for one in which terminals
 * that are neither senders nor receivers pass chunks on. An argument runs only if it declares that it is sound for the
 * model. A problem that has no schedule is refused.
 */
public final class Bounds {
    private Bounds() {}

    /**
     * The bounds that come from counting, simplest first. There is at least one, which is 0 if no argument covers the
     * model.
     */
    public static List<Bound> counting(Problem problem) {
        return counting(problem, Integer.MAX_VALUE);
    }

    /**
     * The same, up to the first argument that reaches a number of steps known to suffice. None can go higher, so the
     * best bound is the same, and the more expensive arguments are often skipped.
     */
    public static List<Bound> counting(Problem problem, int upper) {
        problem.requireSolvable();
        if (isDone(problem.collective())) {
            return List.of(new Bound("ports", 0, "no terminal needs anything that it does not hold"));
        }
        List<Bound> bounds = new ArrayList<>();
        for (BoundArgument argument : countingArguments(problem)) {
            run(argument, problem).filter(bound -> bound.steps() > 0).forEach(bounds::add);
            if (bounds.stream().anyMatch(bound -> bound.steps() >= upper)) {
                break;
            }
        }
        return bounds.isEmpty()
                ? List.of(new Bound("none", 0, "no argument is known to hold for this model"))
                : List.copyOf(bounds);
    }

    /** The highest of some bounds; of equals, the first. */
    public static Bound best(List<Bound> bounds) {
        return bounds.stream().max(Comparator.comparingInt(Bound::steps)).orElseThrow();
    }

    /**
     * The multicommodity-flow bound with its certificate, whether or not it beats counting. It is empty unless the
     * chunks are private and the argument covers the model, and where the problem is too large for the effort.
     *
     * @param upper steps that are known to suffice, at which the work stops; or {@link Integer#MAX_VALUE}
     */
    public static Optional<Bound> flow(Problem problem, int upper, Effort effort) {
        problem.requireSolvable();
        return problem.collective().payload() == Payload.PRIVATE
                ? run(new FlowBound(problem, upper, effort), problem).findFirst()
                : Optional.empty();
    }

    /** The counting bounds and then the flow bound. */
    public static List<Bound> all(Problem problem, Effort effort) {
        return Stream.concat(counting(problem).stream(), flow(problem, Integer.MAX_VALUE, effort).stream())
                .toList();
    }

    /** The counting arguments, simplest first. */
    static List<BoundArgument> countingArguments(Problem problem) {
        BoundContext context = new BoundContext(problem);
        return List.of(
                new PortBound(context),
                new GrowthBound(context),
                new VolumeBound(context),
                new GossipBound(context),
                new CutBound(context),
                new EndHopBound(context));
    }

    private static Stream<Bound> run(BoundArgument argument, Problem problem) {
        return argument.models().contains(problem.model()) ? argument.bounds() : Stream.empty();
    }

    private static boolean isDone(Collective collective) {
        return collective.senders().size() <= 1 && collective.senders().equals(collective.receivers());
    }
}
