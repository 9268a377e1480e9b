package dev.lockstep.search.spread;

import java.util.Arrays;
import java.util.BitSet;
import java.util.SplittableRandom;

/**
 * The free cells of a greedy construction, and a breadth-first search through them that yields one terminal at a
 * time, nearest first. A resource's cells are a bit set over time, so the length need not be known. Under TDM the
 * anchor is the child, and the time falls with each hop away from it.
 */
final class Scout {
    private final Trees trees;
    private final Paths paths;
    private final SplittableRandom random;
    private final BitSet[] taken;
    private final int[] queue;
    private final int[] seenIn;
    private final int[] hops;
    private final int[] via;
    private final int[] before;
    private Walk walk;
    private int anchor;
    private int time;
    private int search;
    private int expanded;
    private int yielded;
    private int reached;
    private long work;

    Scout(Trees trees, Paths paths, SplittableRandom random) {
        this.trees = trees;
        this.paths = paths;
        this.random = random;
        taken = new BitSet[trees.resources.count()];
        Arrays.setAll(taken, resource -> new BitSet());
        int nodes = trees.problem.network().nodes();
        queue = new int[nodes];
        seenIn = new int[nodes];
        hops = new int[nodes];
        via = new int[nodes];
        before = new int[nodes];
        walk = trees.up(false);
    }

    /** The channels looked at so far. */
    long work() {
        return work;
    }

    boolean isFree(int resource, int when) {
        return !taken[resource].get(when);
    }

    boolean hasPort(int[] ports, int terminal, int when) {
        return ports[terminal] == ports[terminal + 1] || isFree(ports[terminal + 1] - 1, when);
    }

    /** How many more transfers a terminal can be the anchor of at some time, as far as its ports go. */
    int room(Walk direction, int terminal, int when) {
        int room = direction.capacity(terminal);
        for (int port = direction.anchorPorts[terminal]; port < direction.anchorPorts[terminal + 1]; port++) {
            room -= isFree(port, when) ? 0 : 1;
        }
        return room;
    }

    /** Starts a search for the other end of a transfer that is at a terminal at some time. */
    void begin(Walk direction, int terminal, int when) {
        walk = direction;
        anchor = terminal;
        time = when;
        seenIn[anchor] = ++search;
        hops[anchor] = 0;
        queue[0] = anchor;
        reached = 1;
        yielded = 1;
        expanded = hasPort(walk.anchorPorts, anchor, time) ? 0 : 1;
    }

    /** The next terminal with a free port and a free path, or {@link Walk#NONE}. */
    int next() {
        while (yielded < reached || expanded < reached) {
            if (yielded == reached) {
                expand(queue[expanded++]);
                continue;
            }
            int node = queue[yielded++];
            if (node < trees.terminals && hasPort(walk.farPorts, node, timeAt(node))) {
                return node;
            }
        }
        return Walk.NONE;
    }

    private void expand(int node) {
        int degree = walk.degree(node);
        int when = timeAt(node) - trees.lag;
        if (degree == 0 || when < 0 || (node != anchor && !walk.passes(paths, node))) {
            return;
        }
        work += degree;
        for (int i = 0, turn = random.nextInt(degree); i < degree; i++, turn = turn + 1 == degree ? 0 : turn + 1) {
            int channel = walk.channels[walk.first[node] + turn];
            int next = walk.beyond[channel];
            if (seenIn[next] != search
                    && isFree(walk.resources[channel], when)
                    && walk.allows(paths, anchor, hops[node], via[node], channel)) {
                seenIn[next] = search;
                hops[next] = hops[node] + 1;
                via[next] = channel;
                before[next] = node;
                queue[reached++] = next;
            }
        }
    }

    int hops(int node) {
        return hops[node];
    }

    int timeAt(int node) {
        return time - trees.lag * hops[node];
    }

    /** Writes the channels from the anchor to a node that was reached. */
    void trace(int node, int[] path) {
        for (int here = node; here != anchor; here = before[here]) {
            path[hops[here] - 1] = via[here];
        }
    }

    /** Takes the free cells of a path that leaves a terminal at some time. */
    void take(Walk direction, int terminal, int when, int[] path, int length) {
        takePort(direction.anchorPorts, terminal, when);
        for (int hop = 0; hop < length; hop++) {
            taken[direction.resources[path[hop]]].set(when - trees.lag * (hop + 1));
        }
        takePort(direction.farPorts, direction.beyond[path[length - 1]], when - trees.lag * length);
    }

    private void takePort(int[] ports, int terminal, int when) {
        for (int port = ports[terminal]; port < ports[terminal + 1]; port++) {
            if (isFree(port, when)) {
                taken[port].set(when);
                return;
            }
        }
    }
}
