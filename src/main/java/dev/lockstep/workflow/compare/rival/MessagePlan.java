package dev.lockstep.workflow.compare.rival;

import dev.lockstep.input.Limit;
import dev.lockstep.input.Quantities;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.CollectiveBuilder;
import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Kind.Payload;
import dev.lockstep.schedule.Model.Duplex;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.schedule.Transfer.Op;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.commons.math3.util.ArithmeticUtils;
import org.jspecify.annotations.Nullable;

/**
 * The messages of an algorithm, before its data is cut into slices. The data is divided among <i>stripes</i>, such as
 * several rings. In each stripe, what a terminal sends to another in one round is one message, if the model has packing.
 */
final class MessagePlan {
    /** The work of planning a unit, of simulating a transfer and each of its hops, and of listing a piece. */
    private static final long UNIT_COST = 250;

    private static final long TRANSFER_COST = 1_000;
    private static final long HOP_COST = 600;
    private static final long PIECE_COST = 40;

    /** More would not fit in the heap beside a search. */
    private static final long MAX_TRANSFERS = 2_000_000;

    private static final long MAX_PIECES = 10_000_000;

    /** What a message waits for beside its data. */
    enum Pacing {
        NONE,
        /** Its sender's sends and receives of earlier rounds, as with blocking calls. */
        BLOCKING,
        /** Its receiver's data, so that the two halves of an exchange begin together. */
        RENDEZVOUS
    }

    /** A transfer's path. The legs of a plan are numbered, and those with equal paths are the same. */
    record Leg(int number, Transfer path) {}

    /** Under store-and-forward it has a leg to each terminal that relays it. */
    record Message(int sender, int receiver, Op op, List<Leg> legs, List<Integer> units) {}

    private final Problem problem;
    private final Network network;
    private final DataUnits units;
    private final Pacing pacing;
    private final CheapestPaths paths;
    private final Effort effort;
    private final int[] pathsOverChannel;
    private final Map<Integer, List<Leg>> routes = new HashMap<>();
    private final Map<List<Integer>, Leg> legs = new HashMap<>();
    private final List<SortedMap<Integer, List<Message>>> stripes = new ArrayList<>();
    private final Map<List<Integer>, Message> packedInStripe = new HashMap<>();
    private final double[] unitBytes;
    private final double[] bytesOverLink;
    private long transfers;
    private long hops;
    private long unitsCarried;
    private boolean routable = true;
    private boolean finished = true;

    MessagePlan(Problem problem, DataUnits units, Pacing pacing, CheapestPaths paths, Effort effort) {
        this.problem = problem;
        this.units = units;
        this.pacing = pacing;
        this.paths = paths;
        this.effort = effort;
        network = problem.network().merged();
        pathsOverChannel = new int[network.channels()];
        bytesOverLink = new double[network.channels()];
        unitBytes = IntStream.range(0, units.count()).mapToDouble(units::bytes).toArray();
    }

    void beginStripe() {
        stripes.add(new TreeMap<>());
        packedInStripe.clear();
    }

    /** Adds a unit to the present stripe. It does nothing once the plan has failed. */
    void send(Edge edge, int unit, Op op) {
        finished &= !effort.exhausted() && simulationCost() <= effort.left() && transfers <= MAX_TRANSFERS;
        if (!isViable()) {
            return;
        }
        effort.spend(UNIT_COST);
        Message message = problem.model().byteCosts().packing()
                ? packedInStripe.computeIfAbsent(
                        List.of(edge.round(), edge.sender() * network.nodes() + edge.receiver()),
                        unused -> newMessage(edge, op))
                : newMessage(edge, op);
        message.units().add(unit);
        for (Leg leg : message.legs()) {
            unitsCarried++;
            for (int hop = 0; hop < leg.path().hops(); hop++) {
                int channel = network.channel(leg.path().node(hop), leg.path().node(hop + 1));
                bytesOverLink[problem.model().duplex() == Duplex.HALF ? network.link(channel) : channel] +=
                        unitBytes[unit];
            }
        }
    }

    /** Whether further messages are worth working out. */
    boolean isViable() {
        return routable && finished;
    }

    /** Whether the network has a path for every message. */
    boolean isRoutable() {
        return routable;
    }

    boolean isFinished() {
        return finished;
    }

    Problem problem() {
        return problem;
    }

    DataUnits units() {
        return units;
    }

    Pacing pacing() {
        return pacing;
    }

    int legCount() {
        return legs.size();
    }

    int stripes() {
        return stripes.size();
    }

    /** The rounds in which a slice travels. */
    Collection<List<Message>> rounds(int slice) {
        return stripes.get(slice % stripes.size()).values();
    }

    /** In picoseconds, with the data divided evenly among the stripes. No pipelining gets below it. */
    double busiestChannelTime() {
        double seconds = IntStream.range(0, network.channels())
                .mapToDouble(channel ->
                        bytesOverLink[channel] / network.figures(channel).bandwidth())
                .max()
                .orElse(0);
        return seconds * Quantities.PICOSECONDS_PER_SECOND / stripes.size();
    }

    /**
     * The chunking that gives each stripe so many segments, or as many as the problem's own chunks allow. It is null past
     * the limits, and where fewer segments already use every piece.
     */
    @Nullable
    Chunking chunking(int segments) {
        Collective collective = problem.collective();
        boolean packing = problem.model().byteCosts().packing();
        int perUnit = units.blocksPerUnit();
        long wanted = (long) stripes.size() * segments * (packing ? 1 : perUnit);
        long deliveries = collective.payload() == Payload.PRIVATE
                ? units.count()
                : (long) collective.senders().size() * collective.receivers().size();
        long maxChunks = Math.min(CollectiveBuilder.MAX_CHUNKS, Limit.DELIVERIES.max() / Math.max(1, deliveries));
        long chunks = collective.anyChunks()
                ? Math.min(maxChunks, wanted / ArithmeticUtils.gcd(wanted, perUnit))
                : collective.chunks();
        long row = chunks * perUnit;
        if (segments > 1 && wanted >= 2 * row) {
            return null;
        }
        Chunking chunking = new Chunking((int) chunks, (int) (packing ? Math.min(wanted, row) : row));
        return fits(chunking) || segments == 1 ? chunking : null;
    }

    /** The work of running it; without limit if it would not fit in the heap. */
    long cost(Chunking chunking) {
        return fits(chunking)
                ? simulationCost() * chunking.slices() / stripes.size() + PIECE_COST * pieces(chunking)
                : Long.MAX_VALUE;
    }

    private boolean fits(Chunking chunking) {
        return transfers * chunking.slices() / stripes.size() <= MAX_TRANSFERS && pieces(chunking) <= MAX_PIECES;
    }

    private long pieces(Chunking chunking) {
        return unitsCarried * units.blocksPerUnit() * chunking.chunks() / stripes.size();
    }

    private long simulationCost() {
        return TRANSFER_COST * transfers + HOP_COST * hops;
    }

    private Message newMessage(Edge edge, Op op) {
        List<Leg> route = edge.path().isEmpty()
                ? routes.computeIfAbsent(
                        edge.sender() * network.nodes() + edge.receiver(),
                        unused -> legs(route(edge.sender(), edge.receiver())))
                : legs(edge.path());
        routable &= !route.isEmpty();
        transfers += route.size();
        route.forEach(leg -> hops += leg.path().hops());
        Message message = new Message(edge.sender(), edge.receiver(), op, route, new ArrayList<>(1));
        stripes.get(stripes.size() - 1)
                .computeIfAbsent(edge.round(), unused -> new ArrayList<>())
                .add(message);
        return message;
    }

    private List<Integer> route(int sender, int receiver) {
        return network.channel(sender, receiver) >= 0
                ? List.of(sender, receiver)
                : paths.path(sender, receiver, pathsOverChannel, effort);
    }

    private List<Leg> legs(List<Integer> path) {
        boolean relayed = problem.model().switching() == Switching.STORE_AND_FORWARD;
        List<Leg> route = new ArrayList<>(1);
        int start = 0;
        for (int end = 1; end < path.size(); end++) {
            if (end == path.size() - 1 || (relayed && network.isTerminal(path.get(end)))) {
                route.add(legs.computeIfAbsent(
                        path.subList(start, end + 1),
                        nodes -> new Leg(
                                legs.size(),
                                Transfer.along(
                                        nodes.stream().mapToInt(node -> node).toArray()))));
                start = end;
            }
        }
        return route;
    }
}
