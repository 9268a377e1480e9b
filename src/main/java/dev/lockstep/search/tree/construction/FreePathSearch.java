package dev.lockstep.search.tree.construction;

import dev.lockstep.graph.BreadthFirstSearch;
import dev.lockstep.search.tree.Direction;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;

/**
 * A breadth-first search over the free cells of a construction that yields one terminal at a time, nearest first. Where
 * hops take time, the anchor is the child, and the time falls with each hop away from it.
 */
final class FreePathSearch {
    static final int NONE = -1;

    /** The effort of looking at one channel. */
    static final int WORK_PER_CHANNEL = 8;

    private final TreeBuilder builder;
    private final SplittableRandom random;
    private final BreadthFirstSearch search;

    /** By node: the channel over which it was reached. */
    private final int[] channels;

    private Direction direction;
    private int anchor;
    private int time;
    private int yielded;
    private long looks;

    FreePathSearch(TreeBuilder builder, SplittableRandom random) {
        this.builder = builder;
        this.random = random;
        search = new BreadthFirstSearch(builder.network.nodes());
        channels = new int[builder.network.nodes()];
        direction = builder.up;
    }

    /** The channels looked at so far. */
    long looks() {
        return looks;
    }

    /** Starts a search for the other end of a transfer that is at a terminal at some time. */
    void start(Direction towards, int terminal, int when) {
        direction = towards;
        anchor = terminal;
        time = when;
        yielded = 1;
        search.start(anchor);
        if (!builder.hasFreePort(direction.anchorPorts(), anchor, time)) {
            search.next();
        }
    }

    /** The next terminal with a free port and a free path, or {@link #NONE}. */
    int next() {
        while (yielded < search.reachedCount() || search.hasNext()) {
            if (yielded == search.reachedCount()) {
                expand(search.next());
                continue;
            }
            int node = search.reached(yielded++);
            if (node < builder.terminals && builder.hasFreePort(direction.farPorts(), node, timeAt(node))) {
                return node;
            }
        }
        return NONE;
    }

    /** The next such terminal that meets a condition. */
    int next(IntPredicate wanted) {
        int found = next();
        while (found != NONE && !wanted.test(found)) {
            found = next();
        }
        return found;
    }

    private void expand(int node) {
        int degree = direction.degree(node);
        int when = timeAt(node) - builder.timing.hopDelay();
        if (degree == 0 || when < 0 || (node != anchor && !builder.rule.passes(node))) {
            return;
        }
        looks += degree;
        for (int i = 0, turn = random.nextInt(degree); i < degree; i++, turn = turn + 1 == degree ? 0 : turn + 1) {
            int channel = direction.channel(node, turn);
            int next = direction.farEnd(channel);
            if (!search.isReached(next)
                    && builder.occupancy.isFree(channel, when)
                    && direction.allows(builder.rule, anchor, search.depth(node), channel)) {
                search.reach(next, node);
                channels[next] = channel;
            }
        }
    }

    int timeAt(int node) {
        return time - builder.timing.hopDelay() * search.depth(node);
    }

    /** Writes the channels between the anchor and a node that was reached, from the child on, and returns their number. */
    int trace(int node, int[] path) {
        int hops = search.depth(node);
        boolean fromChild = direction.equals(builder.up);
        for (int here = node; here != anchor; here = search.predecessor(here)) {
            path[fromChild ? search.depth(here) - 1 : hops - search.depth(here)] = channels[here];
        }
        return hops;
    }
}
