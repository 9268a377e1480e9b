package dev.lockstep.bound;

import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Problem;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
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

    /** Enough for the flow or the trees of a small problem, where they see ports that no cut does. */
    private static final long QUICK_PROGRAM_EFFORT = 10 * Effort.MILLISECOND;

    private static final int MAX_CHANNELS_UNSTOPPED = 32;

    private static final Bound DONE = new Bound("ports", 0, "no terminal needs anything that it does not hold");

    private Bounds() {}

    /**
     * The bounds that come from counting, simplest first, and that of a brief linear program if it is higher. There is at
     * least one, which is 0 if no argument covers the model.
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

    /**
     * The same until a stop signal comes. The first argument always gives a bound, and on a small network all do, since
     * they take only milliseconds there.
     */
    public static List<Bound> counting(Problem problem, long upper, BooleanSupplier signal) {
        BooleanSupplier stop = unlessSmall(problem, signal);
        if (isDone(problem)) {
            return List.of(DONE);
        }
        return overSubproblems(
                problem, Integer.MAX_VALUE, upper, stop, (each, sharers) -> counting(each, sharers, upper, stop));
    }

    /** The bounds of a solvable {@link Subproblem}, with one share of the usual effort. */
    static List<Bound> counting(Problem problem, int sharers, long upper, BooleanSupplier stop) {
        BoundContext context = new BoundContext(problem);
        List<Bound> counted = count(context, sharers, upper, stop);
        long lower = best(counted).time();
        Stream<Bound> quick = lower == 0 || lower >= upper
                ? Stream.empty()
                : run(packing(context, upper), problem, new Effort(QUICK_PROGRAM_EFFORT / sharers, stop));
        return Stream.concat(counted.stream(), quick.filter(bound -> bound.time() > lower))
                .toList();
    }

    /** The highest of some bounds; of equals, the first. */
    public static Bound best(List<Bound> bounds) {
        return bounds.stream().max(Comparator.comparingLong(Bound::time)).orElseThrow();
    }

    /**
     * The best bound of the linear programs, whether or not it beats counting: the multicommodity flow with its
     * certificate, or the packing of trees, and then the relaxation of a short schedule in steps. It is empty where the
     * problem is too large for the effort.
     *
     * @param upper a time that is known to suffice, at which the work stops; or {@link Long#MAX_VALUE}
     */
    public static Optional<Bound> flow(Problem problem, long upper, Effort effort) {
        return isDone(problem)
                ? Optional.empty()
                : programs(problem, upper, effort).stream().max(Comparator.comparingLong(Bound::time));
    }

    /** Whether the placement of the ranks can change how long a collective must take. */
    public static boolean dependsOnPlacement(Problem problem) {
        return !problem.collective().isIdle()
                && !problem.collective().treatsAllAlike(problem.network().terminals())
                && !PlacementSymmetry.hasAlikeTerminals(problem.network());
    }

    /** The best bound that holds wherever the ranks are placed. After a stop signal it may be weaker. */
    public static Bound anyPlacement(Problem problem, BooleanSupplier stop) {
        return best(forEveryPlacement(problem, stop));
    }

    /** The bounds that hold wherever the ranks are placed. They do not depend on any placement that the problem has. */
    public static List<Bound> forEveryPlacement(Problem placed, BooleanSupplier signal) {
        BooleanSupplier stop = unlessSmall(placed, signal);
        if (isDone(placed)) {
            return List.of(DONE);
        }
        Problem problem = placed.withCollective(placed.collective().inRankOrder());
        return orNone(overSubproblems(
                problem,
                1,
                Long.MAX_VALUE,
                stop,
                (each, sharers) -> Stream.concat(
                                run(
                                                new PlacementBound(each),
                                                each,
                                                new Effort(EFFORT_PER_COUNTING_ARGUMENT / sharers, stop))
                                        .filter(bound -> bound.time() > 0),
                                PlacementSymmetry.leastBound(each, stop).stream())
                        .map(bound -> new Bound(bound.kind(), bound.time(), bound.reason()))
                        .toList()));
    }

    /** The counting bounds, and then those of the linear programs. */
    public static List<Bound> all(Problem problem, Effort effort) {
        if (isDone(problem)) {
            return List.of(DONE);
        }
        List<Bound> counted = overSubproblems(
                problem,
                Integer.MAX_VALUE,
                Long.MAX_VALUE,
                () -> false,
                (each, sharers) -> count(new BoundContext(each), sharers, Long.MAX_VALUE, () -> false));
        return Stream.concat(counted.stream(), programs(problem, Long.MAX_VALUE, effort).stream())
                .toList();
    }

    /**
     * The bounds of the whole traffic, and the best of the other {@link Subproblem}s if that is higher.
     *
     * @param arguments takes a subproblem, and how many of them share one effort
     */
    private static List<Bound> overSubproblems(
            Problem problem,
            int groupsPerTerm,
            long upper,
            BooleanSupplier stop,
            BiFunction<Problem, Integer, List<Bound>> arguments) {
        List<Subproblem> whole = Subproblem.whole(problem);
        List<Bound> bounds = new ArrayList<>(arguments.apply(whole.get(0).problem(), 1));
        List<Subproblem> others = Stream.concat(
                        whole.stream().skip(1), Subproblem.parts(problem, groupsPerTerm).stream())
                .toList();
        int own = bounds.size();
        for (Subproblem other : others) {
            long lower = best(orNone(bounds)).time();
            if (lower >= upper || stop.getAsBoolean()) {
                break;
            }
            Bound bound = best(orNone(arguments.apply(other.problem(), others.size())));
            if (bound.time() > lower) {
                bounds.subList(own, bounds.size()).clear();
                bounds.add(other.explain(bound));
            }
        }
        return bounds;
    }

    /** The counting arguments, simplest first. For a combination, they are those that add up its parts. */
    static List<BoundArgument> countingArguments(BoundContext context) {
        if (context.collective().isCombined()) {
            return List.of(
                    new PortBound(context),
                    new VolumeBound(context),
                    new PartitionBound(context),
                    new CutBound(context));
        }
        return List.of(
                new PortBound(context),
                new GrowthBound(context),
                new VolumeBound(context),
                new PartitionBound(context),
                new CutBound(context),
                new EndHopBound(context),
                new RelayDelayBound(context),
                new HubBound(context),
                new FlightTimeBound(context));
    }

    private static List<Bound> count(BoundContext context, int sharers, long upper, BooleanSupplier stop) {

        List<Bound> bounds = new ArrayList<>();
        for (BoundArgument argument : countingArguments(context)) {
            run(argument, context.problem(), new Effort(EFFORT_PER_COUNTING_ARGUMENT / sharers, stop))
                    .filter(bound -> bound.time() > 0)
                    .forEach(bounds::add);
            if (bounds.stream().anyMatch(bound -> bound.time() >= upper) || stop.getAsBoolean()) {
                break;
            }
        }
        return orNone(bounds);
    }

    private static BooleanSupplier unlessSmall(Problem problem, BooleanSupplier signal) {
        return problem.network().channels() <= MAX_CHANNELS_UNSTOPPED ? () -> false : signal;
    }

    private static List<Bound> orNone(List<Bound> bounds) {
        return bounds.isEmpty() ? List.of(new Bound("none", 0, "no argument is known to hold for this model")) : bounds;
    }

    /** The programs for the whole traffic and for one group of each term share the effort. */
    private static List<Bound> programs(Problem problem, long upper, Effort effort) {
        List<Subproblem> all = Stream.concat(
                        Subproblem.whole(problem).stream().limit(1), Subproblem.parts(problem, 1).stream())
                .toList();
        List<Bound> bounds = new ArrayList<>();
        for (int i = 0; i < all.size() && bounds.stream().allMatch(bound -> bound.time() < upper); i++) {
            Effort share = effort.split(effort.left() / Math.min(2, all.size() - i));
            programs(new BoundContext(all.get(i).problem()), upper, share).stream()
                    .map(all.get(i)::explain)
                    .forEach(bounds::add);
            effort.spend(-share.left());
        }
        return bounds;
    }

    private static List<Bound> programs(BoundContext context, long upper, Effort effort) {
        Problem problem = context.problem();
        List<Bound> packed = run(packing(context, upper), problem, effort).toList();
        LongSupplier lower = () -> packed.stream()
                .mapToLong(Bound::time)
                .reduce(best(count(context, 1, upper, effort::exhausted)).time(), Math::max);
        return Stream.concat(packed.stream(), run(new RelaxationBound(context, lower, upper), problem, effort))
                .toList();
    }

    private static BoundArgument packing(BoundContext context, long upper) {
        return context.collective().isPrivate() ? new FlowBound(context, upper) : new TreeBound(context, upper);
    }

    private static Stream<Bound> run(BoundArgument argument, Problem problem, Effort effort) {
        return argument.models().contains(problem.model()) ? argument.bounds(effort) : Stream.empty();
    }

    /** Whether nothing has to move. A problem that has no schedule is refused. */
    private static boolean isDone(Problem problem) {
        problem.requireSolvable();
        return problem.collective().isIdle();
    }
}
