package dev.lockstep.bound;

import dev.lockstep.bound.capacity.BottleneckQueue;
import dev.lockstep.bound.capacity.Traversal;
import dev.lockstep.schedule.Part;
import dev.lockstep.schedule.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import java.util.stream.Stream;

/** What must leave a set of nodes: the {@link PartTraffic} of a collective's parts, added up. */
final class CutTraffic {

    private final List<PartTraffic> parts = new ArrayList<>();

    /** By node, the indices of the parts in which it sends or receives. */
    private final List<List<Integer>> partsAt;

    CutTraffic(Problem problem) {

        int nodes = problem.network().nodes();
        partsAt = Stream.<List<Integer>>generate(ArrayList::new).limit(nodes).toList();
        for (Part part : problem.collective().parts()) {
            part.collective().members().forEach(member -> partsAt.get(member).add(parts.size()));
            parts.add(new PartTraffic(part.collective(), nodes));
        }
    }

    List<PartTraffic> parts() {
        return parts;
    }

    List<Integer> partsAt(int node) {
        return partsAt.get(node);
    }

    /** The chunks that must leave one terminal ({@code FORWARD}) or enter it. */
    long ownChunks(int terminal, Traversal direction) {
        return partsAt(terminal).stream()
                .mapToLong(part -> parts.get(part).ownChunks(terminal, direction))
                .sum();
    }

    /** Queues the chunks of every part, as {@link PartTraffic#enqueue} does. */
    void enqueue(
            IntPredicate origins,
            IntPredicate targets,
            IntToLongFunction heads,
            IntToLongFunction tails,
            BottleneckQueue queue) {
        parts.forEach(part -> part.enqueue(origins, targets, heads, tails, queue));
    }
}
