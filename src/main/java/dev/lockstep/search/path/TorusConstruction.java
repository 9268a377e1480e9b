package dev.lockstep.search.path;

import dev.lockstep.network.Grid;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Model;
import dev.lockstep.search.kernel.Instance;
import dev.lockstep.search.kernel.PartialSchedule;
import dev.lockstep.search.kernel.Route;
import dev.lockstep.search.kernel.RouteTable;
import dev.lockstep.search.kernel.SearchSpace;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * The all-to-all of a ring or a square torus in the fewest steps, as in all-to-all wavelength routing: shortest paths in
 * dimension order, grouped so that a step uses every channel once. {@code docs/algorithm.md} has the argument.
 */
final class TorusConstruction {
    /**
     * How the chunks with one displacement travel.
     *
     * @param turn the diagonal on which one of them turns from x to y in the first step of its group
     */
    private record Pattern(int dx, int dy, int group, int turn) {}

    private final Grid grid;
    private final int size;
    private final int half;

    /** The steps of a group, which differ by a shift along x. It is also the number of diagonals that differ. */
    private final int shifts;

    private final Map<Integer, Pattern> patterns = new HashMap<>();
    private int groups;

    private TorusConstruction(Grid grid) {
        this.grid = grid;
        size = grid.size(0);
        half = size / 2;
        shifts = size % 2 == 0 ? half : size;
        for (int a = 0; a < half && grid.dimensions() == 2; a++) {
            for (int b = 0; b <= half; b++) {
                if (size % 2 == 1) {
                    addOddGroup(a + 1, b, half - a, half - b);
                } else if (b < half) {
                    addEvenGroup(a, b, half - a, half - b);
                }
            }
        }
    }

    /** Empty unless it is an all-to-all of all nodes, with a full-duplex channel and a port for each direction. */
    static Optional<PartialSchedule> build(SearchSpace space) {
        Network network = space.network();
        Instance instance = space.instance();
        return network.grid()
                .filter(grid -> PathDemands.isWholeAllToAll(instance)
                        && grid.dimensions() <= 2
                        && grid.wraps(0)
                        && grid.size(0) == grid.size(grid.dimensions() - 1)
                        && network.channels() == 2 * grid.dimensions() * network.nodes()
                        && grid.nextDimension(0, network.nodes() - 1) == 0
                        && space.widestRule().upDown() == null
                        && instance.model().duplex() == Model.Duplex.FULL
                        && !instance.resources().hasPorts())
                .map(grid -> new TorusConstruction(grid).compose(space));
    }

    /** The lengths a and c add up to half the size, and so do b and d. */
    private void addEvenGroup(int a, int b, int c, int d) {
        add(a, b, 0);
        add(c, -d, -a);
        if (a + b > 0) {
            add(-c, d, -b);
        } else {
            // This would be the second chunk again, so its two legs carry those that go half way round only one ring.
            add(-c, 0, 0);
            add(0, d, 0);
        }
        add(-a, -b, -a - b);
        groups++;
    }

    /** The four turns of two displacements whose lengths add up to the size. Each two come up twice. */
    private void addOddGroup(int a, int b, int c, int d) {
        if (!patterns.containsKey(displacement(a, b))) {
            add(a, b, a);
            add(-b, a, a - b);
            add(-a, -b, -b);
            add(b, -a, 0);
            add(c, d, -b);
            add(-d, c, -b - d);
            add(-c, -d, a);
            add(d, -c, a + d);
            groups++;
        }
    }

    private void add(int dx, int dy, int turn) {
        patterns.put(displacement(dx, dy), new Pattern(dx, dy, groups, turn));
    }

    private int displacement(int dx, int dy) {
        return Math.floorMod(dx, size) + size * Math.floorMod(dy, size);
    }

    /** The pieces of a chunk follow each other, each in a copy of the whole schedule. */
    private PartialSchedule compose(SearchSpace space) {
        PathDemands demands = PathDemands.in(space);
        RouteTable routes = demands.tableFor(space);
        int steps = grid.dimensions() == 1
                ? half * (half - 1) / 2 + (size % 2 == 1 ? half : (half + 1) / 2)
                : groups * shifts;
        Route route = new Route();
        for (int demand = 0; demand < demands.count(); demand++) {
            route.reset(demand, 0);
            int from = demands.sender(demand);
            int to = demands.receiver(demand);
            if (grid.dimensions() == 1) {
                walk(
                        space.network(),
                        route,
                        from,
                        0,
                        ringHops(from, to),
                        demands.piece(demand) * steps + ringStep(from, to));
            } else {
                Pattern pattern =
                        Objects.requireNonNull(patterns.get(displacement(to - from, to / size - from / size)));
                int step = demands.piece(demand) * steps
                        + pattern.group() * shifts
                        + Math.floorMod(to % size - from / size - pattern.turn(), shifts);
                int corner = walk(space.network(), route, from, 0, pattern.dx(), step);
                walk(space.network(), route, corner, 1, pattern.dy(), step);
            }
            routes.write(route);
        }
        return PartialSchedule.complete(
                space, routes, space.instance().problem().collective().chunks() * steps);
    }

    /** The shorter way. Every other diameter goes the other way round. */
    private int ringHops(int from, int to) {
        int ahead = Math.floorMod(to - from, size);
        return ahead > half || (2 * ahead == size && from % half % 2 == 1) ? ahead - size : ahead;
    }

    /** Nodes i and i + half are a pair. Two pairs make a quadrangle, and a pair and the last node of an odd ring a triangle. */
    private int ringStep(int from, int to) {
        int one = (from == 2 * half ? to : from) % half;
        int other = (to == 2 * half ? from : to) % half;
        if (one == other) {
            return half * (half - 1) / 2 + (size % 2 == 1 ? one : one / 2);
        }
        int higher = Math.max(one, other);
        return higher * (higher - 1) / 2 + Math.min(one, other);
    }

    /** Adds so many hops along a dimension, backwards if negative, and returns where they end. */
    private int walk(Network network, Route route, int from, int dimension, int hops, int step) {
        int node = from;
        for (int i = 0; i < Math.abs(hops); i++) {
            int next = grid.neighbour(node, dimension, Integer.signum(hops));
            route.add(network.channel(node, next), step);
            node = next;
        }
        return node;
    }
}
