package dev.lockstep.symmetry;

import dev.lockstep.network.Network;
import dev.lockstep.network.NetworkBuilder;
import dev.lockstep.network.RandomNetworks;
import java.util.random.RandomGenerator;

/** Networks as a file might give them: without a spec, and with their nodes in any order. */
public final class Shuffles {
    private Shuffles() {}

    /** The network has terminals only. */
    public static Network of(Network network, RandomGenerator random) {
        int[] place = RandomNetworks.shuffled(random, network.nodes());
        NetworkBuilder builder = NetworkBuilder.numbered("shuffled " + network, network.nodes());
        for (int channel = 0; channel < network.channels(); channel++) {
            builder.addChannel(place[network.from(channel)], place[network.to(channel)]);
        }
        return builder.build();
    }
}
