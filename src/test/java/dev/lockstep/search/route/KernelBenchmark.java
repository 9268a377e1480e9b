package dev.lockstep.search.route;

import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Problems;
import dev.lockstep.search.Workers;
import dev.lockstep.search.genome.Draft;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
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
    private final RouteSpecies species = new RouteSpecies(Problems.of("mesh:8x8 alltoall"), 1, RouteSpecies.Mode.PLAIN);
    private final RouteDraft greedy = (RouteDraft) species.construct(random);
    private final Effort effort = Effort.of(Long.MAX_VALUE);
    /** It is a step short, so its pool never runs dry. */
    private final Board board = new Board(new Routes(greedy.genes()), STEPS - 1);

    private final Router router = new Router(greedy.genes(), board.cells(), new int[0], random);

    @Setup
    public void fillPool() {
        IntStream.range(0, greedy.routes().demands()).forEach(board::addToPool);
    }

    /** One thread and two, and the nanoseconds that each has taken. */
    @State(Scope.Thread)
    @AuxCounters(AuxCounters.Type.EVENTS)
    public static class Pools {
        public long oneThreadNanos;
        public long twoThreadNanos;
        private final Workers one = new Workers(1);
        private final Workers two = new Workers(2);

        @TearDown
        public void close() {
            one.close();
            two.close();
        }
    }

    /** One operation prices all paths of a demand in all steps, takes the cheapest, and evicts whoever is in the way. */
    @Benchmark
    public void place() {
        int demand = board.takeFromPool(random.nextInt(board.pooled()));
        router.find(demand, Router.ANYWHERE, effort);
        board.addWeight(demand);
        board.place(demand, router.route());
    }

    /** One operation goes from no routes to an optimal schedule. */
    @Benchmark
    public Draft solve() {
        return RouteDraft.of(new Routes(greedy.genes()), STEPS).searched(STEPS, random, effort);
    }

    /** The same generation on one thread and then on two, so that the machine's noise falls on both alike. */
    @Benchmark
    public void evaluate(Pools pools) {
        long seed = random.nextLong();
        pools.oneThreadNanos += generation(pools.one, seed);
        pools.twoThreadNanos += generation(pools.two, seed);
    }

    /** Times eight local searches, which cannot end early at a step below the optimum. */
    private long generation(Workers workers, long seed) {
        long start = System.nanoTime();
        workers.runAll(LongStream.range(seed, seed + 8)
                .<Supplier<Draft>>mapToObj(own -> () -> species.improve(
                        greedy, STEPS - 1, new SplittableRandom(own), Effort.of(20 * Effort.MILLISECOND)))
                .toList());
        return System.nanoTime() - start;
    }
}
