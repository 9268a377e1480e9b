package dev.lockstep.search.path;

import dev.lockstep.network.Network;
import dev.lockstep.search.kernel.Occupancy;
import dev.lockstep.search.kernel.PartialSchedule;
import dev.lockstep.search.kernel.Resources;
import dev.lockstep.search.kernel.Route;
import dev.lockstep.search.kernel.RouteTable;
import dev.lockstep.search.kernel.SearchSpace;
import dev.lockstep.symmetry.Factors;
import java.util.List;
import java.util.stream.Stream;

/**
 * Makes each route of a product's all-to-all from one route of each factor, run one after another.
 *
 * <p>Fix a round in each factor: then each copy of a factor carries that factor's round exactly once, because the other
 * rounds are permutations. If rounds take c steps, a route's step is the sum of its parts' steps modulo c, which shifts
 * each copy's steps and keeps them apart. If k rounds share a step, so do the k tuples of rounds that differ by the same
 * amount in every factor.
 */
final class ProductComposer {
    private final SearchSpace space;
    private final Network network;
    private final Factors product;
    private final List<Network> factors;
    private final RoundShape shape;
    private final List<RouteTable> factorRoutes;

    /** By node: the mixed-radix number whose digits are its coordinates. */
    private final int[] numbers;

    private final Route[] parts;
    private final Route route = new Route();

    ProductComposer(SearchSpace space, Factors product, RoundShape shape, List<RouteTable> factorRoutes) {
        this.space = space;
        this.product = product;
        this.shape = shape;
        this.factorRoutes = factorRoutes;
        network = space.network();
        factors = product.factors();
        numbers = new int[network.nodes()];
        for (int number = 0; number < numbers.length; number++) {
            numbers[product.node(number)] = number;
        }
        parts = Stream.generate(Route::new).limit(factors.size()).toArray(Route[]::new);
    }

    /** The pieces of a chunk follow each other, each in a copy of the whole schedule. */
    PartialSchedule compose() {
        PathDemands demands = PathDemands.in(space);
        Resources resources = space.instance().resources();
        Occupancy occupancy = new Occupancy(space.instance());
        RouteTable routes = demands.tableFor(space);
        int steps = (int) shape.steps(factors);
        for (int demand = 0; demand < demands.count(); demand++) {
            int sender = demands.sender(demand);
            int receiver = demands.receiver(demand);
            readParts(numbers[sender], numbers[receiver]);
            int step = demands.piece(demand) * steps + step();
            route.reset(demand, 0);
            occupancy.addFirstFree(route, resources.firstInjection(sender), resources.firstInjection(sender + 1), step);
            addChannels(numbers[sender], step);
            occupancy.addFirstFree(
                    route, resources.firstEjection(receiver), resources.firstEjection(receiver + 1), step);
            if (resources.hasPorts()) {
                occupancy.take(route, 0);
            }
            routes.write(route);
        }
        return PartialSchedule.complete(
                space, routes, space.instance().problem().collective().chunks() * steps);
    }

    private void readParts(int senderNumber, int receiverNumber) {
        for (int f = 0, from = senderNumber, to = receiverNumber; f < parts.length; f++) {
            int size = factors.get(f).nodes();
            factorRoutes.get(f).read(from % size * size + to % size, parts[f]);
            from /= size;
            to /= size;
        }
    }

    /** A part's first and last claims are its ports. */
    private void addChannels(int senderNumber, int step) {
        for (int f = 0, number = senderNumber, stride = 1; f < parts.length; f++) {
            Network factor = factors.get(f);
            for (int i = 1; i < parts[f].size() - 1; i++) {
                int channel = parts[f].element(i);
                int next = number + (factor.to(channel) - factor.from(channel)) * stride;
                route.add(network.channel(product.node(number), product.node(next)) + factor.lane(channel), step);
                number = next;
            }
            stride *= factor.nodes();
        }
    }

    private int step() {
        int shared = shape.roundsPerStep();
        int split = shape.stepsPerRound();
        int firstRound = parts[0].start() / split;
        int block = firstRound / shared;
        int within = parts[0].start();
        for (int f = 1; f < parts.length; f++) {
            int round = parts[f].start() / split;
            block = block * shape.rounds(factors.get(f))
                    + round / shared * shared
                    + Math.floorMod(round - firstRound, shared);
            within += parts[f].start();
        }
        return block * split + within % split;
    }
}
