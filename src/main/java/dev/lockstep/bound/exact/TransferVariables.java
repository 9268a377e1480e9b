package dev.lockstep.bound.exact;

import dev.lockstep.bound.exact.NetworkCapacities.Resource;
import dev.lockstep.network.Network;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.function.IntBinaryOperator;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/**
 * One transfer into a given terminal, with its sender, step and path left to the solver. An arrival needs a hop into
 * the receiver, and a hop needs a start at its node or a hop into it. Followed back, these reasons end at a start:
 * under TDM because time runs back, and otherwise because a leg leaves a node only once a step, which loses nothing,
 * as a worm's loop can be cut out.
 */
final class TransferVariables {
    /** A transfer as the solver chose it. */
    record Trip(int step, List<Integer> path) {
        int sender() {
            return path.get(0);
        }
    }

    private final NetworkCapacities capacities;
    private final Formula formula;
    private final Network network;
    private final int receiver;
    /** By node, the allowed hops that enter it. */
    private final List<List<Integer>> entering;
    /** Literals by step and then channel or node, false where there is no such choice. */
    private final int[][] uses;

    private final int[][] starts;
    private final int[] arrivals;

    /**
     * Adds a leg over some hops. {@code ready} gives, for a terminal and a step, the literal that must hold for the leg
     * to start there; {@code mayArrive} tells the steps in which it may end.
     */
    TransferVariables(
            NetworkCapacities capacities,
            int receiver,
            List<Integer> hops,
            IntBinaryOperator ready,
            IntPredicate mayArrive) {
        this.capacities = capacities;
        this.receiver = receiver;
        formula = capacities.formula();
        network = capacities.network();
        entering = emptyLists();
        hops.forEach(hop -> entering.get(network.to(hop)).add(hop));
        uses = falses(capacities.steps(), network.channels());
        starts = falses(capacities.steps(), network.nodes());
        arrivals = falses(1, capacities.steps())[0];
        int last = capacities.steps() - 1;
        while (last >= 0 && !mayArrive.test(last)) {
            last--;
        }
        for (int step = 0; step <= last; step++) {
            if (capacities.rules().hopDelay() > 0 || mayArrive.test(step)) {
                addHops(step, last, hops, ready);
            }
            List<Integer> lastHops = ways(receiver, step);
            if (mayArrive.test(step) && !lastHops.isEmpty()) {
                arrivals[step] = capacities.claim(Resource.EJECTION, receiver, step);
                formula.implies(arrivals[step], lastHops);
            }
        }
        formula.atMost(1, Arrays.stream(arrivals).boxed().toList());
    }

    private List<List<Integer>> emptyLists() {
        return Stream.<List<Integer>>generate(ArrayList::new)
                .limit(network.nodes())
                .toList();
    }

    /** The literal for ending in a step. */
    int arrival(int step) {
        return arrivals[step];
    }

    /** The transfer of a solution in which this leg arrives. */
    Trip trip() {
        int step = 0;
        while (!formula.holds(arrivals[step])) {
            step++;
        }
        Deque<Integer> path = new ArrayDeque<>(List.of(receiver));
        do {
            int crossed = step - capacities.rules().hopDelay();
            int hop = entering.get(path.getFirst()).stream()
                    .filter(channel -> formula.holds(uses[crossed][channel]))
                    .findFirst()
                    .orElseThrow();
            path.addFirst(network.from(hop));
            step = crossed;
        } while (!formula.holds(starts[step][path.getFirst()]));
        return new Trip(step, List.copyOf(path));
    }

    private void addHops(int step, int last, List<Integer> hops, IntBinaryOperator ready) {
        int[] readiness = new int[network.nodes()];
        Arrays.setAll(readiness, node -> network.isTerminal(node) ? ready.applyAsInt(node, step) : Formula.FALSE);
        List<List<Integer>> leaving = emptyLists();
        for (int hop : hops) {
            int from = network.from(hop);
            int remaining =
                    capacities.rules().hopDelay() * (1 + network.distances().between(network.to(hop), receiver));
            boolean reachable = readiness[from] != Formula.FALSE
                    || (capacities.rules().hopDelay() == 0
                            ? !entering.get(from).isEmpty()
                            : !ways(from, step).isEmpty());
            if (reachable && step + remaining <= last) {
                uses[step][hop] = capacities.claim(Resource.HOP, hop, step);
                leaving.get(from).add(uses[step][hop]);
            }
        }
        for (int node = 0; node < network.nodes(); node++) {
            if (!leaving.get(node).isEmpty()) {
                justify(node, step, readiness[node], leaving.get(node));
            }
        }
    }

    private void justify(int node, int step, int ready, List<Integer> leaving) {
        List<Integer> reasons = new ArrayList<>(ways(node, step));
        if (ready != Formula.FALSE) {
            starts[step][node] = capacities.claim(Resource.INJECTION, node, step);
            formula.require(-starts[step][node], ready);
            reasons.add(starts[step][node]);
        }
        leaving.forEach(use -> formula.implies(use, reasons));
        formula.atMost(1, leaving);
    }

    /** The hops that can have brought the chunk to a node by a step. */
    private List<Integer> ways(int node, int step) {
        int crossed = step - capacities.rules().hopDelay();
        return crossed < 0
                ? List.of()
                : entering.get(node).stream()
                        .map(hop -> uses[crossed][hop])
                        .filter(use -> use != Formula.FALSE)
                        .toList();
    }

    static int[][] falses(int rows, int columns) {
        int[][] literals = new int[rows][columns];
        for (int[] row : literals) {
            Arrays.fill(row, Formula.FALSE);
        }
        return literals;
    }
}
