package dev.lockstep.search.spread;

import dev.lockstep.search.genome.Cells;

/**
 * The cells that placed demands hold, addressed by the clocks of their trees. A path is stored in its own cells: each
 * names the channel that follows it, so that placing a demand allocates nothing.
 */
final class Claims {
    private final Trees trees;
    private final int steps;
    private final Cells cells;
    /** By resource, then step: the next channel of the path that holds the cell, or {@link Walk#NONE}. */
    private final int[] onward;

    private final int[] firstChannels;

    Claims(Trees trees, int steps) {
        this.trees = trees;
        this.steps = steps;
        cells = new Cells(new int[trees.resources.count()], steps);
        onward = new int[cells.resources() * steps];
        firstChannels = new int[trees.demands()];
    }

    int portStep(boolean backward, int time) {
        return backward ? steps - 1 - time : time;
    }

    /** A flit crosses its first channel in the slot of its injection, but its last one a slot before its ejection. */
    int channelStep(boolean backward, int time) {
        return backward ? steps - 1 - trees.lag - time : time;
    }

    int holder(int resource, int step) {
        return cells.holder(resource, step);
    }

    /** What it costs to evict the holder of a cell; 0 if there is none. */
    int price(int resource, int step) {
        return cells.costs(resource)[step];
    }

    /** The port of a terminal that is cheapest to take, or {@link Walk#NONE} if its ports are unlimited. */
    int cheapestPort(int[] ports, int terminal, int step) {
        int cheapest = Walk.NONE;
        for (int port = ports[terminal]; port < ports[terminal + 1]; port++) {
            if (cheapest == Walk.NONE || price(port, step) < price(cheapest, step)) {
                cheapest = port;
            }
        }
        return cheapest;
    }

    /** Some demand that is in the way of a transfer, or {@link Cells#NOBODY}. */
    int obstacle(int demand, int start, int[] path, int hops) {
        boolean backward = trees.backward(demand / trees.terminals);
        Walk walk = trees.up(backward);
        int time = start + trees.lag * hops;
        int holder = portHolder(walk.anchorPorts, demand % trees.terminals, portStep(backward, time));
        for (int hop = 0; hop < hops && holder == Cells.NOBODY; hop++) {
            time -= trees.lag;
            holder = holder(walk.resources[path[hop]], channelStep(backward, time));
        }
        return holder != Cells.NOBODY
                ? holder
                : portHolder(walk.farPorts, walk.beyond[path[hops - 1]], portStep(backward, start));
    }

    private int portHolder(int[] ports, int terminal, int step) {
        int port = cheapestPort(ports, terminal, step);
        return port == Walk.NONE ? Cells.NOBODY : holder(port, step);
    }

    /** Takes the cells of a transfer that has no obstacle, at a price above 0. */
    void claim(int demand, int start, int[] path, int hops, int price) {
        boolean backward = trees.backward(demand / trees.terminals);
        Walk walk = trees.up(backward);
        int time = start + trees.lag * hops;
        claimPort(walk.anchorPorts, demand % trees.terminals, portStep(backward, time), demand, price);
        firstChannels[demand] = path[0];
        for (int hop = 0; hop < hops; hop++) {
            time -= trees.lag;
            int resource = walk.resources[path[hop]];
            int step = channelStep(backward, time);
            cells.claim(resource, step, demand, price);
            onward[resource * steps + step] = hop + 1 < hops ? path[hop + 1] : Walk.NONE;
        }
        claimPort(walk.farPorts, walk.beyond[path[hops - 1]], portStep(backward, start), demand, price);
    }

    private void claimPort(int[] ports, int terminal, int step, int demand, int price) {
        int port = cheapestPort(ports, terminal, step);
        if (port != Walk.NONE) {
            cells.claim(port, step, demand, price);
        }
    }

    /** Frees the cells of a demand that arrives at some time. */
    void release(int demand, int arrival) {
        boolean backward = trees.backward(demand / trees.terminals);
        Walk walk = trees.up(backward);
        int node = demand % trees.terminals;
        int time = arrival;
        releasePort(walk.anchorPorts, node, portStep(backward, time), demand);
        for (int channel = firstChannels[demand]; channel != Walk.NONE; ) {
            time -= trees.lag;
            int step = channelStep(backward, time);
            cells.release(walk.resources[channel], step);
            node = walk.beyond[channel];
            channel = onward[walk.resources[channel] * steps + step];
        }
        releasePort(walk.farPorts, node, portStep(backward, time), demand);
    }

    private void releasePort(int[] ports, int terminal, int step, int demand) {
        for (int port = ports[terminal]; port < ports[terminal + 1]; port++) {
            if (holder(port, step) == demand) {
                cells.release(port, step);
            }
        }
    }

    /** Writes the path of a demand that arrives at some time, and returns its hops. */
    int trace(int demand, int arrival, int[] path) {
        boolean backward = trees.backward(demand / trees.terminals);
        Walk walk = trees.up(backward);
        int hops = 0;
        for (int channel = firstChannels[demand]; channel != Walk.NONE; ) {
            path[hops++] = channel;
            channel = onward[walk.resources[channel] * steps + channelStep(backward, arrival - trees.lag * hops)];
        }
        return hops;
    }
}
