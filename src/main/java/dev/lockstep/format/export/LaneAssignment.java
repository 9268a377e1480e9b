package dev.lockstep.format.export;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Model.Duplex;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.validate.Validator;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/** Finds the channel of every hop: the lane that a transfer states, or the lowest still free in the step's order. */
public final class LaneAssignment {
    /** The channel of a hop that the network does not have. */
    public static final int MISSING = -1;

    private final Network network;
    private final boolean halfDuplex;
    private final boolean slotted;
    private final Map<Integer, BitSet> takenInStep = new HashMap<>();

    private LaneAssignment(Schedule schedule) {
        network = schedule.network();
        halfDuplex = schedule.model().duplex() == Duplex.HALF;
        slotted = schedule.model().switching() == Switching.TDM;
    }

    /** The channel ids by step, transfer and hop. In cycles they are those that the validator gives. */
    public static int[][][] of(Schedule given) {
        Schedule schedule = given.model().unit() == Model.Unit.CYCLE ? Validator.withStatedLanes(given) : given;
        LaneAssignment lanes = new LaneAssignment(schedule);
        int[][][] channels = new int[schedule.steps().size()][][];
        for (int step = 0; step < channels.length; step++) {
            channels[step] = new int[schedule.steps().get(step).size()][];
            for (int index = 0; index < channels[step].length; index++) {
                channels[step][index] = lanes.route(schedule.steps().get(step).get(index), step);
            }
            lanes.takenInStep.remove(step);
        }
        return channels;
    }

    private int[] route(Transfer transfer, int step) {
        int[] channels = new int[transfer.hops()];
        for (int hop = 0; hop < channels.length; hop++) {
            BitSet taken = takenInStep.computeIfAbsent(slotted ? step + hop : step, unused -> new BitSet());
            channels[hop] = choose(transfer, hop, taken);
            if (channels[hop] != MISSING) {
                taken.set(capacity(channels[hop]));
            }
        }
        return channels;
    }

    private int choose(Transfer transfer, int hop, BitSet taken) {
        int first = network.channel(transfer.node(hop), transfer.node(hop + 1));
        int lanes = network.lanes(transfer.node(hop), transfer.node(hop + 1));
        if (transfer.lane(hop) < 0 || transfer.lane(hop) >= lanes) {
            return MISSING;
        }
        for (int lane = 0; !transfer.hasLanes() && lane < lanes; lane++) {
            if (!taken.get(capacity(first + lane))) {
                return first + lane;
            }
        }
        return first + transfer.lane(hop);
    }

    private int capacity(int channel) {
        return halfDuplex ? network.link(channel) : channel;
    }
}
