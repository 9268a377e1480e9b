package dev.lockstep.search.route;

import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Problems;
import dev.lockstep.search.Workers;
import dev.lockstep.search.genome.Draft;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** The kernel on {@code mesh:8x8 alltoall}, whose optimum is 128 steps. */
@Fork(value = 1, jvmArgs = "-XX:+UseParallelGC")
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 8, time = 1)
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

    /** The threads of a run. */
    @State(Scope.Thread)
    public static class Pool {
        @Param({"1", "2"})
        public int threads;

        private Workers workers;

        @Setup
        public void open() {
            workers = new Workers(threads);
        }

        @TearDown
        public void close() {
            workers.close();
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

    /** One operation is a generation of eight local searches, which cannot end early at a step below the optimum. */
    @Benchmark
    public List<Draft> evaluate(Pool pool) {
        return pool.workers.runAll(IntStream.range(0, 8)
                .mapToObj(child -> random.split())
                .<Supplier<Draft>>map(
                        own -> () -> species.improve(greedy, STEPS - 1, own, Effort.of(20 * Effort.MILLISECOND)))
                .toList());
    }
}
