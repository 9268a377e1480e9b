package dev.lockstep.network;

import dev.lockstep.input.InputException;
import dev.lockstep.input.Limit;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Changes that follow any network after a plus sign: fat nodes and parallel links. */
public final class Modifiers {
    private static final Family FAT =
            new Family("fat:K", "octagon+fat:2", "each terminal becomes a router with K terminals");
    private static final Family LINKS = new Family("links:K", "ring:8+links:2", "each link becomes K parallel ones");

    private Modifiers() {}

    public static List<Family> all() {
        return List.of(FAT, LINKS);
    }

    /** Applies modifiers such as {@code links:2+fat:4}, from left to right. */
    public static Network apply(Network network, String typed) {
        Network result = network;
        for (String modifier : typed.split("\\+", -1)) {
            NetworkSpec spec = Families.match("modifier", modifier, all());
            String label = result + "+" + spec;
            int factor = spec.size(0, 1);
            boolean fat = spec.family().equals(FAT);
            NetworkBuilder builder = fat ? fat(result, label, factor) : parallel(result, label, channel -> factor);
            result = result.spec().isPresent()
                    ? builder.buildSpec(fat ? null : result.grid().orElse(null))
                    : builder.build();
        }
        return result;
    }

    /** The terminal named T, of rank R, becomes the switch rT with the terminals R * K to R * K + K - 1. */
    private static NetworkBuilder fat(Network network, String label, int each) {
        for (String name : network.names().subList(0, network.terminals())) {
            if (network.find("r" + name) >= network.terminals()) {
                throw new InputException(network + " already has the router r" + name + " that +fat would make:"
                        + " give +fat once, with the product, as in +fat:4 for +fat:2+fat:2");
            }
        }
        Limit.NODES.check(label, (double) network.terminals() * each + network.nodes());
        int terminals = network.terminals() * each;
        NetworkBuilder builder = NetworkBuilder.numbered(label, terminals);
        for (int node = 0; node < network.nodes(); node++) {
            builder.addSwitch((network.isTerminal(node) ? "r" : "") + network.name(node));
        }
        for (int terminal = 0; terminal < terminals; terminal++) {
            builder.addLink(terminal, terminals + terminal / each);
        }
        for (int channel = 0; channel < network.channels(); channel++) {
            builder.addChannel(
                    terminals + network.from(channel), terminals + network.to(channel), network.figures(channel));
        }
        return builder;
    }

    /** The same nodes, with each channel as so many parallel ones. */
    public static Network withLanes(Network network, IntUnaryOperator lanes) {
        return parallel(network, network.toString(), lanes)
                .buildSpec(network.grid().orElse(null));
    }

    private static NetworkBuilder parallel(Network network, String label, IntUnaryOperator lanes) {
        Limit.CHANNELS.check(
                label,
                IntStream.range(0, network.channels())
                        .mapToDouble(lanes::applyAsInt)
                        .sum());
        NetworkBuilder builder = new NetworkBuilder(label);
        network.names().subList(0, network.terminals()).forEach(builder::addTerminal);
        network.names().subList(network.terminals(), network.nodes()).forEach(builder::addSwitch);
        for (int channel = 0; channel < network.channels(); channel++) {
            for (int lane = lanes.applyAsInt(channel); lane > 0; lane--) {
                builder.addChannel(network.from(channel), network.to(channel), network.figures(channel));
            }
        }
        return builder;
    }
}
