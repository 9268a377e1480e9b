package dev.lockstep.search.genome;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Model.Duplex;

/**
 * Numbers the things that carry one transfer a step: channels, or links under half duplex, and then each terminal's
 * injection and ejection ports. A terminal has no port resources where its channels already limit it as much.
 */
public final class Resources {
    private final int[] ofChannel;
    private final int[] firstInjection;
    private final int[] firstEjection;
    private final int count;

    public Resources(Network network, Model model) {
        this(network, model.duplex(), model.ports(), false);
    }

    /** With {@code everyPort}, terminals get their port resources even where their channels make them idle. */
    public Resources(Network network, Duplex duplex, int ports, boolean everyPort) {
        ofChannel = new int[network.channels()];
        int next = 0;
        for (int channel = 0; channel < ofChannel.length; channel++) {
            int shared = duplex == Duplex.HALF ? network.link(channel) : channel;
            ofChannel[channel] = shared == channel ? next++ : ofChannel[shared];
        }
        int terminals = network.terminals();
        firstInjection = new int[terminals + 1];
        firstEjection = new int[terminals + 1];
        firstInjection[0] = next;
        for (int v = 0; v < terminals; v++) {
            firstInjection[v + 1] = firstInjection[v] + (everyPort || ports < network.outDegree(v) ? ports : 0);
        }
        firstEjection[0] = firstInjection[terminals];
        for (int v = 0; v < terminals; v++) {
            firstEjection[v + 1] = firstEjection[v] + (everyPort || ports < network.inDegree(v) ? ports : 0);
        }
        count = firstEjection[terminals];
    }

    public int count() {
        return count;
    }

    public int ofChannel(int channel) {
        return ofChannel[channel];
    }

    /** A terminal's injection ports run from this up to {@code firstInjection(terminal + 1)}; none means no limit. */
    public int firstInjection(int terminal) {
        return firstInjection[terminal];
    }

    /** A terminal's ejection ports run from this up to {@code firstEjection(terminal + 1)}; none means no limit. */
    public int firstEjection(int terminal) {
        return firstEjection[terminal];
    }
}
