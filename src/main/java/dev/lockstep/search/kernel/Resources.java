package dev.lockstep.search.kernel;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Model.Duplex;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;

/**
 * Numbers the <em>elements</em> that a transfer can claim: the channels as in the network, then each terminal's
 * injection ports, then its ejection ports. A terminal has no ports where its channels already limit it as much. Where each channel has an injection port of its own, those follow the channels.
 */
public final class Resources {
    public static final int NO_PORT = -1;

    private final Network network;
    private final int[] shared;
    private final int[] firstInjection;
    private final int[] firstEjection;
    private final boolean portPerChannel;

    public Resources(Network network, Model model) {
        this(network, model.duplex(), model.ports(), false);
    }

    /**
     * With {@code everyPort}, terminals get ports even where their channels would limit them as much. Where all ports may be
     * used, each channel then has an {@linkplain #ownPort injection port of its own}.
     */
    public Resources(Network network, Duplex duplex, int ports, boolean everyPort) {
        this.network = network;
        portPerChannel = everyPort && ports == Model.ALL_PORTS;
        IntUnaryOperator ofDegree =
                degree -> ports < degree || (everyPort && !portPerChannel) ? Math.min(ports, Math.max(1, degree)) : 0;
        firstInjection = numberPorts(
                (portPerChannel ? 2 : 1) * network.channels(), v -> ofDegree.applyAsInt(network.outDegree(v)));
        firstEjection = numberPorts(firstInjection[network.terminals()], v -> ofDegree.applyAsInt(network.inDegree(v)));
        shared = new int[firstEjection[network.terminals()]];
        Arrays.setAll(shared, element -> duplex == Duplex.HALF && isChannel(element) ? network.link(element) : element);
    }

    /** The injection port that a transfer must claim if it begins with a channel, or {@link #NO_PORT}. */
    public int ownPort(int channel) {
        return portPerChannel ? network.channels() + channel : NO_PORT;
    }

    private int[] numberPorts(int first, IntUnaryOperator portsOfTerminal) {
        int[] firsts = new int[network.terminals() + 1];
        firsts[0] = first;
        for (int terminal = 0; terminal < network.terminals(); terminal++) {
            firsts[terminal + 1] = firsts[terminal] + portsOfTerminal.applyAsInt(terminal);
        }
        return firsts;
    }

    public int elements() {
        return shared.length;
    }

    public boolean isChannel(int element) {
        return element < network.channels();
    }

    /** The lowest element with which an element shares its capacity: its link under half duplex, otherwise itself. */
    public int shared(int element) {
        return shared[element];
    }

    /** A terminal's injection ports run from this up to {@code firstInjection(terminal + 1)}; none means no limit. */
    public int firstInjection(int terminal) {
        return firstInjection[terminal];
    }

    /** A terminal's ejection ports run from this up to {@code firstEjection(terminal + 1)}; none means no limit. */
    public int firstEjection(int terminal) {
        return firstEjection[terminal];
    }

    public boolean hasPorts() {
        return elements() > network.channels();
    }

    public boolean hasPorts(int node) {
        return network.isTerminal(node)
                && (firstInjection[node + 1] > firstInjection[node] || firstEjection[node + 1] > firstEjection[node]);
    }

    /** Where an automorphism takes each element. Lanes and ports keep their numbers. */
    public int[] images(int[] permutation) {
        int[] images = new int[elements()];
        for (int channel = 0; channel < network.channels(); channel++) {
            images[channel] = network.channel(permutation[network.from(channel)], permutation[network.to(channel)])
                    + network.lane(channel);
            if (portPerChannel) {
                images[ownPort(channel)] = ownPort(images[channel]);
            }
        }
        for (int[] firsts : List.of(firstInjection, firstEjection)) {
            for (int terminal = 0; terminal < network.terminals(); terminal++) {
                for (int port = firsts[terminal]; port < firsts[terminal + 1]; port++) {
                    images[port] = port - firsts[terminal] + firsts[permutation[terminal]];
                }
            }
        }
        return images;
    }
}
