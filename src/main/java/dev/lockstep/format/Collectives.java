package dev.lockstep.format;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.CollectiveBuilder;

/** Forwards to {@link dev.lockstep.format.schedule.Collectives} until its callers import that. */
public final class Collectives {
    private Collectives() {}

    public static CollectiveBuilder builder(Network network, String name) {
        return dev.lockstep.format.schedule.Collectives.builder(network, name);
    }
}
