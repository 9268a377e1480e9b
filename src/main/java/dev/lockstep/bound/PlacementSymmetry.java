package dev.lockstep.bound;

import dev.lockstep.bound.capacity.Traversal;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Problem;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The cases in which all placements come down to one problem, or to one for each root. */
final class PlacementSymmetry {
    /** The most terminals times channels for which each root is tried. */
    private static final long MAX_SIZE = 20_000;

    private PlacementSymmetry() {}

    /** Whether any two terminals can trade places, as on a single switch. */
    static boolean hasAlikeTerminals(Network network) {
        return IntStream.range(1, network.terminals())
                .allMatch(terminal -> Stream.of(Traversal.values())
                        .allMatch(direction ->
                                links(network, 0, terminal, direction).equals(links(network, terminal, 0, direction))));
    }

    /** The far end, lane and figures of each channel of a terminal, where -1 stands for the other terminal. */
    private static Set<List<Object>> links(Network network, int terminal, int other, Traversal direction) {
        return direction
                .channels(network, terminal)
                .mapToObj(channel -> List.<Object>of(
                        direction.end(network, channel) == other ? -1 : direction.end(network, channel),
                        network.lane(channel),
                        network.figures(channel)))
                .collect(Collectors.toSet());
    }

    /** For a collective that treats all ranks alike but for a root, the least of its bounds over all placements.
     * It is empty if the stop signal comes before every root has been tried. */
    static Optional<Bound> leastBound(Problem problem, BooleanSupplier stop) {
        Collective collective = problem.collective();
        int terminals = problem.network().terminals();
        if (collective.treatsAllAlike(terminals)) {
            return Optional.of(counting(problem, Long.MAX_VALUE, stop));
        }
        int root = collective.root();
        if (root < 0
                || Math.max(collective.senders().size(), collective.receivers().size()) < terminals
                || (long) terminals * problem.network().channels() > MAX_SIZE) {
            return Optional.empty();
        }
        Bound least = new Bound("none", Long.MAX_VALUE, "");
        int best = root;
        for (int other = 0; other < terminals; other++) {
            if (stop.getAsBoolean()) {
                return Optional.empty();
            }
            List<Integer> swap =
                    new ArrayList<>(IntStream.range(0, terminals).boxed().toList());
            Collections.swap(swap, root, other);
            Problem moved = problem.withCollective(collective.placed(swap));
            Bound bound = isConnected(moved) ? counting(moved, least.time(), stop) : least;
            if (bound.time() < least.time()) {
                least = bound;
                best = other;
            }
        }
        return Optional.of(new Bound(
                least.kind(),
                least.time(),
                "no root has a lower bound than " + problem.network().name(best) + ", for which " + least.reason()));
    }

    private static Bound counting(Problem problem, long upper, BooleanSupplier stop) {
        return Bounds.best(Bounds.counting(problem, 1, upper, stop));
    }

    private static boolean isConnected(Problem problem) {
        boolean[] connected = {true};
        problem.collective()
                .forEachPair((sender, receiver, pieces) ->
                        connected[0] &= problem.network().distances().reaches(sender, receiver));
        return connected[0];
    }
}
