package dev.lockstep.bound;

import dev.lockstep.network.Grid;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Model.Routing;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Lists the ways through a tiny network as channels, for {@link BruteForce}. Only a TDM flit gains by a loop. */
final class Walks {
    private final Network network;
    private final Model model;
    private final Runnable onVisit;

    Walks(Problem problem, Runnable onVisit) {
        network = problem.network();
        model = problem.model();
        this.onVisit = onVisit;
    }

    /** Every transfer that a schedule of so many steps may contain. */
    List<List<Integer>> transfers(int steps) {
        List<List<Integer>> all = new ArrayList<>();
        for (int from = 0; from < network.terminals(); from++) {
            for (int to = 0; to < network.terminals(); to++) {
                between(from, to, steps).stream()
                        .filter(walk -> transfersOf(walk).size() == 1)
                        .forEach(all::add);
            }
        }
        return all;
    }

    /** The walks between two terminals that the routing rule allows. */
    List<List<Integer>> between(int from, int to, int steps) {
        List<List<Integer>> walks = new ArrayList<>();
        int maxHops = model.switching() == Switching.TDM ? steps - 1 : network.nodes();
        if (model.routing() != Routing.ANY) {
            maxHops = Math.min(maxHops, network.distances().between(from, to));
        }
        extend(new ArrayList<>(), from, to, maxHops, walks);
        walks.removeIf(walk -> model.routing() == Routing.DIMENSION_ORDER && !dimensionsAscend(walk));
        return walks;
    }

    /** A walk as one transfer or, under store-and-forward, cut at each terminal. */
    List<List<Integer>> transfersOf(List<Integer> walk) {
        List<List<Integer>> transfers = new ArrayList<>();
        int start = 0;
        for (int end = 1; end <= walk.size(); end++) {
            boolean stops = model.switching() == Switching.STORE_AND_FORWARD
                    && network.isTerminal(network.to(walk.get(end - 1)));
            if (stops || end == walk.size()) {
                transfers.add(walk.subList(start, end));
                start = end;
            }
        }
        return transfers;
    }

    private void extend(List<Integer> walk, int node, int to, int maxHops, List<List<Integer>> found) {
        onVisit.run();
        if (node == to && !walk.isEmpty()) {
            found.add(List.copyOf(walk));
        }
        for (int channel = network.firstOut(node);
                walk.size() < maxHops && channel < network.firstOut(node + 1);
                channel++) {
            int next = network.to(channel);
            if (model.switching() == Switching.TDM || walk.stream().noneMatch(hop -> network.from(hop) == next)) {
                walk.add(channel);
                extend(walk, next, to, maxHops, found);
                walk.remove(walk.size() - 1);
            }
        }
    }

    private boolean dimensionsAscend(List<Integer> walk) {
        return IntStream.range(1, walk.size())
                .allMatch(hop -> dimension(walk.get(hop - 1)) <= dimension(walk.get(hop)));
    }

    private int dimension(int channel) {
        Grid grid = network.grid().orElseThrow();
        return IntStream.range(0, grid.dimensions())
                .filter(each ->
                        grid.coordinate(network.from(channel), each) != grid.coordinate(network.to(channel), each))
                .findFirst()
                .orElseThrow();
    }
}
