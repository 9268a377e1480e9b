package dev.lockstep.workflow.compare.rival;

import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Terminals in a cycle. Chunks and sums both travel in its direction.
 *
 * @param paths from each terminal to the next; an empty one is left to the network's routing
 */
record Ring(List<Integer> terminals, List<List<Integer>> paths) implements TreePattern {
    static Ring inOrder(List<Integer> terminals) {
        return new Ring(terminals, Collections.nCopies(terminals.size(), List.of()));
    }

    @Override
    public List<Edge> spread(int root) {
        return chain(terminals.indexOf(root), 0);
    }

    @Override
    public List<Edge> collect(int root) {
        return chain(terminals.indexOf(root) + 1, 1 - terminals.size());
    }

    private List<Edge> chain(int first, int firstRound) {
        int count = terminals.size();
        return IntStream.range(0, count - 1)
                .mapToObj(step -> new Edge(
                        firstRound + step,
                        terminals.get((first + step) % count),
                        terminals.get((first + step + 1) % count),
                        paths.get((first + step) % count)))
                .toList();
    }
}
