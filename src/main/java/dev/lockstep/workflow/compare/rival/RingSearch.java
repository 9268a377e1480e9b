package dev.lockstep.workflow.compare.rival;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Model.Duplex;
import dev.lockstep.schedule.Problem;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Lays rings along the fast links, so that together they carry the most. NCCL searches for the same by backtracking
 * ({@code src/graph/search.cc}). Here each ring is a travelling salesman's tour, under prices that rise steeply with the
 * share of a channel that the other rings take. A ring is relayed only where no tour without a relay is found.
 */
final class RingSearch {
    private static final int MAX_RINGS = 16;
    private static final int MAX_RETRIES = 6;

    /** The prices are the increase of the sum over all channels of (rings / bandwidth) to this power. */
    private static final int STEEPNESS = 4;

    private static final double HIGHEST_PRICE = 1L << 28;
    private static final double RELAY_PRICE = 1L << 33;

    /** More rings must carry this much more to be worth their start-ups. */
    private static final double WORTHWHILE = 1.03;

    private final Problem problem;
    private final Network network;
    private final List<Integer> terminals;
    private final long tooSlow;
    private final Effort effort;
    private final int[] loads;
    private final SplittableRandom random = new SplittableRandom(1);

    private RingSearch(Problem problem, List<Integer> terminals, long tooSlow, Effort effort) {
        this.problem = problem;
        this.terminals = terminals;
        this.tooSlow = tooSlow;
        this.effort = effort;
        network = problem.network().merged();
        loads = new int[network.channels()];
    }

    /**
     * At least one ring, which is in rank order if the effort allows no search.
     *
     * @param tooSlow the bandwidth up to which a channel is a last resort
     */
    static List<Ring> find(Problem problem, List<Integer> terminals, long tooSlow, Effort effort) {
        return new RingSearch(problem, terminals, tooSlow, effort).find();
    }

    private List<Ring> find() {
        List<Ring> best = List.of(Ring.inOrder(terminals));
        double most = 0;
        List<Ring> rings = new ArrayList<>();
        while (terminals.size() > 1 && rings.size() < MAX_RINGS && canAffordRing()) {
            Ring ring = cheapestRing(rings.isEmpty() ? terminals : reversed(rings.get(rings.size() - 1)));
            if (ring.paths().stream().anyMatch(List::isEmpty)) {
                break;
            }
            rings.add(ring);
            load(ring, 1);
            improve(rings, most);
            double throughput = rings.size() / highestLoad();
            if (throughput > WORTHWHILE * most) {
                most = throughput;
                best = List.copyOf(rings);
            }
        }
        return best;
    }

    /** Lays some rings anew, each under the prices of all the others, until they carry more than fewer rings did. */
    private void improve(List<Ring> rings, double toBeat) {
        for (int tries = 0; tries < MAX_RETRIES && rings.size() / highestLoad() <= toBeat && canAffordRing(); tries++) {
            int index = random.nextInt(rings.size());
            load(rings.get(index), -1);
            rings.set(index, cheapestRing(rings.get(index).terminals()));
            load(rings.get(index), 1);
        }
    }

    private boolean canAffordRing() {
        return !effort.exhausted() && effort.left() > terminals.size() * CheapestPaths.work(network);
    }

    /** The search begins from a given order. */
    private Ring cheapestRing(List<Integer> start) {
        double highest = IntStream.range(0, loads.length)
                .filter(channel -> bandwidth(channel) > tooSlow)
                .mapToDouble(this::price)
                .max()
                .orElse(1);
        CheapestPaths paths = new CheapestPaths(
                problem,
                channel -> bandwidth(channel) <= tooSlow
                        ? CheapestPaths.MAX_COST
                        : HIGHEST_PRICE * price(channel) / highest
                                + (network.isTerminal(network.to(channel)) ? RELAY_PRICE : 0));
        int count = start.size();
        long[][] costs = new long[count][count];
        for (int from = 0; from < count; from++) {
            for (int to = 0; to < count; to++) {
                costs[from][to] = paths.cost(start.get(from), start.get(to), effort);
            }
        }
        List<Integer> order = Arrays.stream(new TourSearch(costs, random, effort).shortest())
                .mapToObj(start::get)
                .toList();
        int[] uses = new int[loads.length];
        return new Ring(
                order,
                IntStream.range(0, count)
                        .mapToObj(i -> paths.path(order.get(i), order.get((i + 1) % count), uses, effort))
                        .toList());
    }

    private static List<Integer> reversed(Ring ring) {
        List<Integer> order = new ArrayList<>(ring.terminals());
        Collections.reverse(order);
        return order;
    }

    private void load(Ring ring, int change) {
        for (List<Integer> path : ring.paths()) {
            for (int hop = 1; hop < path.size(); hop++) {
                loads[shared(network.channel(path.get(hop - 1), path.get(hop)))] += change;
            }
        }
    }

    private double price(int channel) {
        int load = loads[shared(channel)];
        return (Math.pow(load + 1, STEEPNESS) - Math.pow(load, STEEPNESS))
                / Math.pow((double) bandwidth(channel), STEEPNESS);
    }

    private double highestLoad() {
        return IntStream.range(0, loads.length)
                .mapToDouble(channel -> (double) loads[channel] / bandwidth(channel))
                .max()
                .orElseThrow();
    }

    private int shared(int channel) {
        return problem.model().duplex() == Duplex.HALF ? network.link(channel) : channel;
    }

    private long bandwidth(int channel) {
        return network.figures(channel).bandwidth();
    }
}
