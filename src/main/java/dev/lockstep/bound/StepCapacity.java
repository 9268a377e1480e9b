package dev.lockstep.bound;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Model.Duplex;
import dev.lockstep.schedule.Problem;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What a network can carry in one step. A resource carries one transfer: it is a channel, or under half duplex a
 * channel and its opposite.
 */
final class StepCapacity {
    private final Network network;
    private final Model model;
    private final int[] resourceOf;
    private final int resources;

    StepCapacity(Network network, Model model) {
        this.network = network;
        this.model = model;
        resourceOf = new int[network.channels()];
        int next = 0;
        for (int channel = 0; channel < resourceOf.length; channel++) {
            int first = halfDuplex() ? network.link(channel) : channel;
            resourceOf[channel] = first == channel ? next++ : resourceOf[first];
        }
        resources = next;
    }

    StepCapacity(Problem problem) {
        this(problem.network(), problem.model());
    }

    boolean halfDuplex() {
        return model.duplex() == Duplex.HALF;
    }

    /** Resources are numbered from 0. */
    int resourceOf(int channel) {
        return resourceOf[channel];
    }

    int resources() {
        return resources;
    }

    int resources(List<Integer> channels) {
        return (int) channels.stream().mapToInt(this::resourceOf).distinct().count();
    }

    String resourceName() {
        return halfDuplex() ? "half-duplex link" : "channel";
    }

    /** The transfers that a terminal can start in a step. */
    int maxSends(int terminal) {
        return Math.min(model.ports(), network.outDegree(terminal));
    }

    /** The transfers that a terminal can end in a step. */
    int maxReceives(int terminal) {
        return Math.min(model.ports(), network.inDegree(terminal));
    }

    /** The transfers that fit in a step, as each takes a resource at its sender and a resource at its receiver. */
    int maxTransfers() {
        int terminalEnds = 0;
        for (int channel = 0; channel < resourceOf.length; channel++) {
            if (!halfDuplex() || network.link(channel) == channel) {
                terminalEnds += network.isTerminal(network.from(channel)) ? 1 : 0;
                terminalEnds += network.isTerminal(network.to(channel)) ? 1 : 0;
            }
        }
        return terminalEnds / 2;
    }

    int totalSends() {
        return IntStream.range(0, network.terminals()).map(this::maxSends).sum();
    }

    int totalReceives() {
        return IntStream.range(0, network.terminals()).map(this::maxReceives).sum();
    }
}
