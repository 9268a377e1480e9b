package dev.lockstep.validate;

import dev.lockstep.input.Plural;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Model.Duplex;
import dev.lockstep.schedule.Model.Sync;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.validate.Violation.Rule;
import dev.lockstep.validate.ViolationCollector.Detail;
import java.util.Arrays;
import java.util.List;

/** Goes through the steps in order, gives each hop its lane, and finds the channels and ports that carry too much. */
final class CapacityCheck {
    private final TransferIndex index;
    private final ViolationCollector violations;
    private final Network network;
    private final Model model;
    private final int[] resourceOf;
    private final ResourceUsage channels;
    private final ResourceUsage starts;
    private final ResourceUsage ends;
    private final DeadlockCheck deadlockCheck;

    CapacityCheck(TransferIndex index, ViolationCollector violations) {
        this.index = index;
        this.violations = violations;
        network = index.network();
        model = index.model();
        resourceOf = new int[network.channels()];
        Arrays.setAll(resourceOf, channel -> model.duplex() == Duplex.HALF ? network.link(channel) : channel);
        channels = new ResourceUsage(network.channels(), 1);
        starts = new ResourceUsage(network.nodes(), model.ports());
        ends = new ResourceUsage(network.nodes(), model.ports());
        deadlockCheck = new DeadlockCheck(index);
    }

    void check() {
        if (index.slotted()) {
            checkSlots();
        } else {
            checkSteps();
        }
        deadlockCheck.reportCycle(violations);
    }

    private void checkSteps() {
        for (int step = 0; index.first(step) < index.size(); step++) {
            for (int number = index.first(step); number < index.first(step + 1); number++) {
                Transfer transfer = index.transfer(number);
                starts.add(transfer.sender(), number);
                ends.add(transfer.receiver(), number);
                int previous = -1;
                for (int hop = 0; hop < transfer.hops(); hop++) {
                    int channel = claimChannel(number, hop);
                    if (model.sync() == Sync.NONE && previous >= 0 && channel >= 0) {
                        deadlockCheck.add(previous, transfer.vc(hop - 1), channel, transfer.vc(hop), number);
                    }
                    previous = channel;
                }
            }
            finishStep(step);
        }
    }

    /** Moves the flits in flight one hop a slot, oldest first. */
    private void checkSlots() {
        int[] inFlight = new int[index.size()];
        int count = 0;
        for (int slot = 0; count > 0 || index.first(slot) < index.size(); slot++) {
            for (int number = index.first(slot); number < index.first(slot + 1); number++) {
                starts.add(index.transfer(number).sender(), number);
                inFlight[count++] = number;
            }
            int kept = 0;
            for (int i = 0; i < count; i++) {
                int number = inFlight[i];
                if (index.lastStep(number) == slot) {
                    ends.add(index.transfer(number).receiver(), number);
                } else {
                    claimChannel(number, slot - index.step(number));
                    inFlight[kept++] = number;
                }
            }
            count = kept;
            finishStep(slot);
        }
    }

    /** Claims the channel of a hop and returns it, or -1 if the network lacks it. */
    private int claimChannel(int number, int hop) {
        Transfer transfer = index.transfer(number);
        int stated = HopIndex.statedChannel(network, transfer, hop);
        if (stated == HopIndex.MISSING) {
            return -1;
        }
        int channel = transfer.hasLanes() || channels.isFree(resourceOf[stated])
                ? stated
                : lowestFree(stated, network.lanes(transfer.node(hop), transfer.node(hop + 1)));
        channels.add(resourceOf[channel], number);
        return channel;
    }

    private int lowestFree(int first, int lanes) {
        for (int channel = first; channel < first + lanes; channel++) {
            if (channels.isFree(resourceOf[channel])) {
                return channel;
            }
        }
        return first;
    }

    private void finishStep(int step) {
        channels.finishStep(
                (channel, users) -> violations.add(Rule.CONGESTION, step, () -> congestion(step, channel, users)));
        starts.finishStep((node, users) -> reportPorts(step, node, "starts", users));
        ends.finishStep((node, users) -> reportPorts(step, node, "ends", users));
    }

    private Detail congestion(int step, int channel, List<Integer> users) {
        return new Detail(
                index.describeCapacity(channel) + " carries " + users.size() + " transfers: "
                        + index.describe(users, step),
                users,
                index.sharingCapacity(channel),
                List.of());
    }

    private void reportPorts(int step, int node, String verb, List<Integer> users) {
        if (network.isTerminal(node)) {
            violations.add(
                    Rule.PORTS,
                    step,
                    () -> new Detail(
                            "terminal " + index.name(node) + " " + verb + " " + users.size() + " transfers with "
                                    + Plural.count(model.ports(), "port") + ": "
                                    + index.describe(users, step),
                            users,
                            List.of(),
                            List.of(node)));
        }
    }
}
