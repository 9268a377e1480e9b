package dev.lockstep.search.classic;

import dev.lockstep.network.Distances;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Kind.Payload;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.search.kernel.Resources;
import dev.lockstep.search.kernel.RoutingRule;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Reads a chromosome as a schedule. Each gene stands for one delivery and is a number in mixed radix: its step, then
 * for a shared chunk its sender, then one digit for each fork on the shortest paths to the receiver. The sender is
 * the origin, as it always is in the first step, or another receiver. A codec keeps scratch space, so it serves
 * one thread.
 */
final class DeliveryCodec {
    static final long ALLELES = 1L << 62;

    /** The siblings are the genes that deliver the same shared chunk, this one among them. */
    private record Delivery(int origin, int receiver, int piece, List<Integer> siblings) {}

    private final Problem problem;
    private final Network network;
    private final Distances distances;
    private final Resources resources;
    private final RoutingRule rule;
    private final int steps;
    private final boolean shared;
    private final List<Delivery> deliveries = new ArrayList<>();
    /** By step, then resource. */
    private final BitSet taken = new BitSet();

    private final int[] fork;
    // What the gene that was decoded last says.
    private final int[] channels;
    private int hops;
    private int step;
    private int sender;
    private boolean premature;

    DeliveryCodec(Problem problem, int steps) {
        this.problem = problem;
        this.steps = steps;
        network = problem.network();
        distances = network.distances();
        resources = new Resources(network, problem.model());
        rule = RoutingRule.of(problem);
        shared = problem.collective().payload() == Payload.SHARED;
        Map<List<Integer>, List<Integer>> genesOfChunk = new HashMap<>();
        problem.collective().forEachPair((origin, receiver, pieces) -> {
            for (int piece = 0; piece < pieces; piece++) {
                List<Integer> siblings = genesOfChunk.computeIfAbsent(List.of(origin, piece), key -> new ArrayList<>());
                siblings.add(deliveries.size());
                deliveries.add(new Delivery(origin, receiver, piece, siblings));
            }
        });
        fork = new int[network.channels()];
        channels = new int[network.nodes()];
    }

    int genes() {
        return deliveries.size();
    }

    /** Counts each use of a channel or port past its capacity, and each chunk that is sent before it is held. */
    int conflicts(long[] alleles) {
        taken.clear();
        int conflicts = 0;
        for (int gene = 0; gene < alleles.length; gene++) {
            decode(alleles, gene);
            int receiver = deliveries.get(gene).receiver();
            conflicts += premature ? 1 : 0;
            conflicts += take(resources.firstInjection(sender), resources.firstInjection(sender + 1));
            conflicts += take(resources.firstEjection(receiver), resources.firstEjection(receiver + 1));
            for (int hop = 0; hop < hops; hop++) {
                int resource = resources.shared(channels[hop]);
                conflicts += take(resource, resource + 1);
            }
        }
        return conflicts;
    }

    /** Takes one of a range of resources, which is no limit if it is empty, and returns 1 if all were taken. */
    private int take(int first, int end) {
        for (int resource = first; resource < end; resource++) {
            int cell = step * resources.elements() + resource;
            if (!taken.get(cell)) {
                taken.set(cell);
                return 0;
            }
        }
        return first < end ? 1 : 0;
    }

    private void decode(long[] alleles, int gene) {
        Delivery delivery = deliveries.get(gene);
        step = (int) (alleles[gene] % steps);
        long digits = alleles[gene] / steps;
        sender = delivery.origin();
        premature = false;
        if (shared) {
            int sibling =
                    delivery.siblings().get((int) (digits % delivery.siblings().size()));
            int relay = deliveries.get(sibling).receiver();
            digits /= delivery.siblings().size();
            if (step > 0 && sibling != gene && distances.reaches(relay, delivery.receiver())) {
                sender = relay;
                premature = alleles[sibling] % steps >= step;
            }
        }
        route(delivery.receiver(), digits);
    }

    private void route(int receiver, long choices) {
        long digits = choices;
        hops = 0;
        for (int node = sender; node != receiver; node = network.to(channels[hops++])) {
            int ways = rule.listNearer(node, 0, receiver, fork);
            channels[hops] = fork[(int) (digits % ways)];
            digits /= ways;
        }
    }

    /** The schedule of a chromosome, without its idle steps. */
    Schedule schedule(long[] alleles) {
        Map<Integer, List<Transfer>> busy = new TreeMap<>();
        for (int gene = 0; gene < alleles.length; gene++) {
            decode(alleles, gene);
            busy.computeIfAbsent(step, key -> new ArrayList<>()).add(transfer(deliveries.get(gene)));
        }
        return new Schedule(problem, List.copyOf(busy.values()));
    }

    private Transfer transfer(Delivery delivery) {
        int[] path = new int[hops + 1];
        int[] lanes = new int[hops];
        boolean parallel = false;
        path[0] = sender;
        for (int hop = 0; hop < hops; hop++) {
            path[hop + 1] = network.to(channels[hop]);
            lanes[hop] = network.lane(channels[hop]);
            parallel |= network.lanes(path[hop], path[hop + 1]) > 1;
        }
        return Transfer.along(path)
                .carrying(delivery.origin(), delivery.receiver(), delivery.piece())
                .withLanes(parallel ? lanes : null);
    }
}
