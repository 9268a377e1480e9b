package dev.lockstep.simulate;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.Model.Duplex;
import dev.lockstep.schedule.Model.Sync;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** A schedule run on the plain model. Each step between barriers gets a new network. */
final class PlainRun {
    /** In the schedule's order. A deadlock under barriers leaves out the steps after its own. */
    final List<PlainWorm> worms = new ArrayList<>();

    private final Schedule schedule;
    private final SimulationOptions options;
    private final List<Integer> steps = new ArrayList<>();

    PlainRun(Schedule schedule, SimulationOptions options) {
        this.schedule = schedule;
        this.options = options;
        if (schedule.model().sync() == Sync.NONE) {
            IntStream.range(0, schedule.steps().size()).forEach(this::add);
            run(worms, 0);
            return;
        }
        long begin = 0;
        for (int step = 0; step < schedule.steps().size() && undelivered() == 0; step++) {
            int first = worms.size();
            add(step);
            begin = Math.max(begin, run(worms.subList(first, worms.size()), begin)) + options.barrier();
        }
    }

    long undelivered() {
        return worms.stream().filter(worm -> worm.delivered < 0).count();
    }

    /** Returns the cycle in which the last credit is back. */
    private long run(List<PlainWorm> batch, long begin) {
        PlainNetwork network = new PlainNetwork(schedule.network(), schedule.model(), options.router());
        network.now = begin;
        PlainTerminals.run(network, batch, options.startup(), worm -> ready(worm, batch, begin));
        return network.lastCredit;
    }

    private long ready(PlainWorm worm, List<PlainWorm> batch, long begin) {
        long ready = begin;
        for (PlainWorm earlier : batch) {
            if (steps.get(earlier.number) < steps.get(worm.number)) {
                boolean sent = earlier.source == worm.source;
                boolean received = earlier.sink == worm.source;
                if ((sent && earlier.injected < 0) || (received && earlier.delivered < 0)) {
                    return PlainTerminals.NOT_YET;
                }
                ready = Math.max(ready, Math.max(sent ? earlier.injected + 1 : 0, received ? earlier.delivered : 0));
            }
        }
        return ready + options.lateness(steps.get(worm.number), worm.source);
    }

    private void add(int step) {
        Network network = schedule.network();
        List<Integer> used = new ArrayList<>();
        for (Transfer transfer : schedule.steps().get(step)) {
            List<PlainWorm.Hop> hops = new ArrayList<>();
            for (int hop = 0; hop < transfer.hops(); hop++) {
                int first = network.channel(transfer.node(hop), transfer.node(hop + 1));
                int channel = transfer.hasLanes()
                        ? first + transfer.lane(hop)
                        : Collections.min(
                                IntStream.range(first, first + network.lanes(network.from(first), network.to(first)))
                                        .boxed()
                                        .toList(),
                                Comparator.comparingInt(lane -> Collections.frequency(used, capacity(lane))));
                used.add(capacity(channel));
                hops.add(new PlainWorm.Hop(channel, transfer.vc(hop), transfer.vc(hop)));
            }
            worms.add(new PlainWorm(worms.size(), transfer.sender(), transfer.receiver(), options.flits(), hops));
            steps.add(step);
        }
    }

    private int capacity(int channel) {
        return schedule.model().duplex() == Duplex.HALF ? schedule.network().link(channel) : channel;
    }
}
