package dev.lockstep.search.tree;

import static dev.lockstep.search.kernel.Tuning.TUNING;

import dev.lockstep.graph.MinHeap;
import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Kind;
import dev.lockstep.search.kernel.Demands;
import dev.lockstep.search.kernel.Move;
import dev.lockstep.search.kernel.PathFinder;
import dev.lockstep.search.kernel.Quotient;
import dev.lockstep.search.kernel.Reservations;
import dev.lockstep.search.kernel.Resources;
import dev.lockstep.search.kernel.Route;
import dev.lockstep.search.kernel.RoutingRule;
import dev.lockstep.search.kernel.SearchSpace;
import dev.lockstep.search.kernel.SearchState;
import dev.lockstep.search.kernel.Timing;
import dev.lockstep.search.kernel.Tuning;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Finds the cheapest way to join a terminal to its tree: Dijkstra's algorithm over (node, time) on the tree's own clock,
 * from the terminal back to any that has the chunk in time. A taken cell costs the eviction of its holder, and so does a
 * child for which the chunk would come too late. The route may stop at terminals on the way, which become relays or, if
 * they are in the tree already, get the chunk sooner. At worst a search costs O(steps * channels * log).
 */
final class DijkstraPathFinder implements PathFinder {
    private static final Tuning.Trees COSTS = TUNING.trees();
    private static final int NO_PORT = Resources.NO_PORT;
    private static final int NO_ORIGIN = -1;
    private static final int TIE_BITS = 8;
    private static final int LABEL_BITS = 20;
    private static final int MAX_COST = 1 << 30;

    private final SearchState state;
    private final Reservations reservations;
    private final Quotient quotient;
    private final Timing timing;
    private final RoutingRule rule;
    private final RoutingRule modelRule;
    private final Resources resources;
    private final TreeDemands trees;
    private final Forest forest;
    private final SplittableRandom random;
    private final int steps;
    private final int terminals;
    private final int[] maxHops;
    private final Labels labels = new Labels();
    private final Move move = new Move();

    /** Holds twice a label, plus 1 if it stops at its node rather than pass through. */
    private final MinHeap open = new MinHeap(LABEL_BITS + 4);

    /** By node, then time: the least cost of passing there, under a stamp that falls with each search. */
    private final long[] cheapest;

    /** By terminal: arrivals before this time have been tried. */
    private final int[] triedBefore;

    private long stamp = Integer.MAX_VALUE;
    private long work;
    private Direction up;
    private boolean backward;
    private int firstDemand;

    /** Where a private chunk comes from, since the rule binds its whole journey. */
    private int origin;

    private boolean direct;

    private int bestCost;
    private int best;

    DijkstraPathFinder(SearchState state, SplittableRandom random) {
        this.state = state;
        this.random = random;
        SearchSpace space = state.space();
        reservations = state.reservations();
        quotient = space.quotient();
        timing = space.timing();
        rule = space.rule();
        modelRule = space.instance().rule();
        resources = space.instance().resources();
        trees = TreeDemands.in(space);
        forest = (Forest) state.precedence();
        steps = state.steps();
        terminals = space.network().terminals();
        maxHops = space.maxHops().stream().mapToInt(Integer::intValue).toArray();
        cheapest = new long[space.network().nodes() * steps];
        Arrays.fill(cheapest, Long.MAX_VALUE);
        triedBefore = new int[terminals];
        up = trees.problem().up(false);
    }

    @Override
    public @Nullable Move find(int demand, Effort effort) {
        backward = trees.isBackward(trees.tree(demand));
        up = trees.problem().up(backward);
        firstDemand = demand - trees.terminal(demand);
        direct = trees.isDirect(trees.tree(demand));
        Block block = trees.block(trees.tree(demand));
        origin = block.payload() == Kind.Payload.PRIVATE ? block.owner() : NO_ORIGIN;
        bestCost = MAX_COST;
        best = Labels.NONE;
        work = 0;
        stamp--;
        labels.clear();
        open.clear();
        Arrays.fill(triedBefore, 0);
        arrive(demand - firstDemand, steps, 0, Labels.NONE);
        explore();
        effort.spend(300 + terminals / 8 + 12 * work + 50L * labels.size());
        return best == Labels.NONE ? null : traceBest();
    }

    private void explore() {
        while (!open.isEmpty() && labels.size() < 1 << LABEL_BITS) {
            int entry = open.pop();
            int label = entry >> 1;
            int cost = labels.cost(label);
            if (cost + COSTS.hopCost() >= bestCost) {
                return;
            }
            if ((entry & 1) != 0) {
                arrive(labels.node(label), arrivalsInTimeFor(labels.time(label)), cost, label);
            } else if ((int) cheapest[labels.node(label) * steps + labels.time(label)] == cost) {
                expand(label);
            }
        }
    }

    /** The time before which a chunk must arrive if it is to leave again at some time. */
    private int arrivalsInTimeFor(int departure) {
        return departure - timing.turnaround() + 1;
    }

    /** Tries every arrival at a terminal before some time. */
    private void arrive(int terminal, int before, int cost, int previous) {
        for (int time = Math.max(timing.hopDelay(), triedBefore[terminal]); time < before; time++) {
            int port = cheapestPort(up.anchorPorts(), terminal, time);
            int victim = port == NO_PORT ? Reservations.NOBODY : holder(port, time);
            long total = cost + lateness(firstDemand + terminal, time, victim);
            total += port == NO_PORT ? 0 : cost(port, time, Reservations.NOBODY);
            work++;
            if (total + COSTS.hopCost() < bestCost && improves(terminal, time, (int) total)) {
                push(labels.arrival(terminal, time, (int) total, previous, victim), 0);
            }
        }
        triedBefore[terminal] = Math.max(triedBefore[terminal], before);
    }

    /** The price of the children that start too soon for an arrival. */
    private long lateness(int demand, int arrival, int victim) {
        long price = 0;
        for (int child = forest.firstChild(demand); child != Demands.NONE; child = forest.nextSibling(child)) {
            price += forest.start(child) < arrival + timing.turnaround() && child != victim ? state.price(child, 1) : 0;
        }
        return price;
    }

    private void expand(int label) {
        int hops = labels.hops(label);
        int node = labels.node(label);
        int anchor = labels.anchor(label);
        int paidFor = labels.victim(label);
        work += up.degree(node);
        for (int i = 0, degree = up.degree(node); i < degree; i++) {
            int channel = up.channel(node, i);
            int time = labels.time(label) - timing.delay(channel);
            if (time < 0 || (maxHops.length > 0 && hops >= maxHops[step(channel, time)])) {
                continue;
            }
            int cost = labels.cost(label) + COSTS.hopCost() + cost(channel, time, paidFor);
            if (backward && hops == 0 && resources.ownPort(channel) != NO_PORT) {
                cost += cost(resources.ownPort(channel), labels.time(label), paidFor);
            }
            if (cost < bestCost
                    && up.allows(rule, anchor, hops, channel)
                    && (origin == NO_ORIGIN || modelRule.keepsJourney(channel, origin))
                    && !conflictsWithItself(label, channel, time)) {
                int holder = holder(channel, time);
                reach(label, channel, time, cost, holder == Reservations.NOBODY ? paidFor : holder);
            }
        }
    }

    /**
     * Whether a transfer would visit a node twice, or claim two cells of one orbit. Costs alone rule out the first unless
     * hops take time, which makes a node a new state at each visit.
     */
    private boolean conflictsWithItself(int label, int channel, int time) {
        int node = up.farEnd(channel);
        int anchor = labels.anchor(label);
        if (!quotient.isTrivial() || (timing.hopDelay() > 0 && up.distance(anchor, node) <= labels.hops(label))) {
            for (int earlier = label; labels.hops(earlier) > 0; earlier = labels.previous(earlier)) {
                if (labels.node(earlier) == node
                        || quotient.collide(channel, time, labels.channel(earlier), labels.time(earlier))) {
                    return true;
                }
            }
        }
        return node == anchor;
    }

    private void reach(int label, int channel, int time, int cost, int victim) {
        int node = up.farEnd(channel);
        if (direct || rule.passes(node)) {
            if (!improves(node, time, cost)) {
                return;
            }
            if (cost + COSTS.hopCost() < bestCost) {
                push(labels.extension(label, channel, node, time, cost, victim), 0);
            }
        }
        if (direct ? node == origin : node < terminals) {
            depart(label, channel, time, cost, victim);
        }
    }

    /** Lets the transfer start at the terminal that it has reached: the end of the route, or a stop on it. */
    private void depart(int label, int channel, int time, int cost, int victim) {
        int terminal = up.farEnd(channel);
        boolean holds = forest.ready(firstDemand + terminal) <= time;
        if (!holds && triedBefore[terminal] >= arrivalsInTimeFor(time)) {
            return;
        }
        int port = port(up.farPorts(), terminal, backward ? NO_PORT : resources.ownPort(channel), time);
        long total = cost + (holds ? overlapPrice(firstDemand + terminal, label, time) : COSTS.relayCost());
        total += port == NO_PORT ? 0 : cost(port, time, victim);
        if (holds && total < bestCost) {
            bestCost = (int) total;
            best = labels.extension(label, channel, terminal, time, bestCost, victim);
        } else if (total + COSTS.hopCost() < bestCost) {
            push(labels.extension(label, channel, terminal, time, (int) total, victim), 1);
        }
    }

    /** The price of the transfers of the twin tree that a start at the root would overlap. */
    private long overlapPrice(int parent, int label, int start) {
        int latency = timing.latency(labels.hops(label) + 1);
        long price = 0;
        for (int twin = forest.firstTwinChild(parent); twin != Demands.NONE; twin = forest.nextSibling(twin)) {
            price += forest.overlapsAtRoot(labels.anchor(label), start, latency, twin) ? state.price(twin, 1) : 0;
        }
        return price;
    }

    private boolean improves(int node, int time, int cost) {
        long stamped = stamp << Integer.SIZE | cost;
        if (stamped >= cheapest[node * steps + time]) {
            return false;
        }
        cheapest[node * steps + time] = stamped;
        return true;
    }

    private void push(int label, int stops) {
        open.push((long) labels.cost(label) << TIE_BITS | random.nextInt(1 << TIE_BITS), label << 1 | stops);
    }

    /** The step of the schedule in which a claim at some time of the tree's clock falls. */
    private int step(int element, int time) {
        return backward ? timing.mirrored(element, time, steps) : time;
    }

    private int holder(int element, int time) {
        return reservations.holder(quotient.resource(element), step(element, time));
    }

    /** A cell of a demand whose eviction has been paid for costs no more than a free one. */
    private int cost(int element, int time, int paidFor) {
        int resource = quotient.resource(element);
        return paidFor != Reservations.NOBODY && holder(element, time) == paidFor
                ? reservations.baseCost(resource)
                : reservations.costs(resource)[step(element, time)];
    }

    /** A channel's own port, if it has one. */
    private int port(Direction.Ports ports, int terminal, int own, int time) {
        return own == NO_PORT ? cheapestPort(ports, terminal, time) : own;
    }

    private int cheapestPort(Direction.Ports ports, int terminal, int time) {
        int found = NO_PORT;
        for (int port = ports.first(terminal); port < ports.end(terminal); port++) {
            if (found == NO_PORT || cost(port, time, Reservations.NOBODY) < cost(found, time, Reservations.NOBODY)) {
                found = port;
            }
        }
        return found;
    }

    /** The transfers of the best route, from the tree outwards. */
    private Move traceBest() {
        move.clear();
        for (int label = best; label != Labels.NONE; label = labels.previous(label)) {
            Route route = move.add(firstDemand + labels.anchor(label), 0);
            addPort(route, up.farPorts(), backward ? NO_PORT : resources.ownPort(labels.channel(label)), label);
            for (; labels.hops(label) > 0; label = labels.previous(label)) {
                route.add(labels.channel(label), labels.time(label));
            }
            addPort(
                    route,
                    up.anchorPorts(),
                    backward ? resources.ownPort(route.element(route.size() - 1)) : NO_PORT,
                    label);
            if (backward) {
                route.mirror(timing, steps);
            }
        }
        return move;
    }

    private void addPort(Route route, Direction.Ports ports, int own, int label) {
        int port = port(ports, labels.node(label), own, labels.time(label));
        if (port != NO_PORT) {
            route.add(port, labels.time(label));
        }
    }
}
