package dev.lockstep.schedule;

import dev.lockstep.input.InputException;
import dev.lockstep.input.Names;
import dev.lockstep.input.Plural;

/**
 * The rules that a schedule must keep.
 *
 * @param ports how many transfers a terminal may start, and how many it may end, in a step; or {@link #ALL_PORTS}
 * @param vcs the virtual channels of each channel
 */
public record Model(Switching switching, int ports, Duplex duplex, Routing routing, Sync sync, int vcs) {
    /** No limit but the terminal's channels. It exceeds every real count. */
    public static final int ALL_PORTS = Integer.MAX_VALUE;

    public static final int MAX_PORTS = 4_096;
    public static final int MAX_VCS = 64;
    public static final Model DEFAULT =
            new Model(Switching.WORMHOLE, ALL_PORTS, Duplex.FULL, Routing.ANY, Sync.BARRIER, 2);

    /** How a chunk crosses the network, and so what a step is. */
    public enum Switching {
        WORMHOLE,
        STORE_AND_FORWARD,
        TDM
    }

    /** Whether the two directions of a link have a capacity each or share one. */
    public enum Duplex {
        FULL,
        HALF
    }

    /** Which paths are allowed. */
    public enum Routing {
        ANY,
        MINIMAL,
        DIMENSION_ORDER
    }

    /** Whether a barrier separates the steps. */
    public enum Sync {
        BARRIER,
        NONE
    }

    public Model {
        if (switching == Switching.TDM && sync == Sync.NONE) {
            throw new InputException(
                    "--switching tdm runs on a shared clock, so --sync none has no meaning: drop one of them");
        }
    }

    public boolean allPorts() {
        return ports == ALL_PORTS;
    }

    public Model withSwitching(Switching other) {
        return new Model(other, ports, duplex, routing, sync, vcs);
    }

    public Model withRouting(Routing other) {
        return new Model(switching, ports, duplex, other, sync, vcs);
    }

    public Model withSync(Sync other, int virtualChannels) {
        return new Model(switching, ports, duplex, routing, other, virtualChannels);
    }

    /** The model in words, such as {@code wormhole, all ports, full duplex, any routing, barriers}. */
    @Override
    public String toString() {
        return String.join(
                ", ",
                Names.of(switching),
                allPorts() ? "all ports" : Plural.count(ports, "port"),
                Names.of(duplex) + " duplex",
                Names.of(routing) + " routing",
                sync == Sync.BARRIER ? "barriers" : "no barriers, " + Plural.count(vcs, "VC"));
    }
}
