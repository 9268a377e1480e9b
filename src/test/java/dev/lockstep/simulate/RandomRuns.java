package dev.lockstep.simulate;

import dev.lockstep.network.ChannelFigures;
import dev.lockstep.network.Families;
import dev.lockstep.network.Network;
import dev.lockstep.network.RandomNetworks;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Model.Duplex;
import dev.lockstep.schedule.Model.Routing;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Model.Sync;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Problems;
import dev.lockstep.schedule.RouterConfig;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Random machines, and random schedules that care for no rule and so contend, stall and deadlock. */
final class RandomRuns {
    private static final List<String> GRIDS = List.of("mesh:3x2", "torus:3x3", "ring:5", "hypercube:3");

    private RandomRuns() {}

    /** One in six has worms and buffers long enough to carry out of the engine's four-bit counters. */
    static SimulationOptions options(Random random) {
        int max = random.nextInt(6) == 0 ? 40 : 9;
        RouterConfig router = new RouterConfig(
                random.nextInt(1, max),
                random.nextInt(1, max),
                random.nextInt(1, 4),
                random.nextInt(3),
                random.nextInt(3));
        return SimulationOptions.DEFAULT
                .withRouter(router)
                .withStartup(random.nextBoolean() ? 0 : random.nextInt(6))
                .withBarrier(random.nextInt(4))
                .withJitter(random.nextBoolean() ? 0 : random.nextInt(25), random.nextLong());
    }

    /** Worms long enough for the engine to skip their steady flow. */
    static SimulationOptions longWorms(Random random) {
        SimulationOptions options = options(random).withFlits(random.nextInt(256, 700));
        return random.nextInt(5) == 0 ? options.withBuffer(random.nextInt(50, 700)) : options;
    }

    /** One in two has links with latencies of their own. */
    static Network network(Random random) {
        Network network = random.nextInt(3) == 0
                ? Families.parse(GRIDS.get(random.nextInt(GRIDS.size())))
                : RandomNetworks.any(random, 6);
        return withLatencies(random, network);
    }

    static Network withLatencies(Random random, Network network) {
        int max = random.nextInt(2, 10);
        return random.nextBoolean()
                ? network
                : network.withFigures(channel -> random.nextBoolean()
                        ? ChannelFigures.NONE
                        : new ChannelFigures(ChannelFigures.UNSTATED, ChannelFigures.UNSTATED, random.nextInt(1, max)));
    }

    static Schedule schedule(Random random, Sync sync, int maxTransfers) {
        Network network = network(random);
        Model model = new Model(
                Switching.WORMHOLE,
                random.nextBoolean() ? Model.ALL_PORTS : random.nextInt(1, 4),
                random.nextInt(4) == 0 ? Duplex.HALF : Duplex.FULL,
                Routing.ANY,
                sync,
                random.nextBoolean() ? 2 : random.nextInt(1, 5));
        List<List<Transfer>> steps = Stream.generate(() -> Stream.generate(() -> walk(random, network, model.vcs()))
                        .limit(random.nextInt(maxTransfers + 1))
                        .toList())
                .limit(random.nextInt(1, 5))
                .toList();
        Problem problem = Problems.of(network, "broadcast").withModel(model);
        if (sync != Sync.TIMED) {
            return new Schedule(problem, steps);
        }
        int span = random.nextInt(1, 200);
        return Schedule.timed(
                problem,
                steps.stream()
                        .flatMap(List::stream)
                        .map(transfer -> (random.nextBoolean() ? transfer : transfer.withVcs(null))
                                .startingAt(random.nextInt(span)))
                        .toList());
    }

    /** A walk that repeats no node, and now and then has no hop at all. */
    private static Transfer walk(Random random, Network network, int vcs) {
        List<Integer> nodes = new ArrayList<>(List.of(random.nextInt(network.terminals())));
        List<Integer> lanes = new ArrayList<>();
        for (int tries = random.nextInt(9); tries > 0; tries--) {
            int here = nodes.get(nodes.size() - 1);
            int channel = network.firstOut(here) + random.nextInt(network.outDegree(here));
            if (!nodes.contains(network.to(channel))) {
                nodes.add(network.to(channel));
                lanes.add(network.lane(channel));
            }
        }
        return Transfer.along(nodes.stream().mapToInt(Integer::intValue).toArray())
                .withVcs(random.ints(lanes.size(), 0, vcs).toArray())
                .withLanes(
                        random.nextBoolean()
                                ? null
                                : lanes.stream().mapToInt(Integer::intValue).toArray());
    }
}
