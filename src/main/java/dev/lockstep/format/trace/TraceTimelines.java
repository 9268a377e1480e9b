package dev.lockstep.format.trace;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.Costs;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.schedule.TransferTimes;
import dev.lockstep.simulate.Trace;
import dev.lockstep.simulate.message.MessageSimulation;
import java.util.List;

/** Turns the runs of either simulator into a {@link TraceTimeline}. */
final class TraceTimelines {
    private static final int PICOSECONDS_PER_TICK = 1_000;

    private TraceTimelines() {}

    /** The spans of worms that are stuck end with the run. */
    static TraceTimeline of(Trace trace, Schedule schedule) {
        TraceTimeline timeline = new TraceTimeline(schedule, schedule.network());
        long lastCycle = trace.simulation().cycles() + 1;
        for (int number = 0; number < trace.worms().size(); number++) {
            Trace.Worm worm = trace.worms().get(number);
            if (worm.started() == Trace.NEVER) {
                continue;
            }
            TraceTimeline.TracedMessage message = new TraceTimeline.TracedMessage(
                    schedule.steps().get(worm.step()).get(worm.index()),
                    (schedule.model().isTimed() ? number : worm.step()) + 1,
                    trace.flits(),
                    worm.headCrossed(-1),
                    worm.stall());
            if (worm.delivered() == Trace.NEVER) {
                timeline.addUndelivered(message, worm.started(), lastCycle);
            } else {
                timeline.addDelivered(message, worm.started(), worm.headCrossed(worm.hops()), worm.delivered());
            }
            for (int hop = 0; hop < worm.hops() && worm.headCrossed(hop) != Trace.NEVER; hop++) {
                long end = worm.tailCrossed(hop) == Trace.NEVER ? lastCycle : worm.tailCrossed(hop) + 1;
                timeline.addCarrying(message, worm.channel(hop), worm.headCrossed(hop), end);
            }
        }
        return timeline.assignRows();
    }

    static TraceTimeline of(MessageSimulation run, Schedule schedule) {
        TraceTimeline timeline = new TraceTimeline(schedule, schedule.network().merged());
        List<Transfer> transfers = schedule.stream().toList();
        for (int number = 0; number < transfers.size(); number++) {
            if (run.start(number) != MessageSimulation.NEVER) {
                add(
                        timeline,
                        schedule.problem(),
                        transfers.get(number),
                        number + 1,
                        run.start(number),
                        run.arrival(number));
            }
        }
        return timeline.assignRows();
    }

    /** A message that was slowed down is shown on each of its channels for as long as on the slowest. */
    private static void add(
            TraceTimeline timeline, Problem problem, Transfer transfer, int tag, long start, long arrival) {
        Costs.Bytes costs = problem.model().byteCosts();
        Network network = problem.network().merged();
        long departed = start + costs.startup();
        long latency = TransferTimes.latency(problem, transfer, transfer.hops());
        long stall = arrival - departed - latency - TransferTimes.duration(problem, transfer);
        TraceTimeline.TracedMessage message = new TraceTimeline.TracedMessage(
                transfer,
                tag,
                Math.round(problem.collective().bytesOf(transfer).doubleValue()),
                ticks(departed),
                ticks(stall));
        timeline.addDelivered(message, ticks(start), ticks(departed + latency), ticks(arrival));
        for (int hop = 0; hop < transfer.hops(); hop++) {
            long before = TransferTimes.latency(problem, transfer, hop);
            timeline.addCarrying(
                    message,
                    network.channel(transfer.node(hop), transfer.node(hop + 1)),
                    ticks(costs.holdLatency() || hop == 0 ? start : departed + before),
                    ticks(costs.holdLatency() ? arrival : arrival - latency + before));
        }
    }

    private static long ticks(long picoseconds) {
        return (picoseconds + PICOSECONDS_PER_TICK / 2) / PICOSECONDS_PER_TICK;
    }
}
