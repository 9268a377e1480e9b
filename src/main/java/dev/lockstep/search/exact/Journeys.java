package dev.lockstep.search.exact;

import dev.lockstep.network.Distances;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Kind.Payload;
import dev.lockstep.schedule.Model.Routing;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.search.exact.Leg.Trip;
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
 * there is one {@link Leg} for each chunk and each terminal that may hold it.
 *
 * <p>A reduce or reduce-scatter is encoded on the reversed network as the spreading of each block from its owner, and
 * read backwards. The two are equivalent: a tree that spreads a block, reversed, sums each part once, and the chains
 * by which the parts reach a sum, reversed, spread it.
 */
final class Journeys implements Encoding {
    private record Chunk(int origin, List<Integer> needers, int piece) {}

    private final Fabric fabric;
    private final Formula formula;
    private final Network network;
    private final Payload payload;
    private final List<List<Integer>> hopsInto;
    private final List<Journey> journeys = new ArrayList<>();

    Journeys(Fabric fabric, Collective collective) {
        this.fabric = fabric;
        formula = fabric.formula();
        network = fabric.network();
        payload = collective.payload();
        hopsInto = IntStream.range(0, network.terminals())
                .mapToObj(fabric::hopsInto)
                .toList();
        for (Chunk chunk : chunks(collective)) {
            Journey journey = new Journey(chunk);
            if (chunk.piece() > 0) {
                keepPiecesInOrder(journeys.get(journeys.size() - 1), journey);
            }
            journeys.add(journey);
        }
        if (payload == Payload.PRIVATE && fabric.model().switching() == Switching.WORMHOLE) {
            openStepsInOrder();
        }
    }

    @Override
    public void decode(Timetable timetable) {
        journeys.forEach(journey -> journey.decode(timetable));
    }

    /** The pieces of one chunk are consecutive, and private chunks come longest first. */
    private List<Chunk> chunks(Collective collective) {
        List<Chunk> chunks = new ArrayList<>();
        if (payload == Payload.PRIVATE) {
            collective.forEachPair((sender, receiver, pieces) -> IntStream.range(0, pieces)
                    .forEach(piece -> chunks.add(new Chunk(sender, List.of(receiver), piece))));
            chunks.sort(Comparator.comparingInt(chunk ->
                    -network.distances().between(chunk.origin(), chunk.needers().get(0))));
            return chunks;
        }
        List<Integer> leaves = payload == Payload.SUM ? collective.senders() : collective.receivers();
        for (int root : payload == Payload.SUM ? collective.blocks() : collective.senders()) {
            List<Integer> needers = leaves.stream().filter(leaf -> leaf != root).toList();
            for (int piece = 0; piece < collective.chunks() && !needers.isEmpty(); piece++) {
                chunks.add(new Chunk(root, needers, piece));
            }
        }
        return chunks;
    }

    /** Pieces can swap names, so the earlier may be the first to reach one chosen terminal. */
    private void keepPiecesInOrder(Journey earlier, Journey later) {
        int needer = later.chunk.needers().get(0);
        for (int step = 1; step < fabric.steps(); step++) {
            formula.require(-later.holds[needer][step], earlier.holds[needer][step]);
        }
    }

    /**
     * Steps of private worms can swap places, so a step may be first used after the one before it. The schedule whose
     * list of steps, chunk by chunk, comes first in dictionary order keeps this rule and that for pieces at once.
     */
    private void openStepsInOrder() {
        int[] used = Leg.falses(1, fabric.steps())[0];
        for (Journey journey : journeys) {
            Leg leg = journey.legs.values().iterator().next();
            for (int step = fabric.steps() - 1; step >= 0; step--) {
                formula.require(-leg.arrival(step), step == 0 ? Formula.TRUE : used[step - 1]);
                used[step] = formula.or(List.of(used[step], leg.arrival(step)));
            }
        }
    }

    /** The variables of one chunk. */
    private final class Journey {
        final Chunk chunk;
        final Map<Integer, Leg> legs = new TreeMap<>();
        /** By terminal and step, whether it holds the chunk before that step. */
        final int[][] holds = Leg.falses(network.terminals(), fabric.steps() + 1);

        Journey(Chunk chunk) {
            this.chunk = chunk;
            Arrays.fill(holds[chunk.origin()], Formula.TRUE);
            List<Integer> holders = holders();
            for (int holder : holders) {
                for (int step = earliest(holder); step <= fabric.steps(); step++) {
                    holds[holder][step] = formula.variable();
                }
            }
            holders.forEach(this::addLeg);
            chunk.needers().forEach(needer -> formula.require(holds[needer][fabric.steps()]));
        }

        private List<Integer> holders() {
            if (payload == Payload.PRIVATE && fabric.model().switching() != Switching.STORE_AND_FORWARD) {
                return chunk.needers();
            }
            return IntStream.range(0, network.terminals())
                    .filter(terminal -> terminal != chunk.origin() && isOnCourse(terminal))
                    .boxed()
                    .toList();
        }

        private boolean isOnCourse(int node) {
            Distances distances = network.distances();
            if (payload != Payload.PRIVATE || fabric.model().routing() == Routing.ANY) {
                return distances.reaches(chunk.origin(), node);
            }
            int target = chunk.needers().get(0);
            return distances.between(chunk.origin(), node) + distances.between(node, target)
                    == distances.between(chunk.origin(), target);
        }

        /** No terminal holds the chunk before this many steps have passed. */
        private int earliest(int holder) {
            int hops = network.distances().between(chunk.origin(), holder);
            return switch (fabric.model().switching()) {
                case WORMHOLE -> 1;
                case STORE_AND_FORWARD -> network.terminals() == network.nodes() ? hops : 1;
                case TDM -> hops + 1;
            };
        }

        private void addLeg(int holder) {
            boolean relayed = payload != Payload.PRIVATE || fabric.model().switching() == Switching.STORE_AND_FORWARD;
            List<Integer> hops = hopsInto.get(holder).stream()
                    .filter(hop -> isOnCourse(network.from(hop)))
                    .filter(hop -> payload != Payload.PRIVATE
                            || fabric.leadsTo(hop, chunk.needers().get(0)))
                    .toList();
            Leg leg = new Leg(
                    fabric,
                    holder,
                    hops,
                    (sender, step) -> sender == chunk.origin() || (relayed && sender != holder)
                            ? holds[sender][step]
                            : Formula.FALSE,
                    step -> step + 1 >= earliest(holder));
            legs.put(holder, leg);
            for (int step = 0; step < fabric.steps(); step++) {
                int before = holds[holder][step];
                int after = holds[holder][step + 1];
                formula.require(-after, before, leg.arrival(step));
                formula.require(-before, after);
                formula.require(-leg.arrival(step), after);
                formula.require(-leg.arrival(step), -before);
            }
        }

        /** Works back from the terminals that need the chunk, so that no useless copy is made. */
        void decode(Timetable timetable) {
            Deque<Integer> waiting = new ArrayDeque<>(chunk.needers());
            Set<Integer> served = new HashSet<>();
            while (!waiting.isEmpty()) {
                int holder = waiting.remove();
                Leg leg = legs.get(holder);
                if (leg != null && served.add(holder)) {
                    Trip trip = leg.trip();
                    waiting.add(trip.sender());
                    add(trip, timetable);
                }
            }
        }

        private void add(Trip trip, Timetable timetable) {
            List<Integer> path = new ArrayList<>(trip.path());
            if (payload == Payload.SUM) {
                Collections.reverse(path);
            }
            Transfer bare =
                    Transfer.along(path.stream().mapToInt(Integer::intValue).toArray());
            switch (payload) {
                case PRIVATE ->
                    timetable.add(
                            trip.step(),
                            bare.carrying(chunk.origin(), chunk.needers().get(0), chunk.piece()));
                case SHARED ->
                    timetable.add(trip.step(), bare.carrying(chunk.origin(), bare.receiver(), chunk.piece()));
                case SUM ->
                    timetable.add(
                            fabric.steps() - 1 - trip.step() - fabric.lag() * bare.hops(),
                            bare.carrying(bare.sender(), chunk.origin(), chunk.piece()));
            }
        }
    }
}
