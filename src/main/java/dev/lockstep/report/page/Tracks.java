package dev.lockstep.report.page;

import dev.lockstep.network.Network;
import dev.lockstep.report.page.layout.Layout;
import dev.lockstep.report.page.layout.LinkShape;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The lines along which transfers are drawn. Track i is channel i. Then comes the ejection of each node, and last the
 * hops that an invalid schedule takes over channels that do not exist.
 */
final class Tracks {
    record Track(int from, int to, LinkShape shaft) {}

    private final Network network;
    private final Layout layout;
    private final List<Track> tracks = new ArrayList<>();
    private final Map<List<Integer>, Integer> missing = new HashMap<>();

    Tracks(Network network, Layout layout) {
        this.network = network;
        this.layout = layout;
        for (int channel = 0; channel < network.channels(); channel++) {
            add(network.from(channel), network.to(channel), layout.channel(channel));
        }
        for (int node = 0; node < network.nodes(); node++) {
            add(node, node, layout.ejection(node));
        }
    }

    List<Track> all() {
        return tracks;
    }

    boolean isChannel(int track) {
        return track < network.channels();
    }

    int ejection(int node) {
        return network.channels() + node;
    }

    /** The track of a hop that has no channel. It is added on first use. */
    int missing(int from, int to) {
        return missing.computeIfAbsent(List.of(from, to), unused -> add(from, to, layout.missingChannel(from, to)));
    }

    private int add(int from, int to, LinkShape line) {
        tracks.add(new Track(from, to, layout.shaft(line)));
        return tracks.size() - 1;
    }
}
