package dev.lockstep.search.kernel;

import static dev.lockstep.search.kernel.Tuning.TUNING;

import dev.lockstep.network.Network;
import dev.lockstep.network.UpDownOrientation;
import java.util.Arrays;

/** The paths that climb and descend an orientation at most once for each virtual channel, with their lengths. */
public final class UpDownPaths {
    private final UpDownOrientation orientation;
    private final int phases;

    /** By receiver, then {@code node * phases + phase}. */
    private final short[][] hops;

    public UpDownPaths(Network network, UpDownOrientation orientation, int vcs) {
        this.orientation = orientation;
        phases = 2 * Math.min(vcs, TUNING.paths().maxUpDownVcs());
        hops = new short[network.terminals()][];
        Arrays.setAll(hops, receiver -> orientation.hopsTo(network, receiver, phases));
    }

    int phases() {
        return phases;
    }

    int phaseAfter(int phase, int channel) {
        int next = orientation.phaseAfter(phase, channel);
        return next < phases ? next : RoutingRule.BARRED;
    }

    int hops(int node, int phase, int receiver) {
        return hops[receiver][node * phases + phase];
    }
}
