package dev.lockstep.search;

import static dev.lockstep.search.kernel.Tuning.TUNING;

import dev.lockstep.bound.Bounds;
import dev.lockstep.network.Distances;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Kind;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.schedule.Transfer.Op;
import dev.lockstep.search.kernel.Tuning;
import dev.lockstep.search.list.ScheduleConverter;
import dev.lockstep.search.list.SerialScheduler;
import dev.lockstep.search.list.TimedInstance;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Schedules in steps that are put together from those of smaller problems: fewer chunks over and over, and an allreduce
 * as a reduce-scatter and an allgather.
 */
final class Decomposition {
    /** Searches a problem within a share of the run's budget, from an earlier schedule if there is one. */
    @FunctionalInterface
    interface Solver {
        Schedule solve(Problem smaller, @Nullable Schedule from, double share);
    }

    private static final Tuning.Decompositions SHARES = TUNING.decompositions();

    private final Problem problem;
    private final SearchClock clock;
    private final Solver solver;
    private final Map<Collective, Long> bounds = new HashMap<>();

    Decomposition(Problem problem, SearchClock clock, Solver solver) {
        this.problem = problem;
        this.clock = clock;
        this.solver = solver;
    }

    /**
     * Solves 1, 2, 4 and more chunks, each from the repeated ones before, and repeats the best. A number of chunks is
     * passed over if its bound shows that it cannot beat so many steps, and given up if a quick search does not come near that. It ends early at a goal.
     */
    Optional<Schedule> repetition(int toBeat, int goal) {
        int chunks = problem.collective().chunks();
        boolean large = hasManyPieces(problem);
        List<Schedule> solved = new ArrayList<>();
        Schedule best = null;
        int steps = toBeat;
        double end = isAllreduce() && !large ? SHARES.halvesFrom() : SHARES.repetitionEnd();
        for (int fewer = 1; fewer < chunks && steps > goal && clock.before(end); fewer *= 2) {
            Problem smaller = withChunks(fewer);
            if (minSteps(smaller) * chunks >= (long) steps * fewer) {
                continue;
            }
            Schedule quick = solver.solve(
                    smaller, solved.isEmpty() ? null : compacted(repeat(solved, fewer)), SHARES.quickShare());
            solved.add(
                    isNear((quick.length() - SHARES.overlapSteps()) * (double) chunks / fewer, steps)
                            ? solver.solve(smaller, quick, SHARES.rungShare())
                            : quick);
            Schedule whole = large ? null : compacted(repeat(solved, chunks));
            int length = whole == null
                    ? choose(solved, chunks).stream().mapToInt(Schedule::length).sum()
                    : whole.length();
            best = length < steps ? whole : best;
            steps = Math.min(steps, length);
        }
        return Optional.ofNullable(large && steps < toBeat ? compacted(repeat(solved, chunks)) : best);
    }

    /** Whether a problem has chunks, and so many deliveries that they are better repeated than constructed. */
    static boolean hasManyPieces(Problem problem) {
        long[] deliveries = {0};
        problem.collective().forEachPair((sender, receiver, pieces) -> deliveries[0] += pieces);
        return problem.collective().chunks() > 1 && deliveries[0] >= SHARES.manyDeliveries();
    }

    private boolean isAllreduce() {
        return !problem.collective().isCombined() && problem.collective().kind() == Kind.ALLREDUCE;
    }

    private static boolean isNear(double estimate, int steps) {
        return estimate <= (1 + SHARES.nearMiss()) * steps;
    }

    /** Each transfer as early as it fits, so that the parts overlap, if there is time for that. */
    private Schedule compacted(Schedule joined) {
        if (!clock.before(SHARES.repetitionEnd()) || joined.length() <= minSteps(joined.problem())) {
            return joined;
        }
        return SerialScheduler.of(
                        TimedInstance.of(joined.problem()), joined, 0, clock.share(SHARES.rungShare(), Long.MAX_VALUE))
                .filter(table -> table.time() < joined.length())
                .map(ScheduleConverter::write)
                .orElse(joined);
    }

    /** The quick schedules for a few chunks, repeated. */
    Schedule firstRepetition() {
        int chunks = problem.collective().chunks();
        List<Schedule> solved = new ArrayList<>(List.of(solver.solve(withChunks(1), null, 0)));
        for (int fewer = 2;
                fewer <= SHARES.fewChunks() && fewer * fewer * fewer <= chunks && !clock.stopped();
                fewer *= 2) {
            solved.add(solver.solve(withChunks(fewer), null, 0));
        }
        return repeat(solved, chunks);
    }

    /** Empty unless it is an allreduce whose halves can beat so many steps. */
    Optional<Schedule> halves(int toBeat) {
        Collective whole = problem.collective();
        if (!isAllreduce() || !clock.before(SHARES.repetitionEnd())) {
            return Optional.empty();
        }
        Distances distances = problem.network().distances();
        if (!whole.blocks().stream()
                .allMatch(
                        owner -> whole.receivers().stream().allMatch(receiver -> distances.reaches(owner, receiver)))) {
            return Optional.empty();
        }
        Problem summing = problem.withCollective(new Collective(
                Kind.REDUCE_SCATTER, whole.senders(), whole.blocks(), whole.chunks(), 0, List.of(), whole.blocks()));
        Problem copying = problem.withCollective(new Collective(
                Kind.ALLGATHER, whole.blocks(), whole.receivers(), whole.chunks(), 0, List.of(), List.of()));
        if (minSteps(summing) + minSteps(copying) >= toBeat) {
            return Optional.empty();
        }
        Schedule sums = solver.solve(summing, null, SHARES.quickShare());
        Schedule copies = solver.solve(copying, null, SHARES.quickShare());
        if (isNear(sums.length() + copies.length() - SHARES.overlapSteps(), toBeat)) {
            sums = solver.solve(summing, sums, SHARES.halfShare());
            copies = solver.solve(copying, copies, SHARES.halfShare());
        }
        List<List<Transfer>> steps = new ArrayList<>();
        append(sums, Optional::of, steps);
        append(
                copies,
                copy -> Optional.of(copy.carrying(copy.sender(), copy.origin(), copy.chunk())
                        .withOp(Op.COPY)),
                steps);
        return Optional.of(compacted(new Schedule(problem, steps))).filter(both -> both.length() < toBeat);
    }

    private long minSteps(Problem smaller) {
        return bounds.computeIfAbsent(
                smaller.collective(),
                unused -> Bounds.best(Bounds.counting(smaller, Long.MAX_VALUE, clock::stopped))
                        .time());
    }

    private Problem withChunks(int chunks) {
        return problem.withCollective(problem.collective().withChunks(chunks));
    }

    /** The schedules that cover at least so many chunks in the fewest steps, by dynamic programming. */
    private static List<Schedule> choose(List<Schedule> solved, int chunks) {
        int[] lengths = solved.stream().mapToInt(Schedule::length).toArray();
        long[] steps = new long[chunks + 1];
        int[] last = new int[chunks + 1];
        for (int count = 1; count <= chunks; count++) {
            steps[count] = Long.MAX_VALUE;
            for (int i = 0; i < lengths.length; i++) {
                long with = lengths[i]
                        + steps[Math.max(0, count - solved.get(i).collective().chunks())];
                last[count] = with < steps[count] ? i : last[count];
                steps[count] = Math.min(steps[count], with);
            }
        }
        List<Schedule> chosen = new ArrayList<>();
        for (int count = chunks;
                count > 0;
                count -= solved.get(last[count]).collective().chunks()) {
            chosen.add(solved.get(last[count]));
        }
        return chosen;
    }

    /** Piece numbers count a block's chunks first, and then the blocks that have the same name. */
    private Schedule repeat(List<Schedule> solved, int chunks) {
        List<List<Transfer>> steps = new ArrayList<>();
        int done = 0;
        for (Schedule next : choose(solved, chunks)) {
            int own = next.collective().chunks();
            int first = done;
            append(
                    next,
                    transfer -> Optional.of(transfer)
                            .filter(kept -> first + kept.chunk() % own < chunks)
                            .map(kept -> kept.carrying(
                                    kept.origin(),
                                    kept.target(),
                                    kept.chunk() / own * chunks + first + kept.chunk() % own)),
                    steps);
            done += own;
        }
        return new Schedule(withChunks(chunks), steps);
    }

    private static void append(
            Schedule next, Function<Transfer, Optional<Transfer>> change, List<List<Transfer>> steps) {
        for (int step = 0, length = next.length(); step < length; step++) {
            List<Transfer> changed = new ArrayList<>();
            if (step < next.steps().size()) {
                next.steps()
                        .get(step)
                        .forEach(transfer -> change.apply(transfer).ifPresent(changed::add));
            }
            steps.add(changed);
        }
    }
}
