package dev.lockstep.workflow.faults;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.Problem;
import dev.lockstep.workflow.faults.Failure.LinkFailure;
import dev.lockstep.workflow.faults.Failure.NodeFailure;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jgrapht.alg.util.UnionFind;

/** Failures that a symmetry of the problem maps to each other, and that so leave the same problem but for names. */
public record FailureClass(List<Failure> members) {
    /** Every single failure in one class each: the links first, then the nodes. Parallel links count as one. */
    public static List<FailureClass> of(Problem problem) {
        Network network = problem.network();
        Set<Failure> failures = new LinkedHashSet<>();
        for (int channel = 0; channel < network.channels(); channel++) {
            failures.add(LinkFailure.between(network, network.from(channel), network.to(channel)));
        }
        for (int node = 0; node < network.nodes(); node++) {
            failures.add(new NodeFailure(node));
        }
        UnionFind<Failure> orbits = new UnionFind<>(failures);
        for (int[] map : ProblemAutomorphisms.of(problem)) {
            failures.forEach(failure -> orbits.union(failure, image(failure, map, network)));
        }
        Map<Failure, List<Failure>> classes =
                failures.stream().collect(Collectors.groupingBy(orbits::find, LinkedHashMap::new, Collectors.toList()));
        return classes.values().stream().map(FailureClass::new).toList();
    }

    /** The one that stands for all. */
    public Failure first() {
        return members.get(0);
    }

    private static Failure image(Failure failure, int[] map, Network network) {
        return failure instanceof LinkFailure link
                ? LinkFailure.between(network, map[link.from()], map[link.to()])
                : new NodeFailure(map[((NodeFailure) failure).node()]);
    }
}
