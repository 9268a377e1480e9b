package dev.lockstep.simulate.message;

import dev.lockstep.input.Limit;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Kind.Payload;
import dev.lockstep.schedule.Piece;
import dev.lockstep.schedule.Transfer;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.PriorityQueue;

/**
 * Works out which arrivals each transfer of a schedule waits for. A chunk can be sent on once its first copy has come.
 * A partial sum is sent once every write has come that the schedule has arriving by its start.
 */
final class DataDependencies {
    private static final int NODE_BITS = Integer.SIZE - Integer.numberOfLeadingZeros(Limit.NODES.max() - 1);

    /** Multiplying by an odd number keeps keys distinct, and spreads them over a hash table. */
    private static final long SPREAD = 0x9E3779B97F4A7C15L;

    private final MessageTable table;
    private final MessageGraph graph;
    private final Collective collective;

    /** By node and piece, the event of the first copy's arrival. */
    private final Map<Long, Integer> firstCopies = new HashMap<>();

    /** By node and block, the event after which the sum is what the schedule intends by now. */
    private final Map<Long, Integer> sums = new HashMap<>();

    private DataDependencies(Collective collective, MessageTable table) {
        this.table = table;
        graph = new MessageGraph(table.size());
        this.collective = collective;
    }

    /** The table's transfers are in the order of their starts. */
    static MessageGraph of(Collective collective, MessageTable table) {
        DataDependencies dependencies = new DataDependencies(collective, table);
        dependencies.addSends();
        dependencies.addFirstCopies();
        return dependencies.graph;
    }

    private void addSends() {
        PriorityQueue<Integer> writes = new PriorityQueue<>(Comparator.comparingLong(table::plannedArrival));
        for (int message = 0; message < table.size(); message++) {
            Transfer transfer = table.transfer(message);
            while (!writes.isEmpty() && table.plannedArrival(writes.element()) <= transfer.start()) {
                addWrite(writes.remove());
            }
            int sender = transfer.sender();
            for (Piece piece : transfer.pieces()) {
                Integer awaited = sums.get(key(sender, piece));
                boolean holdsItsOwn = isSum(piece) ? contributes(sender, piece) : piece.origin() == sender;
                if (awaited == null && !holdsItsOwn) {
                    awaited = firstCopies.computeIfAbsent(key(sender, piece), unused -> graph.firstOf());
                }
                if (awaited != null) {
                    graph.order(awaited, graph.start(message));
                }
            }
            if (transfer.pieces().stream().anyMatch(this::isSum)) {
                writes.add(message);
            }
        }
    }

    private void addWrite(int message) {
        Transfer transfer = table.transfer(message);
        for (Piece piece : transfer.pieces()) {
            if (isSum(piece)) {
                sums.merge(key(transfer.receiver(), piece), graph.arrival(message), graph::both);
            }
        }
    }

    private void addFirstCopies() {
        for (int message = 0; message < table.size() && !firstCopies.isEmpty(); message++) {
            Transfer transfer = table.transfer(message);
            for (Piece piece : transfer.pieces()) {
                Integer firstCopy = firstCopies.get(key(transfer.receiver(), piece));
                if (firstCopy != null) {
                    graph.order(graph.arrival(message), firstCopy);
                }
            }
        }
    }

    private boolean isSum(Piece piece) {
        return collective.payloadOf(piece.chunk()) == Payload.SUM;
    }

    private boolean contributes(int terminal, Piece sum) {
        int part = collective.partOf(sum);
        return part >= 0
                && Collections.binarySearch(
                                collective.parts().get(part).collective().senders(), terminal)
                        >= 0;
    }

    private long key(int node, Piece piece) {
        Payload payload = collective.payloadOf(piece.chunk());
        long key = (long) piece.chunk() << NODE_BITS | node;
        key = key << NODE_BITS | (payload == Payload.SUM ? 0 : piece.origin());
        return (key << NODE_BITS | (payload == Payload.SHARED ? 0 : piece.target())) * SPREAD;
    }
}
