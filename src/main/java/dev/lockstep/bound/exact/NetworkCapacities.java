package dev.lockstep.bound.exact;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Model.Duplex;
import dev.lockstep.schedule.Problem;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The network over a number of steps, as capacities in a formula. Parallel lanes are one hop with their number as its
 * capacity, named by its lane 0, so that the solver need not tell them apart.
 */
final class NetworkCapacities {
    /** What is claimed: a hop by its channel, or a terminal's ports. */
    enum Resource {
        HOP,
        INJECTION,
        EJECTION
    }

    private record Cell(Resource resource, int id, int step) {}

    private final Network network;
    private final Model model;
    private final StepRules rules;

    private final int steps;
    private final Formula formula;
    private final Map<Cell, List<Integer>> claims = new TreeMap<>(
            Comparator.comparing(Cell::resource).thenComparingInt(Cell::id).thenComparingInt(Cell::step));

    NetworkCapacities(Problem problem, int steps, Formula formula) {
        network = problem.network();
        model = problem.model();
        rules = StepRules.of(problem);

        this.steps = steps;
        this.formula = formula;
    }

    Network network() {
        return network;
    }

    Model model() {
        return model;
    }

    int steps() {
        return steps;
    }

    Formula formula() {
        return formula;
    }

    StepRules rules() {
        return rules;
    }

    /** The hops that the switching and routing rules allow a transfer that ends at a terminal. */
    List<Integer> hopsInto(int receiver) {
        return IntStream.range(0, network.channels())
                .filter(hop -> network.lane(hop) == 0 && network.distances().reaches(network.to(hop), receiver))
                .filter(hop -> mayPass(hop, receiver) && leadsTo(hop, receiver))
                .boxed()
                .toList();
    }

    /** Whether the routing rule allows a hop on the way to a sink. */
    boolean leadsTo(int hop, int sink) {
        int from = network.from(hop);
        int to = network.to(hop);
        boolean nearer =
                network.distances().between(to, sink) < network.distances().between(from, sink);
        return switch (model.routing()) {
            case ANY -> true;
            case MINIMAL -> nearer;
            case DIMENSION_ORDER ->
                nearer
                        && network.grid().orElseThrow().nextDimension(from, to)
                                == network.grid().orElseThrow().nextDimension(from, sink);
        };
    }

    /** A new variable that takes one unit of a resource in a step. */
    int claim(Resource resource, int id, int step) {
        int variable = formula.variable();
        claims.computeIfAbsent(new Cell(resource, id, step), unused -> new ArrayList<>())
                .add(variable);
        return variable;
    }

    /** The variables that take a resource in a step. */
    List<Integer> claimsOn(Resource resource, int id, int step) {
        return claims.getOrDefault(new Cell(resource, id, step), List.of());
    }

    /** Limits every resource to its capacity, once all claims are made. */
    void limit() {
        claims.forEach((cell, users) -> {
            if (cell.resource() == Resource.HOP) {
                limitHop(cell, users);
            } else {
                formula.atMost(model.ports(), users);
            }
        });
    }

    private void limitHop(Cell cell, List<Integer> users) {
        int from = network.from(cell.id());
        int to = network.to(cell.id());
        formula.atMost(network.lanes(from, to), users);
        List<Integer> oncoming = claimsOn(Resource.HOP, network.channel(to, from), cell.step());
        if (model.duplex() == Duplex.HALF && from < to) {
            formula.atMost(
                    Math.max(network.lanes(from, to), network.lanes(to, from)),
                    Stream.concat(users.stream(), oncoming.stream()).toList());
        }
    }

    /** A worm gains nothing by going on from its receiver. A TDM flit may, since a loop delays its ejection. */
    private boolean mayPass(int hop, int receiver) {
        int next = network.to(hop);
        return rules.hopDelay() > 0
                || (network.from(hop) != receiver
                        && (next == receiver || rules.passesTerminals() || !network.isTerminal(next)));
    }
}
