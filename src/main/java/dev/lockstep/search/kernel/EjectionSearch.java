package dev.lockstep.search.kernel;

import static dev.lockstep.search.kernel.Tuning.TUNING;

import dev.lockstep.schedule.Effort;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * The local search, for paths and trees alike. It finds an unplaced demand's cheapest move and evicts whoever is in the
 * way, but seldom if they weigh more than it does. Each try adds to the demand's weight, so a demand that is hard to
 * place is accepted in the end, and the others move round it. A move allocates nothing.
 */
public final class EjectionSearch {
    private final SearchState state;
    private final DemandPool unplaced;
    private final PathFinder pathFinder;
    private final SplittableRandom random;
    private final double temperature;

    /** The demands that were unplaced at the start. They go first, in this order. */
    private final int[] waiting;

    private int started;
    private int failures;
    private int fewestUnplaced;

    public EjectionSearch(SearchState state, SplittableRandom random) {
        this.state = state;
        this.random = random;
        unplaced = state.unplaced();
        SearchSpace space = state.space();
        temperature = space.acceptsAll()
                ? Double.POSITIVE_INFINITY
                : space.demands().ejectionTuning().temperature();
        pathFinder = space.demands().pathFinder(state, random);
        waiting = byPriority(space, IntStream.range(0, unplaced.size()).map(unplaced::get), random);
        fewestUnplaced = waiting.length;
    }

    /** Cuts a schedule to at most so many base steps, and searches until it is complete or the effort is spent. */
    public static PartialSchedule improve(
            PartialSchedule start, int maxBaseSteps, SplittableRandom random, Effort effort) {
        PartialSchedule cut = start.baseSteps() > maxBaseSteps ? StepEditor.cut(start, maxBaseSteps, random) : start;
        if (cut.isComplete()) {
            return cut;
        }
        effort.spend(setupWork(cut));
        return effort.exhausted() ? cut : new EjectionSearch(new SearchState(cut), random).run(effort);
    }

    /** The work of copying a schedule and laying it out. */
    public static long setupWork(PartialSchedule schedule) {
        return 2_000
                + 20 * schedule.routes().size()
                + 2L * schedule.space().quotient().resources() * schedule.baseSteps();
    }

    /** Some demands by falling priority, and at random among equals. */
    public static int[] byPriority(SearchSpace space, IntStream demands, SplittableRandom random) {
        int salt = random.nextInt();
        long[] keys = demands.mapToLong(demand -> (long) -space.demands().priority(demand, space.rule()) << 48
                        | (long) (((demand ^ salt) * 0x9E3779B1) >>> 16) << 32
                        | demand)
                .toArray();
        Arrays.sort(keys);
        return Arrays.stream(keys).mapToInt(key -> (int) key).toArray();
    }

    /** Many moves in a row without a route mean that the space leaves some demand none. It then ranks as hopeless. */
    private PartialSchedule run(Effort effort) {
        while (unplaced.size() > 0 && !effort.exhausted()) {
            move(effort);
            if (failures >= TUNING.moves().maxFailures()) {
                return state.result(state.space().instance().demands().count());
            }
        }
        return state.result(fewestUnplaced);
    }

    /** Tries to place one demand. */
    public void move(Effort effort) {
        int demand = nextDemand();
        Move move = pathFinder.find(demand, effort);
        failures = move == null ? failures + 1 : 0;
        if (move == null) {
            return;
        }
        double excess =
                Double.isInfinite(temperature) ? 0 : (double) state.evictedWeight(move) / state.weight(demand) - 1;
        state.addWeight(demand);
        if (excess <= 0 || random.nextDouble() <= Math.exp(-excess / temperature)) {
            state.apply(move);
            pathFinder.accepted(move);
            fewestUnplaced = Math.min(fewestUnplaced, unplaced.size());
        }
    }

    private int nextDemand() {
        while (started < waiting.length) {
            if (unplaced.contains(waiting[started++])) {
                return waiting[started - 1];
            }
        }
        return unplaced.get(random.nextInt(unplaced.size()));
    }
}
