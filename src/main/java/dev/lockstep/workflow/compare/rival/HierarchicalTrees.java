package dev.lockstep.workflow.compare.rival;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * A chunk goes to its root's peers in the other machines, and from each to the rest of its machine. An allreduce is
 * then a reduce-scatter in each machine, an allreduce among peers, and an allgather in each machine.
 *
 * @param within the trees of each machine
 * @param across the trees among any peers
 */
record HierarchicalTrees(MachineGroups groups, List<TreePattern> within, Function<List<Integer>, TreePattern> across)
        implements TreePattern {
    @Override
    public List<Edge> spread(int root) {
        List<Integer> peers = groups.peers(root);
        List<Edge> edges = new ArrayList<>(across.apply(peers).spread(root));
        for (int machine = 0; machine < peers.size(); machine++) {
            within.get(machine).spread(peers.get(machine)).forEach(edge -> edges.add(edge.delayed(peers.size())));
        }
        return edges;
    }

    @Override
    public List<Edge> collect(int root) {
        List<Integer> peers = groups.peers(root);
        List<Edge> edges = new ArrayList<>();
        for (int machine = 0; machine < peers.size(); machine++) {
            within.get(machine).collect(peers.get(machine)).forEach(edge -> edges.add(edge.delayed(-peers.size())));
        }
        edges.addAll(across.apply(peers).collect(root));
        return edges;
    }
}
