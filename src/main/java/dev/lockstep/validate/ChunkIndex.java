package dev.lockstep.validate;

import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Kind.Payload;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.validate.Violation.Rule;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Sorts the transfers by the chunk that they carry. Chunks do not affect one another, so each can be followed alone,
 * in memory proportional to the nodes.
 */
final class ChunkIndex {
    /** The origin of a sum and the target of a shared chunk, which are no part of their identity. */
    static final int ANY = -1;

    /** Takes one chunk and the numbers of its transfers, in the order of their steps. */
    @FunctionalInterface
    interface ChunkCheck {
        void check(Chunk chunk, int[] transfers);
    }

    /** One of the pieces that go from an origin to a target. */
    record Chunk(int origin, int target, int piece, int pieces) {
        String describe(TransferIndex transferIndex) {
            String part = pieces > 1 || piece != 0 ? "piece " + piece + " of " : "";
            if (origin == ANY) {
                return part + "block " + transferIndex.name(target);
            }
            return part + "the chunk from " + transferIndex.name(origin)
                    + (target == ANY ? "" : " for " + transferIndex.name(target));
        }
    }

    /** The pieces with one origin and target have consecutive ids from {@code first}. */
    private record PieceRange(int origin, int target, int pieces, int first) {}

    private final TransferIndex transferIndex;
    private final ViolationCollector violations;
    private final Payload payload;
    private final List<PieceRange> ranges = new ArrayList<>();
    /** By origin + 1 and target + 1, an index into the ranges plus 1. An origin without ranges has no entries. */
    private final int[][] index;

    private int count;

    ChunkIndex(TransferIndex transferIndex, ViolationCollector violations) {
        this.transferIndex = transferIndex;
        this.violations = violations;
        Collective collective = transferIndex.collective();
        payload = collective.payload();
        index = new int[transferIndex.network().nodes() + 1][0];
        switch (payload) {
            case PRIVATE -> collective.forEachPair(this::define);
            case SHARED -> collective.senders().forEach(sender -> define(sender, ANY, collective.chunks()));
            case SUM -> collective.blocks().forEach(owner -> define(ANY, owner, collective.chunks()));
        }
    }

    /** Checks every chunk of the collective, and reports the transfers that carry none of them. */
    void forEach(ChunkCheck check) {
        int[] ids = new int[transferIndex.size()];
        int[] start = new int[count + 1];
        for (int number = 0; number < ids.length; number++) {
            ids[number] = identify(number);
            start[ids[number]]++;
        }
        for (int id = 1; id < start.length; id++) {
            start[id] += start[id - 1];
        }
        int[] sorted = new int[ids.length];
        for (int number = ids.length - 1; number >= 0; number--) {
            sorted[--start[ids[number]]] = number;
        }
        for (PieceRange range : ranges) {
            for (int piece = 0; piece < range.pieces(); piece++) {
                int id = range.first() + piece;
                check.check(
                        new Chunk(range.origin(), range.target(), piece, range.pieces()),
                        Arrays.copyOfRange(sorted, start[id], start[id + 1]));
            }
        }
    }

    private void define(int origin, int target, int pieces) {
        if (index[origin + 1].length == 0) {
            index[origin + 1] = new int[target == ANY ? 1 : index.length];
        }
        ranges.add(new PieceRange(origin, target, pieces, count));
        index[origin + 1][target + 1] = ranges.size();
        count += pieces;
    }

    /** The id of a transfer's chunk; an unknown one is reported and gets the id after the last. */
    private int identify(int number) {
        Transfer transfer = transferIndex.transfer(number);
        int origin = payload == Payload.SUM ? ANY : transfer.origin();
        int target = payload == Payload.SHARED ? ANY : transfer.target();
        int entry = index[origin + 1].length == 0 ? 0 : index[origin + 1][target + 1];
        int pieces = entry == 0 ? 0 : ranges.get(entry - 1).pieces();
        if (transfer.chunk() >= 0 && transfer.chunk() < pieces) {
            return ranges.get(entry - 1).first() + transfer.chunk();
        }
        violations.addForTransfer(
                Rule.UNKNOWN_CHUNK,
                number,
                () -> "carries " + new Chunk(origin, target, transfer.chunk(), pieces).describe(transferIndex)
                        + ", which this "
                        + transferIndex.collective() + " does not have"
                        + (pieces == 0 ? "" : ": its pieces count from 0 to " + (pieces - 1)));
        return count;
    }
}
