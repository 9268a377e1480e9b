package dev.lockstep.search.route;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.symmetry.Group;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** From the routes of a quotient back to those of all demands, and from these to transfers. */
final class Unfolding {
    private Unfolding() {}

    /** The image of every route under every element of the group. Each coset fills its own run of base steps. */
    static Routes unfold(Routes folded, int baseSteps) {
        Quotient quotient = folded.genes().quotient();
        if (quotient.isPlain()) {
            return folded;
        }
        Routes plain = new Routes(folded.genes().with(Quotient.plain(quotient.instance())));
        for (int copy = 0; copy < quotient.index(); copy++) {
            for (int[] inner : quotient.subgroup().elements()) {
                addImages(folded, Group.compose(inner, quotient.copy(copy)), copy * baseSteps, plain);
            }
        }
        return plain;
    }

    private static void addImages(Routes folded, int[] map, int firstStep, Routes plain) {
        Quotient quotient = folded.genes().quotient();
        int[] images = quotient.instance().images(map);
        Route route = new Route();
        Route image = new Route();
        for (int demand = 0; demand < folded.demands(); demand++) {
            if (folded.read(demand, route)) {
                image.reset(0);
                for (int i = 0; i < route.size(); i++) {
                    image.add(images[route.element(i)], firstStep + route.step(i));
                }
                int sender = map[quotient.sender(demand, route.member())];
                int receiver = map[quotient.receiver(demand, route.member())];
                plain.write(quotient.instance().demands().find(sender, receiver, quotient.piece(demand)), image);
            }
        }
    }

    /** The transfers of complete plain routes, by step. */
    static List<List<Transfer>> transfers(Routes routes, int steps) {
        Instance instance = routes.genes().instance();
        Demands demands = instance.demands();
        List<List<Transfer>> transfers = IntStream.range(0, steps)
                .<List<Transfer>>mapToObj(step -> new ArrayList<>())
                .toList();
        Route route = new Route();
        int[] leg = new int[routes.longest()];
        for (int demand = 0; demand < routes.demands(); demand++) {
            routes.read(demand, route);
            int receiver = demands.receiver(demand);
            if (demands.sender(demand) == receiver) {
                transfers.get(route.step(0)).add(Transfer.along(receiver));
            }
            int hops = 0;
            for (int i = 0; i < route.size(); i++) {
                if (!instance.isChannel(route.element(i))) {
                    continue;
                }
                leg[hops++] = route.element(i);
                int node = instance.network().to(route.element(i));
                if (node == receiver || instance.relaysAt(node)) {
                    Transfer transfer = along(instance.network(), leg, hops);
                    transfers
                            .get(route.step(i - hops + 1))
                            .add(transfer.carrying(demands.sender(demand), receiver, demands.piece(demand)));
                    hops = 0;
                }
            }
        }
        return transfers;
    }

    /** The transfer over the first so many channels, with its lanes stated if any of them has a parallel one. */
    static Transfer along(Network network, int[] channels, int hops) {
        int[] path = new int[hops + 1];
        path[0] = network.from(channels[0]);
        boolean parallel = false;
        for (int hop = 0; hop < hops; hop++) {
            int channel = channels[hop];
            path[hop + 1] = network.to(channel);
            parallel |= isParallel(network, channel, channel - 1) || isParallel(network, channel, channel + 1);
        }
        Transfer transfer = Transfer.along(path);
        return parallel
                ? transfer.withLanes(
                        Arrays.stream(channels, 0, hops).map(network::lane).toArray())
                : transfer;
    }

    private static boolean isParallel(Network network, int channel, int other) {
        return other >= 0
                && other < network.channels()
                && network.to(other) == network.to(channel)
                && network.from(other) == network.from(channel);
    }
}
