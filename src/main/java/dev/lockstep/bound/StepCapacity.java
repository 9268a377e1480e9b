package dev.lockstep.bound;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Model.Duplex;
import dev.lockstep.schedule.Problem;
import java.util.List;
import java.util.stream.IntStream;

/** What a network can carry in one step. A carrier is a channel, or under half duplex a channel and its opposite. */
final class StepCapacity {
    private final Network network;
    private final Model model;
    private final int[] carrierOf;
    private final int carriers;

    StepCapacity(Network network, Model model) {
        this.network = network;
        this.model = model;
        carrierOf = new int[network.channels()];
        int next = 0;
        for (int channel = 0; channel < carrierOf.length; channel++) {
            int first = halfDuplex() ? network.link(channel) : channel;
            carrierOf[channel] = first == channel ? next++ : carrierOf[first];
        }
        carriers = next;
    }

    StepCapacity(Problem problem) {
        this(problem.network(), problem.model());
    }

    boolean halfDuplex() {
        return model.duplex() == Duplex.HALF;
    }

    /** Carriers are numbered from 0. */
    int carrierOf(int channel) {
        return carrierOf[channel];
    }

    int carriers() {
        return carriers;
    }

    int carriers(List<Integer> channels) {
        return (int) channels.stream().mapToInt(this::carrierOf).distinct().count();
    }

    String carrierName() {
        return halfDuplex() ? "half-duplex link" : "channel";
    }

    /** The transfers that a terminal can start in a step. */
    int starts(int terminal) {
        return Math.min(model.ports(), network.outDegree(terminal));
    }

    /** The transfers that a terminal can end in a step. */
    int ends(int terminal) {
        return Math.min(model.ports(), network.inDegree(terminal));
    }

    /** The worms that fit in a step, as each takes a carrier at its sender and a carrier at its receiver. */
    int worms() {
        int doors = 0;
        for (int channel = 0; channel < carrierOf.length; channel++) {
            if (!halfDuplex() || network.link(channel) == channel) {
                doors += network.isTerminal(network.from(channel)) ? 1 : 0;
                doors += network.isTerminal(network.to(channel)) ? 1 : 0;
            }
        }
        return doors / 2;
    }

    int allStarts() {
        return IntStream.range(0, network.terminals()).map(this::starts).sum();
    }

    int allEnds() {
        return IntStream.range(0, network.terminals()).map(this::ends).sum();
    }
}
