package dev.lockstep.simulate;

import dev.lockstep.schedule.Costs;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.RouterConfig;
import java.util.SplittableRandom;

/**
 * The machine on which a schedule runs. Ports, duplex, sync and virtual channels come from the schedule's model.
 *
 * @param startup the cycles for which a message occupies its injection port before its head can leave
 * @param barrier the cycles that a barrier adds once it has opened
 * @param jitter the most cycles by which a terminal is late, at random, for its sends of a step
 */
public record SimulationOptions(RouterConfig router, int startup, int barrier, int jitter, long seed, int threads) {
    public static final int MAX_COST = Costs.Flits.MAX_COST;
    public static final SimulationOptions DEFAULT = new SimulationOptions(RouterConfig.DEFAULT, 0, 0, 0, 1, 1);

    public SimulationOptions {
        RouterConfig.requireRange("--startup", startup, 0, MAX_COST);
        RouterConfig.requireRange("--barrier", barrier, 0, MAX_COST);
        RouterConfig.requireRange("--jitter", jitter, 0, MAX_COST);
        RouterConfig.requireRange("--threads", threads, 1, 4_096);
    }

    /** The machine of a model in steps or cycles, on one thread and without jitter. */
    public static SimulationOptions of(Model model) {
        Costs.Flits costs = model.flitCosts();
        return DEFAULT.withRouter(costs.router()).withStartup(costs.startup()).withBarrier(costs.barrier());
    }

    public int flits() {
        return router.flits();
    }

    public SimulationOptions withRouter(RouterConfig other) {
        return new SimulationOptions(other, startup, barrier, jitter, seed, threads);
    }

    public SimulationOptions withFlits(int flits) {
        return withRouter(router.withFlits(flits));
    }

    public SimulationOptions withBuffer(int buffer) {
        return withRouter(router.withBuffer(buffer));
    }

    public SimulationOptions withStartup(int cycles) {
        return new SimulationOptions(router, cycles, barrier, jitter, seed, threads);
    }

    public SimulationOptions withBarrier(int cycles) {
        return new SimulationOptions(router, startup, cycles, jitter, seed, threads);
    }

    public SimulationOptions withJitter(int cycles, long newSeed) {
        return new SimulationOptions(router, startup, barrier, cycles, newSeed, threads);
    }

    public SimulationOptions withThreads(int count) {
        return new SimulationOptions(router, startup, barrier, jitter, seed, count);
    }

    /** How late a terminal is for a step. It depends on nothing else, so neither sync nor threads change it. */
    int lateness(int step, int node) {
        if (jitter == 0) {
            return 0;
        }
        long stream = new SplittableRandom(seed).nextLong();
        return new SplittableRandom(stream + ((long) step << Integer.SIZE | node)).nextInt(jitter + 1);
    }
}
