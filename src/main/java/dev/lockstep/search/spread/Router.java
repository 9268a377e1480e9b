package dev.lockstep.search.spread;

import dev.lockstep.search.genome.Cells;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * Finds the cheapest way to join a terminal to its tree: Dijkstra's algorithm over (node, time), from the terminal
 * back to any that has the chunk in time. A taken cell costs the eviction of its holder, and so does a child for which
 * the chunk would come too late. The route may stop at terminals on the way, which become relays or, if they are in
 * the tree already, get the chunk sooner. At worst a search costs O(steps * channels * log).
 */
final class Router {
    private static final int HOP = 8;
    private static final int RELAY = 16;
    private static final int NOISE = 16;
    private static final int TIE_BITS = 8;
    private static final int MAX_LABELS = Heap.MAX_VALUES / 16;
    private static final int MAX_COST = 1 << 30;

    private final Board board;
    private final Trees trees;
    private final Claims claims;
    private final Forest forest;
    private final Paths paths;
    private final SplittableRandom random;
    private final Labels labels = new Labels();
    /** Holds twice a label, plus 1 if it stops at its node rather than pass through. */
    private final Heap open = new Heap();
    /** By node, then time: the least cost of passing there, under a number that falls with each search. */
    private final long[] cheapest;
    /** By terminal: arrivals before this time have been tried. */
    private final int[] triedBefore;

    private final int[] path;
    private long search = Integer.MAX_VALUE;
    private long work;
    private Walk walk;
    private boolean backward;
    private int firstDemand;
    private int limit;
    private int best;

    Router(Board board, SplittableRandom random) {
        this.board = board;
        this.random = random;
        trees = board.trees;
        claims = board.claims;
        forest = board.forest;
        paths = board.genes.tried;
        path = new int[trees.problem.network().nodes()];
        cheapest = new long[path.length * board.steps];
        Arrays.fill(cheapest, Long.MAX_VALUE);
        triedBefore = new int[trees.terminals];
        walk = trees.up(false);
    }

    /** Places a demand by its cheapest route, if it has any, and returns the work that took. */
    long place(int demand) {
        long spent = search(demand, MAX_COST);
        follow(demand);
        return spent;
    }

    /** Moves a placed demand to a route that costs less than some price, if there is one, and returns the work. */
    long move(int demand, int price) {
        int start = forest.start(demand);
        int hops = claims.trace(demand, forest.ready(demand) - 1, path);
        board.lift(demand);
        long spent = search(demand, price);
        if (best == Labels.NONE) {
            board.offer(demand, start, path, hops);
        }
        follow(demand);
        return spent;
    }

    private long search(int demand, int below) {
        int tree = demand / trees.terminals;
        backward = trees.backward(tree);
        walk = trees.up(backward);
        firstDemand = tree * trees.terminals;
        limit = below;
        best = Labels.NONE;
        work = 0;
        search--;
        labels.clear();
        open.clear();
        Arrays.fill(triedBefore, 0);
        arrive(demand - firstDemand, board.steps, 0, Labels.NONE);
        explore();
        return 300 + trees.terminals / 8 + 12 * work + 50L * labels.size();
    }

    private void explore() {
        while (!open.isEmpty() && labels.size() < MAX_LABELS) {
            int entry = open.pop();
            int label = entry >> 1;
            int cost = labels.cost(label);
            if (cost + HOP >= limit) {
                return;
            }
            if ((entry & 1) != 0) {
                arrive(labels.node(label), labels.time(label), cost, label);
            } else if ((int) cheapest[labels.node(label) * board.steps + labels.time(label)] == cost) {
                expand(label);
            }
        }
    }

    /** Tries every arrival at a terminal before some time. */
    private void arrive(int terminal, int before, int cost, int previous) {
        for (int time = Math.max(trees.lag, triedBefore[terminal]); time < before; time++) {
            int step = claims.portStep(backward, time);
            int port = claims.cheapestPort(walk.anchorPorts, terminal, step);
            int victim = port == Walk.NONE ? Cells.NOBODY : claims.holder(port, step);
            long total = cost + random.nextInt(NOISE) + lateness(firstDemand + terminal, time, victim);
            total += port == Walk.NONE ? 0 : claims.price(port, step);
            work++;
            if (total + HOP < limit && improves(terminal, time, (int) total)) {
                push(labels.arrival(terminal, time, (int) total, previous, victim), 0);
            }
        }
        triedBefore[terminal] = Math.max(triedBefore[terminal], before);
    }

    /** The price of the children that start too soon for an arrival. */
    private long lateness(int demand, int arrival, int victim) {
        long price = 0;
        for (int child = forest.firstChild(demand); child != Forest.NONE; child = forest.nextSibling(child)) {
            price += forest.start(child) <= arrival && child != victim ? board.price(child) : 0;
        }
        return price;
    }

    private void expand(int label) {
        int time = labels.time(label) - trees.lag;
        int hops = labels.hops(label);
        if (time < 0 || hops >= board.genes.mostHops(claims.portStep(backward, time))) {
            return;
        }
        int node = labels.node(label);
        int anchor = labels.anchor(label);
        int paidFor = labels.victim(label);
        int step = claims.channelStep(backward, time);
        work += walk.degree(node);
        for (int i = walk.first[node]; i < walk.first[node + 1]; i++) {
            int channel = walk.channels[i];
            int next = walk.beyond[channel];
            int holder = claims.holder(walk.resources[channel], step);
            boolean free = holder == Cells.NOBODY || holder == paidFor;
            int cost = labels.cost(label) + HOP + (free ? 0 : claims.price(walk.resources[channel], step));
            if (cost < limit
                    && walk.allows(paths, anchor, hops, labels.channel(label), channel)
                    && !loops(label, next)) {
                reach(label, channel, time, cost, free ? paidFor : holder);
            }
        }
    }

    /** Under TDM a node is a new state at each hop, so costs alone do not keep a path from coming back to it. */
    private boolean loops(int label, int node) {
        int anchor = labels.anchor(label);
        return node == anchor
                || (trees.lag > 0 && walk.distance(anchor, node) <= labels.hops(label) && labels.visits(label, node));
    }

    private void reach(int label, int channel, int time, int cost, int victim) {
        int node = walk.beyond[channel];
        if (walk.passes(paths, node)) {
            if (!improves(node, time, cost)) {
                return;
            }
            if (cost + HOP < limit) {
                push(labels.extension(label, channel, node, time, cost, victim), 0);
            }
        }
        if (node < trees.terminals) {
            depart(label, channel, time, cost, victim);
        }
    }

    /** Lets the transfer start at the terminal that it has reached: the end of the route, or a stop on it. */
    private void depart(int label, int channel, int time, int cost, int victim) {
        int terminal = walk.beyond[channel];
        boolean holds = forest.ready(firstDemand + terminal) <= time;
        if (!holds && triedBefore[terminal] >= time) {
            return;
        }
        int step = claims.portStep(backward, time);
        int port = claims.cheapestPort(walk.farPorts, terminal, step);
        long total = cost + (holds ? rivalry(firstDemand + terminal, labels.anchor(label), time) : RELAY);
        total += port == Walk.NONE || claims.holder(port, step) == victim ? 0 : claims.price(port, step);
        if (holds && total < limit) {
            limit = (int) total;
            best = labels.extension(label, channel, terminal, time, limit, victim);
        } else if (total + HOP < limit) {
            push(labels.extension(label, channel, terminal, time, (int) total, victim), 1);
        }
    }

    /** The price of the transfers of the twin tree that a start at the root would clash with. */
    private long rivalry(int parent, int terminal, int start) {
        long price = 0;
        for (int rival = board.rivals.first(parent); rival != Forest.NONE; rival = forest.nextSibling(rival)) {
            price += board.rivals.clash(terminal, start, rival) ? board.price(rival) : 0;
        }
        return price;
    }

    private boolean improves(int node, int time, int cost) {
        long stamped = search << Integer.SIZE | cost;
        int state = node * board.steps + time;
        if (stamped >= cheapest[state]) {
            return false;
        }
        cheapest[state] = stamped;
        return true;
    }

    private void push(int label, int stops) {
        open.push((long) labels.cost(label) << TIE_BITS | random.nextInt(1 << TIE_BITS), label << 1 | stops);
    }

    /** Places the transfers of the best route, from the tree outwards. */
    private void follow(int demand) {
        for (int label = best; label != Labels.NONE; label = labels.previous(label)) {
            int start = labels.time(label);
            int hops = labels.hops(label);
            for (; labels.hops(label) > 0; label = labels.previous(label)) {
                path[labels.hops(label) - 1] = labels.channel(label);
            }
            if (!board.force(firstDemand + labels.node(label), demand, start, path, hops)) {
                break;
            }
        }
        board.dropIdleRelays();
    }
}
