package dev.lockstep.search.route;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.Model.Switching;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * The greedy construction. Each demand, the longest first, walks a shortest path over the least loaded channels and
 * takes the earliest steps in which that path is free. Steps are bits, so a test covers 64 of them.
 */
final class FirstFit {
    private final Routes routes;
    private final Instance instance;
    private final Network network;
    private final SplittableRandom random;
    private final Route route = new Route();
    /** By resource, a bit for each step in which it is taken. */
    private final long[][] taken;
    /** By resource, the first word that has a free step. */
    private final int[] firstOpen;

    private final int[] loads;
    private final int[] choices;
    private int steps;

    /** Works in place on routes of the plain quotient that have not been laid out here yet. */
    FirstFit(Routes routes, SplittableRandom random) {
        this.routes = routes;
        this.random = random;
        instance = routes.genes().instance();
        network = instance.network();
        taken = new long[instance.resources().count()][0];
        firstOpen = new int[taken.length];
        choices = new int[network.channels()];
        loads = new int[taken.length];
    }

    /** Places every demand that has no route yet, and returns the steps in use. */
    int complete() {
        for (int demand : routes.unplaced(random.nextInt())) {
            walk(demand, false);
        }
        return steps;
    }

    /**
     * The same in the manner that suits switched networks: one cyclic shift of the ranks after another, and each choice
     * of a channel made by the next digit of the receiver's rank.
     */
    int completeByShifts() {
        Demands demands = instance.demands();
        long[] ranked = Arrays.stream(routes.unplaced(0))
                .mapToLong(demand ->
                        (long) Math.floorMod(demands.receiver(demand) - demands.sender(demand), network.terminals())
                                        << 32
                                | demand)
                .sorted()
                .toArray();
        for (long entry : ranked) {
            walk((int) entry, true);
        }
        return steps;
    }

    /** Gives a demand a route, unless some of its cells are taken. */
    boolean keep(int demand, Route given) {
        for (int i = 0; i < given.size(); i++) {
            if (isTaken(given.element(i), given.step(i))) {
                return false;
            }
        }
        for (int i = 0; i < given.size(); i++) {
            take(instance.resource(given.element(i)), given.step(i));
        }
        routes.write(demand, given);
        steps = Math.max(steps, given.end(instance) + 1);
        return true;
    }

    boolean isTaken(int element, int step) {
        return (window(instance.resource(element), step) & 1) != 0;
    }

    private void walk(int demand, boolean byDigits) {
        int receiver = instance.demands().receiver(demand);
        int digits = receiver;
        route.reset(0);
        int phase = 0;
        int earliest = 0;
        for (int node = instance.demands().sender(demand); node != receiver; ) {
            int legStart = route.size();
            int delay = 0;
            addPort(instance.firstInjection(node), instance.firstInjection(node + 1), delay);
            do {
                int count = listChoices(node, phase, receiver);
                int channel = byDigits ? choices[digits % count] : leastLoaded(count);
                digits /= count;
                route.add(channel, delay);
                delay += instance.switching() == Switching.TDM ? 1 : 0;
                phase = routes.genes().rule().after(phase, channel, receiver);
                node = network.to(channel);
            } while (node != receiver && !instance.relaysAt(node));
            addPort(instance.firstEjection(node), instance.firstEjection(node + 1), delay);
            earliest = fitLeg(legStart, earliest) + 1;
        }
        keep(demand, route);
    }

    /** Lists the channels that lead on along a shortest allowed path, and returns their number. */
    private int listChoices(int node, int phase, int receiver) {
        PathRule rule = routes.genes().rule();
        int hops = rule.hops(node, phase, receiver);
        int count = 0;
        for (int channel = network.firstOut(node); channel < network.firstOut(node + 1); channel++) {
            int next = rule.after(phase, channel, receiver);
            if (next != PathRule.BARRED && rule.hops(network.to(channel), next, receiver) < hops) {
                choices[count++] = channel;
            }
        }
        return count;
    }

    private int leastLoaded(int count) {
        int turn = count == 1 ? 0 : random.nextInt(count);
        int best = choices[turn];
        for (int i = 1; i < count; i++) {
            int channel = choices[turn + i < count ? turn + i : turn + i - count];
            best = load(channel) < load(best) ? channel : best;
        }
        return best;
    }

    private void addPort(int first, int end, int delay) {
        int best = first;
        for (int port = first + 1; port < end; port++) {
            best = load(port) < load(best) ? port : best;
        }
        if (first < end) {
            route.add(best, delay);
        }
    }

    /** Turns the delays of the route's last transfer into the earliest free steps, and returns its first. */
    private int fitLeg(int legStart, int earliest) {
        int start = earliest;
        for (int i = legStart; i < route.size(); i++) {
            start = Math.max(start, Long.SIZE * firstOpen[instance.resource(route.element(i))] - route.step(i));
        }
        long blocked = blocked(legStart, start);
        while (blocked == -1) {
            start += Long.SIZE;
            blocked = blocked(legStart, start);
        }
        start += Long.numberOfTrailingZeros(~blocked);
        for (int i = legStart; i < route.size(); i++) {
            route.set(i, route.element(i), start + route.step(i));
        }
        return start;
    }

    private long blocked(int legStart, int start) {
        long blocked = 0;
        for (int i = legStart; i < route.size() && blocked != -1; i++) {
            blocked |= window(instance.resource(route.element(i)), start + route.step(i));
        }
        return blocked;
    }

    /** The bits of the 64 steps from this one on. */
    private long window(int resource, int step) {
        long[] words = taken[resource];
        int word = step >>> 6;
        long low = word < words.length ? words[word] >>> step : 0;
        return (step & 63) == 0 || word + 1 >= words.length ? low : low | words[word + 1] << -step;
    }

    private void take(int resource, int step) {
        int word = step >>> 6;
        if (word + 1 >= taken[resource].length) {
            taken[resource] = Arrays.copyOf(taken[resource], 2 * word + 2);
        }
        taken[resource][word] |= 1L << step;
        while (taken[resource][firstOpen[resource]] == -1) {
            firstOpen[resource]++;
        }
        loads[resource]++;
    }

    private int load(int element) {
        return loads[instance.resource(element)];
    }
}
