package dev.lockstep.network;

import dev.lockstep.input.InputException;
import dev.lockstep.input.Limit;
import dev.lockstep.input.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Collects nodes and channels. Terminals are ranked in the order in which they are added. A node is addressed by its
 * name or by the handle that adding it returned; handles count from 0.
 */
public final class NetworkBuilder {
    /** The most parallel channels that a file may put between two nodes. */
    public static final int MAX_LANES = 4_096;

    private final String label;
    private final List<String> names = new ArrayList<>();
    private final List<Integer> terminals = new ArrayList<>();
    private final List<Integer> switches = new ArrayList<>();
    private final Map<String, Integer> handles = new HashMap<>();
    private final List<int[]> channels = new ArrayList<>();
    private final List<ChannelFigures> figures = new ArrayList<>();

    public NetworkBuilder(String label) {
        this.label = label;
    }

    /** Starts with terminals named 0, 1, 2 and so on. */
    public static NetworkBuilder numbered(String label, int terminals) {
        Limit.NODES.check(label, terminals);
        NetworkBuilder builder = new NetworkBuilder(label);
        for (int rank = 0; rank < terminals; rank++) {
            builder.addTerminal(Integer.toString(rank));
        }
        return builder;
    }

    public int addTerminal(String name) {
        return add(name, terminals);
    }

    public int addSwitch(String name) {
        return add(name, switches);
    }

    /** The handle of a node that was added; an unknown name is refused. */
    public int handle(String name) {
        Integer handle = handles.get(name);
        if (handle == null) {
            throw Names.unknown("node", name, names);
        }
        return handle;
    }

    /** Adds one channel. Adding it again makes a parallel one. */
    public void addChannel(int from, int to) {
        addChannel(from, to, ChannelFigures.NONE);
    }

    public void addChannel(int from, int to, ChannelFigures stated) {
        if (from == to) {
            throw new InputException("node '" + names.get(from) + "' is linked to itself: remove that link");
        }
        Limit.CHANNELS.check(label, channels.size() + 1);
        channels.add(new int[] {from, to});
        figures.add(stated);
    }

    /** Adds a channel each way. */
    public void addLink(int one, int other) {
        addChannel(one, other);
        addChannel(other, one);
    }

    public Network build() {
        return assemble(false, null);
    }

    /** Builds a network whose label is the spec that makes it. */
    Network buildSpec(@Nullable Grid grid) {
        return assemble(true, grid);
    }

    private int add(String name, List<Integer> kind) {
        Limit.NODES.check(label, names.size() + 1);
        int handle = names.size();
        if (handles.putIfAbsent(name, handle) != null) {
            throw new InputException("two nodes are named '" + name + "': give each node a name of its own");
        }
        names.add(name);
        kind.add(handle);
        return handle;
    }

    private Network assemble(boolean fromSpec, @Nullable Grid grid) {
        if (terminals.size() < 2) {
            throw new InputException(label + " has fewer than two terminals: a network needs two or more");
        }
        List<Integer> order = new ArrayList<>(terminals);
        order.addAll(switches);
        int[] id = new int[order.size()];
        for (int node = 0; node < id.length; node++) {
            id[order.get(node)] = node;
        }
        int[] ends =
                channels.stream().mapToInt(c -> id[c[0]] * id.length + id[c[1]]).toArray();
        return new Network(
                label, fromSpec, grid, order.stream().map(names::get).toList(), terminals.size(), ends, figures);
    }
}
