package dev.lockstep.network;

import java.util.random.RandomGenerator;

/** Seeded random networks for property tests. In each, every node reaches every other. */
public final class RandomNetworks {
    private RandomNetworks() {}

    /** A random tree with further random links, parallel ones among them. */
    public static Network graph(RandomGenerator random, int terminals, int switches, int extraLinks) {
        NetworkBuilder builder = nodes(terminals, switches);
        int[] order = shuffled(random, terminals + switches);
        for (int i = 1; i < order.length; i++) {
            builder.addLink(order[i], order[random.nextInt(i)]);
        }
        for (int i = 0; i < extraLinks; i++) {
            int[] ends = shuffled(random, order.length);
            builder.addLink(ends[0], ends[1]);
        }
        return builder.build();
    }

    /** A one-way ring in random order with further random channels, parallel ones among them. */
    public static Network digraph(RandomGenerator random, int terminals, int switches, int extraChannels) {
        NetworkBuilder builder = nodes(terminals, switches);
        int[] order = shuffled(random, terminals + switches);
        for (int i = 0; i < order.length; i++) {
            builder.addChannel(order[i], order[(i + 1) % order.length]);
        }
        for (int i = 0; i < extraChannels; i++) {
            int[] ends = shuffled(random, order.length);
            builder.addChannel(ends[0], ends[1]);
        }
        return builder.build();
    }

    /** A graph or a digraph of 2 to so many terminals, with switches in one case of three. */
    public static Network any(RandomGenerator random, int maxTerminals) {
        int terminals = random.nextInt(2, maxTerminals + 1);
        int switches = random.nextInt(3) == 0 ? random.nextInt(1, 3) : 0;
        int extra = random.nextInt(terminals + 1);
        return random.nextBoolean()
                ? graph(random, terminals, switches, extra)
                : digraph(random, terminals, switches, extra);
    }

    /** The numbers below a count in random order. */
    public static int[] shuffled(RandomGenerator random, int count) {
        int[] order = new int[count];
        for (int i = 0; i < count; i++) {
            int j = random.nextInt(i + 1);
            order[i] = order[j];
            order[j] = i;
        }
        return order;
    }

    private static NetworkBuilder nodes(int terminals, int switches) {
        NetworkBuilder builder = NetworkBuilder.numbered("random", terminals);
        for (int i = 0; i < switches; i++) {
            builder.addSwitch("s" + i);
        }
        return builder;
    }
}
