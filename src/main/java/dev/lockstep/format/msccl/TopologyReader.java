package dev.lockstep.format.msccl;

import dev.lockstep.format.Json;
import dev.lockstep.input.InputException;
import dev.lockstep.input.Limit;
import dev.lockstep.network.Network;
import dev.lockstep.network.NetworkBuilder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * A topology of msccl-tools: a matrix of bandwidths, destination first, and caps on groups of sends. A cap on one
 * rank's output or input becomes a switch, with as many channels to the rank as the cap allows. Where the caps alone
 * limit a complete graph, they become one switch for all.
 */
public final class TopologyReader {
    private static final int NONE = -1;

    /** A cap on the sends of one rank, or on its receives. */
    private record BandwidthCap(int rank, boolean outgoing, int bandwidth) {}

    private final int ranks;

    /** These three are indexed by source, then destination. The last two hold an index into caps, or NONE. */
    private final int[][] bandwidth;

    private final int[][] outCap;
    private final int[][] inCap;
    private final List<BandwidthCap> caps = new ArrayList<>();
    private final boolean hub;
    private final Network network;

    TopologyReader(Json json, String label) {
        List<Json> rows = json.get("links").items();
        ranks = rows.size();
        Limit.NODES.check(label, ranks);
        bandwidth = new int[ranks][ranks];
        outCap = noCaps();
        inCap = noCaps();
        for (int to = 0; to < ranks; to++) {
            List<Json> row = rows.get(to).tuple(ranks, ranks, "a row of " + ranks + " numbers");
            for (int from = 0; from < ranks; from++) {
                bandwidth[from][to] = row.get(from).number(0, NetworkBuilder.MAX_LANES);
            }
        }
        if (json.get("switches").isPresent()) {
            json.get("switches").items().forEach(this::addCap);
        }
        hub = capsAloneLimitAllPairs();
        network = build(label);
    }

    public static Network read(Path file, String text, Consumer<String> notes) {
        Json json = Json.parse(file, text);
        Object type = json.get("msccl_type").value();
        if (!"topology".equals(type) && !"algorithm".equals(type)) {
            throw new InputException(
                    file
                            + " is no network: a network in JSON is a topology of msccl-tools; save the graph as GraphML or an edge list");
        }
        try {
            TopologyReader topology =
                    new TopologyReader("topology".equals(type) ? json : json.get("topology"), file.toString());
            topology.noteCaps(file, notes);
            return topology.network();
        } catch (InputException e) {
            throw e.at(file.toString());
        }
    }

    Network network() {
        return network;
    }

    void noteCaps(Path file, Consumer<String> notes) {
        if (!caps.isEmpty()) {
            notes.accept(file + ": its " + caps.size() + " caps became " + (hub ? "one switch, 'hub'" : "switches"));
        }
    }

    /** The nodes that a send passes. Where the topology has no such link it is the two ranks, which no channel joins. */
    int[] path(int from, int to) {
        if (bandwidth[from][to] == 0) {
            return new int[] {from, to};
        }
        return hub
                ? new int[] {from, ranks, to}
                : IntStream.of(from, exit(from, to), entry(from, to), to)
                        .distinct()
                        .toArray();
    }

    private void addCap(Json json) {
        List<Json> parts = json.tuple(4, 4, "[sources, destinations, bandwidth, name]");
        int[] sources = ranksIn(parts.get(0));
        int[] sinks = ranksIn(parts.get(1));
        int limit = parts.get(2).number(1, NetworkBuilder.MAX_LANES);
        if (sources.length == 1 && sinks.length == 1) {
            bandwidth[sources[0]][sinks[0]] = Math.min(limit, bandwidth[sources[0]][sinks[0]]);
            return;
        }
        String refusal = "the cap '" + parts.get(3).text() + "' cannot be imported: ";
        if (sources.length != 1 && sinks.length != 1) {
            throw new InputException(refusal + "it limits sends from several ranks to several others, and only a cap on"
                    + " one rank's input or output can be; describe the network with a switch in an .edges file");
        }
        boolean outgoing = sources.length == 1;
        int[][] side = outgoing ? outCap : inCap;
        for (int from : sources) {
            for (int to : sinks) {
                if (side[from][to] != NONE) {
                    throw new InputException(refusal + "it overlaps another cap of the same rank; merge the two");
                }
                side[from][to] = caps.size();
            }
        }
        caps.add(new BandwidthCap(outgoing ? sources[0] : sinks[0], outgoing, limit));
    }

    private int[] ranksIn(Json list) {
        return list.items().stream()
                .mapToInt(rank -> rank.number(0, ranks - 1))
                .distinct()
                .toArray();
    }

    /** Whether each rank has one cap on all its output and one on all its input, and no link is tighter than they. */
    private boolean capsAloneLimitAllPairs() {
        if (caps.size() != 2 * ranks) {
            return false;
        }
        for (int from = 0; from < ranks; from++) {
            for (int to = 0; to < ranks; to++) {
                if (from != to && !isLimitedByCapsAlone(from, to)) {
                    return false;
                }
            }
        }
        return true;
    }

    private boolean isLimitedByCapsAlone(int from, int to) {
        return outCap[from][to] != NONE
                && inCap[from][to] != NONE
                && bandwidth[from][to]
                        >= Math.min(
                                caps.get(outCap[from][to]).bandwidth(),
                                caps.get(inCap[from][to]).bandwidth());
    }

    private Network build(String label) {
        NetworkBuilder builder = NetworkBuilder.numbered(label, ranks);
        if (hub) {
            builder.addSwitch("hub");
        }
        for (int i = 0; i < caps.size(); i++) {
            BandwidthCap cap = caps.get(i);
            int node = hub ? ranks : builder.addSwitch("cap" + i + (cap.outgoing() ? ".out." : ".in.") + cap.rank());
            addLanes(builder, cap.outgoing() ? cap.rank() : node, cap.outgoing() ? node : cap.rank(), cap.bandwidth());
        }
        for (int from = 0; !hub && from < ranks; from++) {
            for (int to = 0; to < ranks; to++) {
                addLanes(builder, exit(from, to), entry(from, to), bandwidth[from][to]);
            }
        }
        return builder.build();
    }

    /** The node from which the link between two ranks starts: the switch of the sender's cap, or the sender. */
    private int exit(int from, int to) {
        return outCap[from][to] == NONE ? from : ranks + outCap[from][to];
    }

    private int entry(int from, int to) {
        return inCap[from][to] == NONE ? to : ranks + inCap[from][to];
    }

    private int[][] noCaps() {
        int[][] none = new int[ranks][ranks];
        Arrays.stream(none).forEach(row -> Arrays.fill(row, NONE));
        return none;
    }

    private static void addLanes(NetworkBuilder builder, int from, int to, int lanes) {
        for (int lane = 0; lane < lanes; lane++) {
            builder.addChannel(from, to);
        }
    }
}
