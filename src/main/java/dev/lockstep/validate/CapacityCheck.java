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

/** Plays the steps in order, gives each hop its lane, and finds the channels and ports that carry too much. */
final class CapacityCheck {
    private final TransferIndex ledger;
    private final ViolationCollector findings;
    private final Network network;
    private final Model model;
    private final int[] resourceOf;
    private final ResourceUsage channels;
    private final ResourceUsage starts;
    private final ResourceUsage ends;
    private final DeadlockCheck dependencies;

    CapacityCheck(TransferIndex ledger, ViolationCollector findings) {
        this.ledger = ledger;
        this.findings = findings;
        network = ledger.network();
        model = ledger.model();
        resourceOf = new int[network.channels()];
        Arrays.setAll(resourceOf, channel -> model.duplex() == Duplex.HALF ? network.link(channel) : channel);
        channels = new ResourceUsage(network.channels(), 1);
        starts = new ResourceUsage(network.nodes(), model.ports());
        ends = new ResourceUsage(network.nodes(), model.ports());
        dependencies = new DeadlockCheck(ledger);
    }

    void check() {
        if (ledger.slotted()) {
            playSlots();
        } else {
            playSteps();
        }
        dependencies.reportCycle(findings);
    }

    private void playSteps() {
        for (int step = 0; ledger.first(step) < ledger.size(); step++) {
            for (int number = ledger.first(step); number < ledger.first(step + 1); number++) {
                Transfer transfer = ledger.transfer(number);
                starts.add(transfer.sender(), number);
                ends.add(transfer.receiver(), number);
                int previous = -1;
                for (int hop = 0; hop < transfer.hops(); hop++) {
                    int channel = cross(number, hop);
                    if (model.sync() == Sync.NONE && previous >= 0 && channel >= 0) {
                        dependencies.add(previous, transfer.vc(hop - 1), channel, transfer.vc(hop), number);
                    }
                    previous = channel;
                }
            }
            settle(step);
        }
    }

    /** Moves the flits in flight one hop a slot, oldest first. */
    private void playSlots() {
        int[] flying = new int[ledger.size()];
        int count = 0;
        for (int slot = 0; count > 0 || ledger.first(slot) < ledger.size(); slot++) {
            for (int number = ledger.first(slot); number < ledger.first(slot + 1); number++) {
                starts.add(ledger.transfer(number).sender(), number);
                flying[count++] = number;
            }
            int kept = 0;
            for (int i = 0; i < count; i++) {
                int number = flying[i];
                if (ledger.arrival(number) == slot) {
                    ends.add(ledger.transfer(number).receiver(), number);
                } else {
                    cross(number, slot - ledger.step(number));
                    flying[kept++] = number;
                }
            }
            count = kept;
            settle(slot);
        }
    }

    /** Claims the channel of a hop and returns it, or -1 if the network lacks it. */
    private int cross(int number, int hop) {
        Transfer transfer = ledger.transfer(number);
        int from = transfer.node(hop);
        int to = transfer.node(hop + 1);
        int first = network.channel(from, to);
        int lane = transfer.lane(hop);
        if (first < 0 || lane < 0 || (lane > 0 && lane >= network.lanes(from, to))) {
            return -1;
        }
        int channel = transfer.hasLanes() || channels.isFree(resourceOf[first])
                ? first + lane
                : lowestFree(first, network.lanes(from, to));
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

    private void settle(int step) {
        channels.settle(
                (channel, users) -> findings.add(Rule.CONGESTION, step, () -> congestion(step, channel, users)));
        starts.settle((node, users) -> reportPorts(step, node, "starts", users));
        ends.settle((node, users) -> reportPorts(step, node, "ends", users));
    }

    private Detail congestion(int step, int channel, List<Integer> users) {
        int opposite = model.duplex() == Duplex.HALF ? network.opposite(channel) : -1;
        return new Detail(
                (opposite < 0 ? "channel " : "half-duplex link ") + network.describe(channel) + " carries "
                        + users.size() + " transfers: " + ledger.describe(users, step),
                users,
                opposite < 0 ? List.of(channel) : List.of(channel, opposite),
                List.of());
    }

    private void reportPorts(int step, int node, String verb, List<Integer> users) {
        if (network.isTerminal(node)) {
            findings.add(
                    Rule.PORTS,
                    step,
                    () -> new Detail(
                            "terminal " + ledger.name(node) + " " + verb + " " + users.size() + " transfers with "
                                    + Plural.count(model.ports(), "port") + ": "
                                    + ledger.describe(users, step),
                            users,
                            List.of(),
                            List.of(node)));
        }
    }
}
