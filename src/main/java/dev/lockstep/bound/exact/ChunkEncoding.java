package dev.lockstep.bound.exact;

import dev.lockstep.bound.exact.TransferVariables.Trip;
import dev.lockstep.network.Distances;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Kind.Payload;
import dev.lockstep.schedule.Model.Routing;
import dev.lockstep.schedule.Transfer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Encodes chunks that travel from an origin to the terminals that need them. Only a terminal's first copy matters, so
 * there is one {@link TransferVariables} for each chunk and each terminal that may hold it.
 *
 * <p>A reduce or reduce-scatter is encoded on the reversed network as the spreading of each block from its owner, and
 * read backwards. The two are equivalent: a tree that spreads a block, reversed, sums each part once, and the chains
 * by which the parts reach a sum, reversed, spread it.
 */
final class ChunkEncoding implements Encoding {
    private record Chunk(int origin, List<Integer> receivers, int piece) {}

    private final NetworkCapacities capacities;
    private final Formula formula;
    private final Network network;
    private final Payload payload;
    private final List<List<Integer>> hopsInto;
    private final List<Journey> journeys = new ArrayList<>();

    ChunkEncoding(NetworkCapacities capacities, Collective collective) {
        this.capacities = capacities;
        formula = capacities.formula();
        network = capacities.network();
        payload = collective.payload();
        hopsInto = IntStream.range(0, network.terminals())
                .mapToObj(capacities::hopsInto)
                .toList();
        for (Chunk chunk : chunks(collective)) {
            Journey journey = new Journey(chunk);
            if (chunk.piece() > 0) {
                keepPiecesInOrder(journeys.get(journeys.size() - 1), journey);
            }
            journeys.add(journey);
        }
        if (payload == Payload.PRIVATE && capacities.rules().crossesInOneStep()) {
            openStepsInOrder();
        }
        if (payload != Payload.PRIVATE
                && capacities.model().routing() != Routing.DIMENSION_ORDER
                && journeys.stream()
                                .map(journey -> journey.chunk.origin())
                                .distinct()
                                .count()
                        == 1) {
            keepTwinsInOrder(journeys.get(0));
        }
    }

    @Override
    public void decode(DecodedSchedule decoded) {
        journeys.forEach(journey -> journey.decode(decoded));
    }

    /** The pieces of one chunk are consecutive, and private chunks come longest first. */
    private List<Chunk> chunks(Collective collective) {
        List<Chunk> chunks = new ArrayList<>();
        if (payload == Payload.PRIVATE) {
            collective.forEachPair((sender, receiver, pieces) -> IntStream.range(0, pieces)
                    .forEach(piece -> chunks.add(new Chunk(sender, List.of(receiver), piece))));
            chunks.sort(Comparator.comparingInt(chunk -> -network.distances()
                    .between(chunk.origin(), chunk.receivers().get(0))));
            return chunks;
        }
        List<Integer> leaves = payload == Payload.SUM ? collective.senders() : collective.receivers();
        for (int root : payload == Payload.SUM ? collective.blocks() : collective.senders()) {
            List<Integer> receivers =
                    leaves.stream().filter(leaf -> leaf != root).toList();
            for (int piece = 0; piece < collective.chunks() && !receivers.isEmpty(); piece++) {
                chunks.add(new Chunk(root, receivers, piece));
            }
        }
        return chunks;
    }

    /** Pieces can swap names, so the earlier may be the first to reach one chosen terminal. */
    private void keepPiecesInOrder(Journey earlier, Journey later) {
        int receiver = later.chunk.receivers().get(0);
        for (int step = 1; step < capacities.steps(); step++) {
            formula.require(-later.holds[receiver][step], earlier.holds[receiver][step]);
        }
    }

    /**
     * Steps of private worms can swap places, so a step may be first used after the one before it. The schedule whose
     * list of steps, chunk by chunk, comes first in dictionary order keeps this rule and that for pieces at once.
     */
    private void openStepsInOrder() {
        int[] used = TransferVariables.falses(1, capacities.steps())[0];
        for (Journey journey : journeys) {
            TransferVariables leg = journey.legs.values().iterator().next();
            for (int step = capacities.steps() - 1; step >= 0; step--) {
                formula.require(-leg.arrival(step), step == 0 ? Formula.TRUE : used[step - 1]);
                used[step] = formula.or(List.of(used[step], leg.arrival(step)));
            }
        }
    }

    /** The variables of one chunk. */
    private final class Journey {
        final Chunk chunk;
        final Map<Integer, TransferVariables> legs = new TreeMap<>();
        /** By terminal and step, whether it holds the chunk before that step. */
        final int[][] holds = TransferVariables.falses(network.terminals(), capacities.steps() + 1);

        Journey(Chunk chunk) {
            this.chunk = chunk;
            Arrays.fill(holds[chunk.origin()], Formula.TRUE);
            List<Integer> holders = holders();
            for (int holder : holders) {
                for (int step = earliest(holder); step <= capacities.steps(); step++) {
                    holds[holder][step] = formula.variable();
                }
            }
            holders.forEach(this::addLeg);
            chunk.receivers().forEach(receiver -> formula.require(holds[receiver][capacities.steps()]));
        }

        private List<Integer> holders() {
            if (payload == Payload.PRIVATE && capacities.rules().passesTerminals()) {
                return chunk.receivers();
            }
            return IntStream.range(0, network.terminals())
                    .filter(terminal -> terminal != chunk.origin() && isOnCourse(terminal))
                    .boxed()
                    .toList();
        }

        private boolean isOnCourse(int node) {
            Distances distances = network.distances();
            if (payload != Payload.PRIVATE || capacities.model().routing() == Routing.ANY) {
                return distances.reaches(chunk.origin(), node);
            }
            int target = chunk.receivers().get(0);
            return distances.between(chunk.origin(), node) + distances.between(node, target)
                    == distances.between(chunk.origin(), target);
        }

        /** No terminal holds the chunk before this many steps have passed. */
        private int earliest(int holder) {
            int hops = network.distances().between(chunk.origin(), holder);
            StepRules rules = capacities.rules();
            boolean relayedAtEveryHop = !rules.passesTerminals() && network.terminals() == network.nodes();
            return relayedAtEveryHop ? hops * rules.latency(1) : rules.latency(hops);
        }

        private void addLeg(int holder) {
            boolean relayed = payload != Payload.PRIVATE || !capacities.rules().passesTerminals();
            List<Integer> hops = hopsInto.get(holder).stream()
                    .filter(hop -> isOnCourse(network.from(hop)))
                    .filter(hop -> payload != Payload.PRIVATE
                            || capacities.leadsTo(hop, chunk.receivers().get(0)))
                    .toList();
            TransferVariables leg = new TransferVariables(
                    capacities,
                    holder,
                    hops,
                    (sender, step) -> sender == chunk.origin() || (relayed && sender != holder)
                            ? holds[sender][step]
                            : Formula.FALSE,
                    step -> step + 1 >= earliest(holder));
            legs.put(holder, leg);
            for (int step = 0; step < capacities.steps(); step++) {
                int before = holds[holder][step];
                int after = holds[holder][step + 1];
                formula.require(-after, before, leg.arrival(step));
                formula.require(-before, after);
                formula.require(-leg.arrival(step), after);
                formula.require(-leg.arrival(step), -before);
            }
        }

        /** Works back from the terminals that need the chunk, so that no useless copy is made. */
        void decode(DecodedSchedule decoded) {
            Deque<Integer> waiting = new ArrayDeque<>(chunk.receivers());
            Set<Integer> served = new HashSet<>();
            while (!waiting.isEmpty()) {
                int holder = waiting.remove();
                TransferVariables leg = legs.get(holder);
                if (leg != null && served.add(holder)) {
                    Trip trip = leg.trip();
                    waiting.add(trip.sender());
                    add(trip, decoded);
                }
            }
        }

        private void add(Trip trip, DecodedSchedule decoded) {
            List<Integer> path = new ArrayList<>(trip.path());
            if (payload == Payload.SUM) {
                Collections.reverse(path);
            }
            Transfer bare =
                    Transfer.along(path.stream().mapToInt(Integer::intValue).toArray());
            switch (payload) {
                case PRIVATE ->
                    decoded.add(
                            trip.step(),
                            bare.carrying(chunk.origin(), chunk.receivers().get(0), chunk.piece()));
                case SHARED -> decoded.add(trip.step(), bare.carrying(chunk.origin(), bare.receiver(), chunk.piece()));
                case SUM ->
                    decoded.add(
                            capacities.steps()
                                    - 1
                                    - trip.step()
                                    - capacities.rules().hopDelay() * bare.hops(),
                            bare.carrying(bare.sender(), chunk.origin(), chunk.piece()));
            }
        }
    }

    /** Where all chunks have one origin, receivers with the same neighbours can swap names, so the first piece may reach them in order. The terminal that orders the pieces keeps its name. */
    private void keepTwinsInOrder(Journey first) {
        List<Integer> receivers = first.chunk.receivers();
        for (int later = 2; later < receivers.size(); later++) {
            int earlier = later - 1;
            while (earlier > 0 && !areTwins(receivers.get(earlier), receivers.get(later))) {
                earlier--;
            }
            for (int step = 1; earlier > 0 && step < capacities.steps(); step++) {
                formula.require(-first.holds[receivers.get(later)][step], first.holds[receivers.get(earlier)][step]);
            }
        }
    }

    private boolean areTwins(int one, int other) {
        return network.lanes(one, other) == network.lanes(other, one)
                && IntStream.range(0, network.nodes())
                        .filter(node -> node != one && node != other)
                        .allMatch(node -> network.lanes(one, node) == network.lanes(other, node)
                                && network.lanes(node, one) == network.lanes(node, other));
    }
}
