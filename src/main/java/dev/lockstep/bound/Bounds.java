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
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/**
 * Lower bounds on the time of a problem, in the unit of its model. Each holds for every schedule of the model, also for
 * one in which terminals that are neither senders nor receivers pass chunks on, and for any number of chunks where the
 * collective leaves that open. An argument runs only if it declares that it is sound for the model. A problem that has
 * no schedule is refused.
 */
public final class Bounds {

    /** It is the same in every run, so that the validator arrives at the bound that the search had. */
    private static final long EFFORT_PER_COUNTING_ARGUMENT = 300 * Effort.MILLISECOND;

    private Bounds() {}

    /**
     * The bounds that come from counting, simplest first. There is at least one, which is 0 if no argument covers the
     * model.
     */
    public static List<Bound> counting(Problem problem) {
        return counting(problem, Long.MAX_VALUE);
    }

    /**
     * The same, up to the first argument that reaches a time known to suffice. None can go higher, so the best bound is
     * the same, and the more expensive arguments are often skipped.
     */
    public static List<Bound> counting(Problem problem, long upper) {
        return counting(problem, upper, () -> false);
    }

    /** The same until a stop signal comes. The first argument always gives a bound. */
    public static List<Bound> counting(Problem problem, long upper, BooleanSupplier stop) {
        problem.requireSolvable();
        if (isDone(problem.collective())) {
            return List.of(new Bound("ports", 0, "no terminal needs anything that it does not hold"));
        }
        List<Bound> bounds = new ArrayList<>();
        for (BoundArgument argument : countingArguments(problem)) {
            run(argument, problem, new Effort(EFFORT_PER_COUNTING_ARGUMENT, stop))
                    .filter(bound -> bound.time() > 0)
                    .forEach(bounds::add);
            if (bounds.stream().anyMatch(bound -> bound.time() >= upper) || stop.getAsBoolean()) {
                break;
            }
        }
        return bounds.isEmpty()
                ? List.of(new Bound("none", 0, "no argument is known to hold for this model"))
                : List.copyOf(bounds);
    }

    /** The highest of some bounds; of equals, the first. */
    public static Bound best(List<Bound> bounds) {
        return bounds.stream().max(Comparator.comparingLong(Bound::time)).orElseThrow();
    }

    /**
     * The multicommodity-flow bound with its certificate, whether or not it beats counting. It is empty unless the
     * chunks are private and the argument covers the model, and where the problem is too large for the effort.
     *
     * @param upper a time that is known to suffice, at which the work stops; or {@link Long#MAX_VALUE}
     */
    public static Optional<Bound> flow(Problem problem, long upper, Effort effort) {
        problem.requireSolvable();
        return problem.collective().payload() == Payload.PRIVATE && !isDone(problem.collective())
                ? run(new FlowBound(new BoundContext(problem), upper), problem, effort)
                        .findFirst()
                : Optional.empty();
    }

    /** A bound that holds wherever the ranks are placed. */
    public static Bound anyPlacement(Problem problem) {
        return PlacementBound.of(problem);
    }

    /** The counting bounds and then the flow bound. */
    public static List<Bound> all(Problem problem, Effort effort) {
        return Stream.concat(counting(problem).stream(), flow(problem, Long.MAX_VALUE, effort).stream())
                .toList();
    }

    /** The counting arguments, simplest first. */
    static List<BoundArgument> countingArguments(Problem problem) {
        BoundContext context = new BoundContext(problem);
        return List.of(
                new PortBound(context),
                new GrowthBound(context),
                new VolumeBound(context),
                new PartitionBound(context),
                new CutBound(context),
                new EndHopBound(context),
                new RelayDelayBound(context));
    }

    private static Stream<Bound> run(BoundArgument argument, Problem problem, Effort effort) {
        return argument.models().contains(problem.model()) ? argument.bounds(effort) : Stream.empty();
    }

    private static boolean isDone(Collective collective) {
        return collective.senders().size() <= 1 && collective.senders().equals(collective.receivers());
    }
}
