package dev.lockstep.search.path;

import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Problems;
import dev.lockstep.search.WorkerPool;
import dev.lockstep.search.kernel.EjectionSearch;
import dev.lockstep.search.kernel.Heuristics;
import dev.lockstep.search.kernel.Instance;
import dev.lockstep.search.kernel.Move;
import dev.lockstep.search.kernel.PartialSchedule;
import dev.lockstep.search.kernel.PathFinder;
import dev.lockstep.search.kernel.SearchState;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** The kernel on {@code mesh:8x8 alltoall}, whose optimum is 128 steps. */
@Fork(value = 1, jvmArgs = "-XX:+UseParallelGC")
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 15, time = 1)
@State(Scope.Thread)
public class KernelBenchmark {
    private static final int STEPS = 128;

    private final SplittableRandom random = new SplittableRandom(1);
    private final Heuristics heuristics = new PathHeuristics(Instance.Setting.of(Problems.of("mesh:8x8 alltoall")), 1);
    private final PartialSchedule greedy = heuristics.construct(heuristics.space(), random, () -> false);
    private final Effort effort = Effort.of(Long.MAX_VALUE);

    /** It is a step short, so its pool is never empty. */
    private final SearchState state = new SearchState(PartialSchedule.empty(heuristics.space(), STEPS - 1));

    private final PathFinder pathFinder = new DagPathFinder(state, random);

    /** One thread and two, and the nanoseconds that each has taken. */
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Pools {
        public long oneThreadNanos;
        public long twoThreadNanos;

        private final WorkerPool one = new WorkerPool(1, thread -> {});
        private final WorkerPool two = new WorkerPool(2, thread -> {});

        @TearDown
        public void close() {
            one.close();
            two.close();
        }
    }

    /** One operation prices all paths of a demand in all steps, takes the cheapest, and evicts whoever is in the way. */
    @Benchmark
    public void place() {
        int demand = state.unplaced().get(random.nextInt(state.unplaced().size()));
        Move move = pathFinder.find(demand, effort);
        state.addWeight(demand);
        state.apply(move);
    }

    /** One operation goes from no routes to an optimal schedule. */
    @Benchmark
    public PartialSchedule solve() {
        return EjectionSearch.improve(PartialSchedule.empty(heuristics.space(), STEPS), STEPS, random, effort);
    }

    /** The same generation on one thread and then on two, so that the machine's noise falls on both alike. */
    @Benchmark
    public void evaluate(Pools pools) {
        long seed = random.nextLong();
        pools.oneThreadNanos += generation(pools.one, seed);
        pools.twoThreadNanos += generation(pools.two, seed);
    }

    /** Times eight local searches, which cannot end early at a step below the optimum. */
    private long generation(WorkerPool workers, long seed) {
        long start = System.nanoTime();
        workers.runAll(LongStream.range(seed, seed + 8)
                .<Supplier<PartialSchedule>>mapToObj(own -> () -> EjectionSearch.improve(
                        greedy, STEPS - 1, new SplittableRandom(own), Effort.of(20 * Effort.MILLISECOND)))
                .toList());
        return System.nanoTime() - start;
    }
}
