package dev.lockstep.schedule;

import dev.lockstep.input.InputException;
import dev.lockstep.input.Limit;
import dev.lockstep.input.Quantities;
import dev.lockstep.network.ChannelFigures;
import dev.lockstep.network.Distances;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Kind.Payload;
import dev.lockstep.schedule.Model.Routing;
import dev.lockstep.schedule.Model.Switching;
import java.util.List;
import java.util.stream.IntStream;

/** A collective on a network under a model: what a schedule solves. */
public record Problem(Network network, Collective collective, Model model) {
    public Problem {
        if (model.routing() == Routing.DIMENSION_ORDER && network.grid().isEmpty()) {
            throw new InputException("dimension-order routing needs an undamaged mesh, torus, ring or hypercube, and "
                    + network + " is none: use --routing minimal");
        }
        if (collective.isSized() != model.costs() instanceof Costs.Bytes) {
            throw new IllegalArgumentException("a collective has a size just if its model is in bytes");
        }
        if (collective.isSized()) {
            requireBandwidths(network, model);
        }
    }

    private static void requireBandwidths(Network network, Model model) {
        for (int channel = 0; channel < network.channels(); channel++) {
            if (!network.figures(channel).hasBandwidth()) {
                throw new InputException("link " + network.describe(channel) + " of " + network
                        + " has no bandwidth: state one there, as in 50GB/s, or give --bandwidth");
            }
        }
        Network merged = network.merged();
        for (int channel = 0; model.duplex() == Model.Duplex.HALF && channel < merged.channels(); channel++) {
            if (merged.figures(channel).bandwidth()
                    != merged.figures(merged.link(channel)).bandwidth()) {
                throw new InputException("the two directions of link " + merged.describe(channel)
                        + " differ in bandwidth, and --duplex half shares one: make them equal, or use --duplex full");
            }
        }
    }

    public Problem withCollective(Collective other) {
        return new Problem(network, other, model);
    }

    public Problem withModel(Model other) {
        return new Problem(network, collective, other);
    }

    /** Refuses a problem that has no schedule, or whose schedule would pass the size limits. */
    public void requireSolvable() {
        Limit limit = model.switching() == Switching.STORE_AND_FORWARD ? Limit.TRANSFERS : Limit.HOPS;
        limit.check(
                collective + " on " + network,
                collective.parts().stream()
                        .map(Part::collective)
                        .mapToDouble(this::minHops)
                        .sum());
        if (collective.isSized() && serialTime() > Quantities.MAX_PICOSECONDS) {
            throw new InputException(
                    "the transfers of " + collective + " on " + network
                            + " add up to more than 13 days, which is too long to count in picoseconds: use a smaller size, faster links or shorter delays");
        }
    }

    /** The picoseconds of a problem in bytes if every piece went to every receiver hop by hop, one hop at a time. */
    public double serialTime() {
        List<ChannelFigures> figures = IntStream.range(0, network.channels())
                .mapToObj(network::figures)
                .toList();
        double perByte = (double) Quantities.PICOSECONDS_PER_SECOND
                / figures.stream().mapToLong(ChannelFigures::bandwidth).min().orElse(1);
        double perHop = model.byteCosts().startup()
                + figures.stream().mapToLong(ChannelFigures::latency).max().orElse(0)
                + 1.0;
        double[] time = {0};
        for (Part part : collective.parts()) {
            Collective own = part.collective();
            double common = own.pieceBytes(0, 0).doubleValue();
            int passes = own.kind() == Kind.ALLREDUCE ? 2 : 1;
            own.forEachPair((sender, receiver, pieces) -> time[0] += (double) passes
                    * pieces
                    * network.distances().between(sender, receiver)
                    * (perHop
                            + perByte
                                    * (own.hasEqualPieces()
                                            ? common
                                            : own.pieceBytes(sender, receiver).doubleValue())));
        }
        return time[0];
    }

    private double minHops(Collective part) {
        Distances distances = network.distances();
        Payload payload = part.payload();
        long[] hops = new long[network.terminals()];
        part.forEachPair((sender, receiver, pieces) -> {
            if (!distances.reaches(sender, receiver)) {
                throw new InputException("no path leads from '" + network.name(sender) + "' to '"
                        + network.name(receiver) + "' in " + network + ": add a link, or " + howToLeaveOut());
            }
            // Each private chunk goes its own way. A shared chunk or a sum must at least span its longest.
            long pathHops = (long) pieces * distances.between(sender, receiver);
            int owner = payload == Payload.SUM ? receiver : sender;
            hops[owner] = payload == Payload.PRIVATE ? hops[owner] + pathHops : Math.max(hops[owner], pathHops);
        });
        List<Integer> owners = payload == Payload.SUM ? part.blocks() : part.senders();
        return owners.stream().mapToDouble(owner -> hops[owner]).sum();
    }

    private String howToLeaveOut() {
        if (collective.isCombined()) {
            return "choose groups whose terminals reach each other";
        }
        if (collective.kind().listsPairs()) {
            return "list only the pairs that can be joined, with pairs:FILE";
        }
        if (collective.root() < 0) {
            return "leave that terminal out with --senders or --receivers";
        }
        return "leave that terminal out with " + (collective.kind().fromRoot() ? "--receivers" : "--senders");
    }

    @Override
    public String toString() {
        return collective + " on " + network + " (" + model + ")";
    }
}
