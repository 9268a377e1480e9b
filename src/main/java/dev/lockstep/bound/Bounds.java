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
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Lower bounds on the steps of a problem. Each holds for every schedule of the model, also for one in which terminals
 * that are neither senders nor receivers pass chunks on. A problem that has no schedule is refused.
 */
public final class Bounds {
    private Bounds() {}

    /** The bounds that come from counting, simplest first. There is at least one. */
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
        BoundContext setting = new BoundContext(problem);
        List<Supplier<Stream<Bound>>> arguments = List.of(
                () -> new PortBound(setting).bounds(),
                () -> GrowthBound.bounds(setting),
                () -> new VolumeBound(setting).bounds(),
                () -> new GossipBound(setting).bounds(),
                () -> new CutBound(setting).bounds(),
                () -> EndHopBound.bounds(setting));
        List<Bound> bounds = new ArrayList<>();
        for (Supplier<Stream<Bound>> argument : arguments) {
            argument.get().filter(bound -> bound.steps() > 0).forEach(bounds::add);
            if (best(bounds).steps() >= upper) {
                break;
            }
        }
        return List.copyOf(bounds);
    }

    /** The highest of some bounds; of equals, the first. */
    public static Bound best(List<Bound> bounds) {
        return bounds.stream().max(Comparator.comparingInt(Bound::steps)).orElseThrow();
    }

    /**
     * The multicommodity-flow bound with its certificate, whether or not it beats counting. It is empty unless the
     * chunks are private, and where the problem is too large for the effort.
     *
     * @param upper steps that are known to suffice, at which the work stops; or {@link Integer#MAX_VALUE}
     */
    public static Optional<Bound> flow(Problem problem, int upper, Effort effort) {
        problem.requireSolvable();
        return problem.collective().payload() == Payload.PRIVATE
                ? new FlowBound(problem, effort).bound(upper)
                : Optional.empty();
    }

    /** The counting bounds and then the flow bound. */
    public static List<Bound> all(Problem problem, Effort effort) {
        return Stream.concat(counting(problem).stream(), flow(problem, Integer.MAX_VALUE, effort).stream())
                .toList();
    }

    private static boolean isDone(Collective collective) {
        return collective.senders().size() <= 1 && collective.senders().equals(collective.receivers());
    }
}
