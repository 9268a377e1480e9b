package dev.lockstep.report.page.layout;

import dev.lockstep.network.Network;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Chooses the natural layout of a network from its shape. */
final class Placements {
    private static final int LARGEST_CIRCLE_WITH_CHORDS = 64;

    private Placements() {}

    static Placement of(Network network) {
        if (network.grid().isPresent()) {
            return Lattice.place(network.grid().get(), network.nodes());
        }
        if (network.spec().equals(Optional.of("petersen"))) {
            return Placement.of(IntStream.range(0, 10)
                    .mapToObj(node -> Placement.onCircle(node < 5 ? 2 : 1, node % 5, 5))
                    .toList());
        }
        Skeleton skeleton = new Skeleton(network, 0);
        if (network.terminals() == network.nodes()) {
            return direct(skeleton, ids(network), network.spec().isPresent());
        }
        return Layers.place(network, skeleton)
                .or(() -> aroundRouters(network, skeleton))
                .orElseGet(() -> Stress.place(skeleton));
    }

    /** A network whose nodes are all of one kind. */
    private static Placement direct(Skeleton skeleton, int[] ids, boolean regular) {
        int nodes = skeleton.size();
        boolean ring =
                isRing(skeleton) && (regular || nodes <= LARGEST_CIRCLE_WITH_CHORDS || skeleton.links() == nodes);
        boolean dense = 4 * skeleton.links() > nodes * (nodes - 1);
        if (ring) {
            return Placement.circle(nodes);
        }
        return Lattice.recognise(skeleton, ids)
                .orElseGet(() -> dense ? Placement.circle(nodes) : Stress.place(skeleton));
    }

    /** The numbers in the nodes' names, which outlast a failed node, or else their ranks. */
    private static int[] ids(Network network) {
        return network.names().stream().allMatch(name -> name.matches("0|[1-9][0-9]{0,5}"))
                ? network.names().stream().mapToInt(Integer::parseInt).toArray()
                : IntStream.range(0, network.nodes()).toArray();
    }

    /** Where each terminal hangs on one router: a grid of routers with terminals round each, or two circles. */
    private static Optional<Placement> aroundRouters(Network network, Skeleton skeleton) {
        int terminals = network.terminals();
        if (!IntStream.range(0, terminals)
                .allMatch(node ->
                        skeleton.degree(node) == 1 && skeleton.neighbours(node).allMatch(next -> next >= terminals))) {
            return Optional.empty();
        }
        Skeleton core = new Skeleton(network, terminals);
        List<int[]> fans = core.nodes()
                .mapToObj(router -> skeleton.neighbours(terminals + router)
                        .filter(network::isTerminal)
                        .toArray())
                .toList();
        Fans placer = new Fans(terminals, fans);
        if (isRing(core)) {
            return Optional.of(placer.inCircles());
        }
        return Lattice.recognise(core, core.nodes().toArray())
                .map(placer::around)
                .or(() -> network.spec().map(regular -> placer.inCircles()));
    }

    private static boolean isRing(Skeleton skeleton) {
        return skeleton.nodes().allMatch(node -> skeleton.joins(node, (node + 1) % skeleton.size()));
    }
}
