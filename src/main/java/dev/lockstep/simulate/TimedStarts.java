package dev.lockstep.simulate;

import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Kind.Payload;
import dev.lockstep.schedule.RouterConfig;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.simulate.engine.EventQueue;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Releases each worm of a timed schedule at its start, plus its terminal's lateness, and never before the data that it
 * carries has arrived. A copy needs one delivery of its chunk, and a sum every delivery that is due by its start. A worm
 * waits only for transfers that come before it in the schedule, so the terminals cannot wait for each other in a cycle.
 */
final class TimedStarts implements SendTrigger {
    /** A start beyond this would not fit in an {@link EventQueue}. */
    private static final long MAX_START = 1L << 41;

    /** A piece at a node. What does not identify the piece is -1. */
    private record PieceAtNode(int node, int origin, int target, int chunk) {}

    /** The worms that bring a piece to a node, and those that are waiting to take it on. */
    private static final class Arrivals {
        /** In the schedule's order; for a sum, in the order in which they are due. */
        final List<Integer> worms = new ArrayList<>(1);

        final List<Integer> waiting = new ArrayList<>(0);
        int firstUndelivered;
        int lastDelivered = -1;
    }

    private final WormTable worms;
    private final SimulationOptions options;
    private final Collective collective;
    private final Sender sender;
    private final Map<PieceAtNode, Arrivals> arrivals = new HashMap<>();

    /** By worm: when it is delivered if nothing is late. Only sums need it. */
    private final long[] due;

    /** The worms whose start has come, by the cycle from which they may leave. */
    private final PriorityQueue<Integer> started;

    private final long[] readyFrom;
    private int nextToStart;

    TimedStarts(WormTable worms, Collective collective, SimulationOptions options, Sender sender) {
        this.worms = worms;
        this.collective = collective;
        this.options = options;
        this.sender = sender;
        readyFrom = new long[worms.count()];
        started = new PriorityQueue<>(
                Comparator.<Integer>comparingLong(worm -> readyFrom[worm]).thenComparingInt(worm -> worm));
        for (Transfer transfer : worms.transfers) {
            RouterConfig.requireRange("the start of a transfer", transfer.start(), 0, MAX_START);
            if (isSum(transfer) || transfer.sender() != transfer.origin()) {
                arrivals.computeIfAbsent(pieceAt(transfer.sender(), transfer), piece -> new Arrivals());
            }
        }
        for (int worm = 0; worm < worms.count(); worm++) {
            Arrivals atReceiver = atReceiver(worm);
            if (atReceiver != null) {
                atReceiver.worms.add(worm);
            }
        }
        boolean sums = Arrays.stream(worms.transfers).anyMatch(this::isSum);
        due = new long[sums ? worms.count() : 0];
        if (sums) {
            Arrays.setAll(due, worm -> start(worm) + options.startup() + worms.zeroLoadLatency(worm));
            arrivals.forEach((piece, bringers) -> {
                if (collective.payloadOf(piece.chunk()) == Payload.SUM) {
                    bringers.worms.sort(Comparator.comparingLong(worm -> due[worm]));
                }
            });
        }
    }

    @Override
    public long nextCycle() {
        return Math.min(
                nextToStart < worms.count() ? start(nextToStart) : EventQueue.NEVER,
                started.isEmpty() ? EventQueue.NEVER : readyFrom[started.element()]);
    }

    @Override
    public void release(long cycle) {
        for (; nextToStart < worms.count() && start(nextToStart) <= cycle; nextToStart++) {
            readyFrom[nextToStart] = start(nextToStart) + worms.lateness(nextToStart, options);
            started.add(nextToStart);
        }
        while (!started.isEmpty() && readyFrom[started.element()] <= cycle) {
            sendOrWait(started.remove(), cycle);
        }
    }

    @Override
    public void injected(int worm, long cycle) {}

    @Override
    public void delivered(int worm, long cycle) {
        Arrivals piece = atReceiver(worm);
        if (piece == null) {
            return;
        }
        piece.lastDelivered = Math.max(worm, isDeliveredIn(piece.lastDelivered, cycle) ? piece.lastDelivered : -1);
        while (piece.firstUndelivered < piece.worms.size()
                && worms.delivered[piece.worms.get(piece.firstUndelivered)] >= 0) {
            piece.firstUndelivered++;
        }
        started.addAll(piece.waiting);
        piece.waiting.clear();
    }

    private void sendOrWait(int worm, long cycle) {
        Arrivals piece = arrivals.get(pieceAt(worms.transfers[worm].sender(), worms.transfers[worm]));
        if (piece != null && mustWait(worm, piece)) {
            piece.waiting.add(worm);
            return;
        }
        worms.causes[worm] = piece != null && isDeliveredIn(piece.lastDelivered, cycle) ? piece.lastDelivered : -1;
        worms.created[worm] = readyFrom[worm] + options.startup();
        sender.send(worm, cycle);
    }

    private boolean mustWait(int worm, Arrivals piece) {
        if (piece.firstUndelivered == piece.worms.size()) {
            return false;
        }
        int missing = piece.worms.get(piece.firstUndelivered);
        return isSum(worms.transfers[worm]) ? due[missing] <= start(worm) : piece.lastDelivered < 0 && missing < worm;
    }

    private boolean isDeliveredIn(int worm, long cycle) {
        return worm >= 0 && worms.delivered[worm] == cycle;
    }

    private long start(int worm) {
        return worms.transfers[worm].start();
    }

    /** Null if the receiver never sends that piece on. */
    private @Nullable Arrivals atReceiver(int worm) {
        return arrivals.get(pieceAt(worms.transfers[worm].receiver(), worms.transfers[worm]));
    }

    private boolean isSum(Transfer transfer) {
        return collective.payloadOf(transfer.chunk()) == Payload.SUM;
    }

    private PieceAtNode pieceAt(int node, Transfer transfer) {
        Payload payload = collective.payloadOf(transfer.chunk());
        return new PieceAtNode(
                node,
                payload == Payload.SUM ? -1 : transfer.origin(),
                payload == Payload.SHARED ? -1 : transfer.target(),
                transfer.chunk());
    }
}
