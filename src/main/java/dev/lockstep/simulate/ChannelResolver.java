package dev.lockstep.simulate;

import dev.lockstep.input.InputException;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Model.Duplex;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import java.util.Arrays;
import java.util.List;

/**
 * Turns the node paths of one step after another into channels, and detects whether any two worms of a step share a
 * channel or a port. O(hops) a step; the tables are stamped with the step and never cleared.
 */
final class ChannelResolver {
    private final Schedule schedule;
    private final Network network;
    private final Model model;

    /**
     * By channel or half-duplex link, then by sender, then by receiver: the last step that used it, plus 1, and the
     * number of uses in that step.
     */
    private final int[] stamps;

    private final int[] uses;
    private final int[] wormsPerChannel;
    private int[] channels = new int[64];
    private int size;
    private int stamp;
    private boolean contended;

    ChannelResolver(Schedule schedule) {
        this.schedule = schedule;
        network = schedule.network();
        model = schedule.model();
        stamps = new int[network.channels() + 2 * network.nodes()];
        uses = new int[stamps.length];
        wormsPerChannel = new int[network.channels()];
    }

    /** The channels of the steps added since the last {@link #clear}, worm after worm. */
    int[] channels() {
        return channels;
    }

    /** By channel: the worms of all steps ever added. */
    int[] wormsPerChannel() {
        return wormsPerChannel;
    }

    void clear() {
        size = 0;
    }

    /** Appends a step's channels, and tells whether any two of its worms share a channel or a port. */
    boolean add(int step) {
        stamp = step + 1;
        contended = false;
        List<Transfer> transfers = schedule.steps().get(step);
        for (int index = 0; index < transfers.size(); index++) {
            try {
                add(transfers.get(index));
            } catch (InputException fault) {
                throw fault.at(describePosition(schedule, step, index));
            }
        }
        return contended;
    }

    /** A transfer's position, for a message. A timed schedule counts among the transfers of the same start. */
    static String describePosition(Schedule schedule, int step, int index) {
        String group = schedule.model().isTimed()
                ? "cycle " + schedule.steps().get(step).get(index).start()
                : "step " + (step + 1);
        return group + ", transfer " + (index + 1);
    }

    /** The channel of a hop: its stated lane, or else lane 0. A hop that the network lacks is refused. */
    static int channel(Network network, Transfer transfer, int hop) {
        int from = transfer.node(hop);
        int to = transfer.node(hop + 1);
        int first = network.channel(from, to);
        int lane = transfer.lane(hop);
        if (first < 0 || lane < 0 || (lane > 0 && lane >= network.lanes(from, to))) {
            throw new InputException(
                    "there is no " + (first < 0 ? "channel" : "lane " + lane) + " from '" + network.name(from)
                            + "' to '" + network.name(to) + "', so the schedule cannot run: mend the path");
        }
        return first + lane;
    }

    /** Whether a channel is followed by a further lane between the same nodes. */
    static boolean hasNextLane(Network network, int channel) {
        return channel + 1 < network.channels()
                && network.to(channel + 1) == network.to(channel)
                && network.from(channel + 1) == network.from(channel);
    }

    /** The capacity that a channel draws on: its link under half duplex, otherwise its own. */
    static int resourceOf(Network network, Model model, int channel) {
        return model.duplex() == Duplex.HALF ? network.link(channel) : channel;
    }

    private void add(Transfer transfer) {
        int hops = transfer.hops();
        if (size + hops > channels.length) {
            channels = Arrays.copyOf(channels, size + hops + size / 2);
        }
        for (int hop = 0; hop < hops; hop++) {
            requireVc(transfer.vc(hop));
            int channel = channel(network, transfer, hop);
            if (!transfer.hasLanes() && hasNextLane(network, channel)) {
                channel = leastUsedLane(channel);
            }
            use(resourceOf(channel), 1);
            wormsPerChannel[channel]++;
            channels[size++] = channel;
        }
        contended |= hops == 0;
        if (!model.allPorts()) {
            use(network.channels() + transfer.sender(), model.ports());
            use(network.channels() + network.nodes() + transfer.receiver(), model.ports());
        }
    }

    private void requireVc(int vc) {
        if (vc < 0 || vc >= model.vcs()) {
            throw new InputException("it takes VC " + vc + ", but the channels have only "
                    + (model.vcs() == 1 ? "VC 0" : "VCs 0 to " + (model.vcs() - 1))
                    + ", so the schedule cannot run: raise --vcs or mend the transfer");
        }
    }

    private int leastUsedLane(int first) {
        int best = first;
        for (int lane = first; used(resourceOf(best)) > 0 && hasNextLane(network, lane); lane++) {
            if (used(resourceOf(lane + 1)) < used(resourceOf(best))) {
                best = lane + 1;
            }
        }
        return best;
    }

    private int resourceOf(int channel) {
        return resourceOf(network, model, channel);
    }

    private int used(int resource) {
        return stamps[resource] == stamp ? uses[resource] : 0;
    }

    private void use(int resource, int capacity) {
        uses[resource] = used(resource) + 1;
        stamps[resource] = stamp;
        contended |= uses[resource] > capacity;
    }
}
