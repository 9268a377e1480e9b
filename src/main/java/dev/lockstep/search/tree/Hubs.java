package dev.lockstep.search.tree;

import dev.lockstep.input.InputException;
import dev.lockstep.network.Distances;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Kind;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** The terminals at which an allreduce can add a piece up: those that every sender reaches and that reach every receiver. */
public final class Hubs {
    private final Collective collective;
    private final List<Integer> hubs;

    /** An allreduce without a hub is refused. Other collectives have none. */
    public Hubs(Network network, Collective collective) {
        this.collective = collective;
        Distances distances = network.distances();
        boolean needed = collective.kind() == Kind.ALLREDUCE;
        hubs = IntStream.range(0, needed ? network.terminals() : 0)
                .filter(hub -> collective.senders().stream().allMatch(sender -> distances.reaches(sender, hub))
                        && collective.receivers().stream().allMatch(receiver -> distances.reaches(hub, receiver)))
                .boxed()
                .toList();
        if (needed && hubs.isEmpty()) {
            throw new InputException("allreduce needs a terminal that every sender reaches and that reaches every"
                    + " receiver, and " + network + " has none: add a link, or use reduce-scatter");
        }
    }

    public List<Integer> all() {
        return hubs;
    }

    public boolean contains(int terminal) {
        return Collections.binarySearch(hubs, terminal) >= 0;
    }

    /** The root of a piece: its owner, unless an allreduce has a lone sender or cannot add up there. */
    public int root(int piece, int owner) {
        if (hubs.isEmpty()) {
            return owner;
        }
        List<Integer> senders = collective.senders();
        int root = senders.size() == 1 ? senders.get(0) : owner;
        return contains(root) ? root : hubs.get(piece % hubs.size());
    }
}
