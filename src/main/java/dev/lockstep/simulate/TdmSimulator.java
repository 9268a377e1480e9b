package dev.lockstep.simulate;

import dev.lockstep.input.InputException;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.RouterConfig;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.simulate.engine.LinkLatencies;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The timing of TDM: a chunk is one flit, a slot is one cycle, and a flit crosses a channel in each. A valid schedule
 * therefore takes as many cycles as it has slots. Where flits collide, the later one queues for the channel's or the
 * port's next free slot, which counts as a stall. O(hops), with a linked list of flits for each slot.
 */
final class TdmSimulator {
    private static final int END = -1;

    private final Schedule schedule;
    private final Network network;
    private final Model model;
    private final WormTable flits;
    private final boolean traced;
    private final List<Trace.Worm> trace = new ArrayList<>();

    /**
     * By channel or half-duplex link, then by sender, then by receiver: the first free position. A resource of capacity
     * c has the positions from s * c to s * c + c - 1 in slot s.
     */
    private final long[] nextFreePosition;

    private final int[] loads;

    /** By flit: its next hop, or -1 before its injection; and the next flit of its slot. */
    private final int[] hops;

    private final int[] nextInSlot;
    private int[] firstInSlot = {};
    private int[] lastInSlot = {};

    TdmSimulator(Schedule schedule, boolean traced) {
        this.schedule = schedule;
        this.traced = traced;
        network = schedule.network();
        model = schedule.model();
        flits = new WormTable(
                schedule, 0, schedule.steps().size(), new int[0], new LinkLatencies(network, RouterConfig.DEFAULT));
        nextFreePosition = new long[network.channels() + 2 * network.nodes()];
        loads = new int[network.channels()];
        hops = new int[flits.count()];
        Arrays.fill(hops, -1);
        nextInSlot = new int[flits.count()];
    }

    Trace run() {
        int nextToStart = 0;
        for (int slot = 0; slot < firstInSlot.length || nextToStart < flits.count(); slot++) {
            for (; nextToStart < flits.count() && flits.steps[nextToStart] == slot; nextToStart++) {
                enqueue(nextToStart, slot);
                if (traced) {
                    trace.add(new Trace.Worm(slot, flits.index(nextToStart), new int[flits.hops(nextToStart)], 1));
                }
            }
            int flit = slot < firstInSlot.length ? firstInSlot[slot] : END;
            while (flit != END) {
                int next = nextInSlot[flit];
                advance(flit, slot);
                flit = next;
            }
        }
        return new Trace(result().toSimulation(flits.count(), loads, 1), 1, true, trace);
    }

    private void advance(int flit, int slot) {
        Transfer transfer = flits.transfers[flit];
        if (hops[flit] < 0) {
            int injection = move(flit, claimPort(transfer.sender(), slot));
            if (injection > slot) {
                enqueue(flit, injection);
                return;
            }
        }
        if (hops[flit] == transfer.hops()) {
            flits.delivered[flit] = move(flit, claimPort(network.nodes() + transfer.receiver(), slot)) + 1L;
            return;
        }
        int channel = channel(flit, slot);
        loads[channel]++;
        if (traced) {
            trace.get(flit).assign(hops[flit], channel);
        }
        enqueue(flit, move(flit, claim(resourceOf(channel), slot, 1)) + 1);
    }

    private int move(int flit, int slot) {
        if (traced) {
            trace.get(flit).record(hops[flit], 0, (long) slot - flits.steps[flit]);
        }
        hops[flit]++;
        return slot;
    }

    /** The stated lane, or else the lowest of those that are free soonest. */
    private int channel(int flit, int slot) {
        Transfer transfer = flits.transfers[flit];
        int best;
        try {
            best = ChannelResolver.channel(network, transfer, hops[flit]);
        } catch (InputException fault) {
            throw fault.at(ChannelResolver.describePosition(schedule, flits.steps[flit], flits.index(flit)));
        }
        for (int lane = best; !transfer.hasLanes() && ChannelResolver.hasNextLane(network, lane); lane++) {
            if (Math.max(slot, nextFreePosition[resourceOf(lane + 1)]) < nextFreePosition[resourceOf(best)]) {
                best = lane + 1;
            }
        }
        return best;
    }

    private int resourceOf(int channel) {
        return ChannelResolver.resourceOf(network, model, channel);
    }

    private int claimPort(int port, int slot) {
        return model.allPorts() ? slot : claim(network.channels() + port, slot, model.ports());
    }

    private int claim(int resource, int slot, int capacity) {
        long position = Math.max(nextFreePosition[resource], (long) slot * capacity);
        nextFreePosition[resource] = position + 1;
        return (int) (position / capacity);
    }

    private void enqueue(int flit, int slot) {
        if (slot >= firstInSlot.length) {
            int before = firstInSlot.length;
            firstInSlot = Arrays.copyOf(
                    firstInSlot, Math.max(2 * slot, schedule.steps().size() + 1));
            lastInSlot = Arrays.copyOf(lastInSlot, firstInSlot.length);
            Arrays.fill(firstInSlot, before, firstInSlot.length, END);
        }
        if (firstInSlot[slot] == END) {
            firstInSlot[slot] = flit;
        } else {
            nextInSlot[lastInSlot[slot]] = flit;
        }
        lastInSlot[slot] = flit;
        nextInSlot[flit] = END;
    }

    /** The slots before the last flit's own count as serialisation. */
    private PartialSimulation result() {
        CycleBreakdown last = CycleBreakdown.ZERO;
        long stalls = 0;
        for (int flit = 0; flit < flits.count(); flit++) {
            long zeroLoadLatency = flits.hops(flit) + 1L;
            long stall = flits.delivered[flit] - flits.steps[flit] - zeroLoadLatency;
            stalls += stall;
            if (flits.delivered[flit] > last.total()) {
                last = new CycleBreakdown(0, zeroLoadLatency, flits.steps[flit], stall, 0, 0, 0);
            }
            if (traced) {
                trace.get(flit).finish(flits.steps[flit], flits.delivered[flit], zeroLoadLatency);
            }
        }
        return new PartialSimulation(last, 0, stalls, flits.count(), null);
    }
}
