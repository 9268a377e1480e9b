package dev.lockstep.search.list;

import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Kind;
import dev.lockstep.schedule.Model.Routing;
import dev.lockstep.search.tree.Block;
import dev.lockstep.search.tree.Direction;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Grows a cheap tree from a root, by the method of Prim and Dijkstra: the terminal that is cheapest to reach joins next. A
 * path costs the prices of its hops, and a share of the time from the root. Each new path raises the prices, so the labels
 * behind it are worked out again.
 */
final class TreeGrower {
    private static final int NO_CHANNEL = -1;

    private final TimedInstance instance;
    private final PathTable paths;
    private final LoadPrices prices;
    private final double haste;
    private final boolean alwaysBypasses;
    private final SplittableRandom random;
    private final Effort effort;
    private final int terminals;
    private final boolean anyPath;
    private final TimeHeap open;

    // By node: the label of its cheapest path from the tree. The anchor is where that path's last transfer begins.
    private final double[] costs;
    private final double[] depths;
    private final int[] channels;
    private final int[] anchors;
    private final int[] hops;

    private final boolean[] joined;
    private final boolean[] wanted;
    private final int[] stack;
    private final List<TimedPath> tree = new ArrayList<>();
    private Direction down;
    private Direction up;
    private boolean backward;
    private int root;
    private boolean isPrivate;
    private boolean bypasses;
    private long units;
    private int missing;

    TreeGrower(
            TimedInstance instance,
            PathTable paths,
            LoadPrices prices,
            Recipe recipe,
            SplittableRandom random,
            Effort effort) {
        this.instance = instance;
        this.paths = paths;
        this.prices = prices;
        this.random = random;
        this.effort = effort;
        haste = recipe.get(Gene.HASTE);
        alwaysBypasses = instance.bypasses(recipe);
        int nodes = instance.network().nodes();
        terminals = instance.network().terminals();
        anyPath = instance.problem().model().routing() == Routing.ANY;
        open = new TimeHeap(nodes);
        costs = new double[nodes];
        depths = new double[nodes];
        channels = new int[nodes];
        anchors = new int[nodes];
        hops = new int[nodes];
        joined = new boolean[nodes];
        wanted = new boolean[nodes];
        stack = new int[nodes];
        down = instance.down(false);
        up = instance.down(true);
    }

    /** Starts a tree of one direction for a piece of a block. */
    void begin(Block block, boolean towardsRoot) {
        root = block.root();
        isPrivate = block.payload() == Kind.Payload.PRIVATE;
        backward = towardsRoot;
        down = instance.down(backward);
        up = instance.down(!backward);
        units = block.units();
        bypasses = alwaysBypasses || (isPrivate && !instance.relaysPrivatePieces());
        tree.clear();
        Arrays.fill(joined, false);
        joined[root] = true;
        depths[root] = 0;
    }

    /** The paths so far, whose loads are in the prices. */
    List<TimedPath> tree() {
        return tree;
    }

    boolean hasJoined(int terminal) {
        return joined[terminal];
    }

    /** Adds a path whose parent has joined. */
    void add(TimedPath path) {
        int child = path.child(backward);
        tree.add(path);
        prices.add(path, units, 1);
        joined[child] = true;
        depths[child] = depths[path.parent(backward)];
        for (int channel : path.channels) {
            depths[child] += prices.delay(channel);
        }
        effort.spend(60L * (1 + path.channels.length));
    }

    /** Joins some terminals to the tree. It can fail where the routing rule forbids the cheapest paths. */
    boolean reach(List<Integer> ends) {
        Arrays.fill(costs, Double.POSITIVE_INFINITY);
        Arrays.fill(channels, NO_CHANNEL);
        Arrays.fill(wanted, false);
        open.clear();
        missing = 0;
        for (int end : ends) {
            wanted[end] = !joined[end];
            missing += wanted[end] ? 1 : 0;
        }
        for (int terminal = 0; terminal < terminals; terminal++) {
            if (joined[terminal]) {
                openJoined(terminal);
            }
        }
        effort.spend(costs.length);
        while (missing > 0 && !open.isEmpty()) {
            int node = open.pop();
            if (joined[node] || !wanted[node]) {
                for (int i = 0; i < down.degree(node); i++) {
                    relax(node, down.channel(node, i));
                }
                effort.spend(30 + 10L * down.degree(node));
            } else if (!attach(node)) {
                return false;
            }
        }
        return missing == 0;
    }

    private void openJoined(int terminal) {
        costs[terminal] = haste * depths[terminal];
        channels[terminal] = NO_CHANNEL;
        open.offer(terminal, costs[terminal]);
    }

    private boolean endsTransfer(int node) {
        return joined[node] || (node < terminals && !bypasses);
    }

    private void relax(int node, int channel) {
        int next = down.farEnd(channel);
        if (joined[next] || costs[next] <= costs[node]) {
            return;
        }
        double cost = costs[node] + prices.cost(channel, units) + haste * prices.delay(channel);
        int anchor = endsTransfer(node) ? node : anchors[node];
        int before = endsTransfer(node) ? 0 : hops[node];
        if (cost < costs[next]
                && (anyPath
                        || (down.allows(instance.rule(), anchor, before, channel)
                                && (!isPrivate || instance.rule().keepsJourney(channel, root))))) {
            // Ties fall at random.
            costs[next] = cost * (1 + 1e-6 * random.nextDouble());
            depths[next] = depths[node] + prices.delay(channel);
            channels[next] = channel;
            anchors[next] = anchor;
            hops[next] = before + 1;
            open.remove(next);
            open.offer(next, costs[next]);
        }
    }

    private boolean attach(int terminal) {
        int first = tree.size();
        List<TimedPath> legs = new ArrayList<>(1);
        int top = terminal;
        for (int node = terminal, count = 0; !joined[node]; ) {
            top = node;
            stack[count++] = channels[node];
            node = up.farEnd(channels[node]);
            if (endsTransfer(node)) {
                legs.add(0, paths.of(stack, 0, count, !backward));
                count = 0;
            }
        }
        if (!anyPath && !legs.stream().allMatch(leg -> instance.allows(leg.channels))) {
            return false;
        }
        legs.forEach(this::add);
        if (--missing > 0) {
            relabel(top);
            tree.subList(first, tree.size()).forEach(leg -> openJoined(leg.child(backward)));
        }
        return true;
    }

    /** Labels anew the nodes whose paths pass one whose channel has become dearer. */
    private void relabel(int top) {
        int count = 0;
        stack[count++] = top;
        for (int i = 0; i < count; i++) {
            int node = stack[i];
            for (int k = 0; k < down.degree(node); k++) {
                int channel = down.channel(node, k);
                if (channels[down.farEnd(channel)] == channel) {
                    stack[count++] = down.farEnd(channel);
                }
            }
            costs[node] = Double.POSITIVE_INFINITY;
            channels[node] = NO_CHANNEL;
            open.remove(node);
            effort.spend(10 + 2L * down.degree(node));
        }
        for (int i = 0; i < count; i++) {
            int node = stack[i];
            for (int k = 0; k < up.degree(node) && !joined[node]; k++) {
                int from = up.farEnd(up.channel(node, k));
                if (joined[from] || !wanted[from]) {
                    relax(from, up.channel(node, k));
                }
            }
            effort.spend(8L * up.degree(node));
        }
    }
}
