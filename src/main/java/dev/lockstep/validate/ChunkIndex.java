package dev.lockstep.validate;

import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Kind.Payload;
import dev.lockstep.schedule.Piece;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.validate.Violation.Rule;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Sorts the transfers by the chunk that they carry. Chunks do not affect one another, so each can be followed alone,
 * in memory proportional to the nodes.
 */
final class ChunkIndex {
    /** The origin of a sum and the target of a shared chunk, which are no part of their identity. */
    static final int ANY = -1;

    /** Takes one chunk, the numbers of its transfers in order, and by index into those, which of them are copies. */
    @FunctionalInterface
    interface ChunkCheck {
        void check(Chunk chunk, int[] transfers, IntPredicate copies);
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
        int carried = IntStream.range(0, transferIndex.size())
                .map(number -> transferIndex.transfer(number).pieces().size())
                .sum();
        int[] ids = new int[carried];
        int[] carriers = new int[carried];
        BitSet copies = new BitSet();
        int next = 0;
        for (int number = 0; number < transferIndex.size(); number++) {
            for (Piece piece : transferIndex.transfer(number).pieces()) {
                ids[next] = identify(number, piece);
                carriers[next] = number;
                if (piece.op() == Transfer.Op.COPY) {
                    copies.set(next);
                }
                next++;
            }
        }
        Grouping byChunk = new Grouping(count, ids);
        for (PieceRange range : ranges) {
            for (int piece = 0; piece < range.pieces(); piece++) {
                int[] members = byChunk.members(range.first() + piece);
                int[] transfers = new int[members.length];
                Arrays.setAll(transfers, i -> carriers[members[i]]);
                check.check(
                        new Chunk(range.origin(), range.target(), piece, range.pieces()),
                        transfers,
                        i -> copies.get(members[i]));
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

    /** The id of a piece that a transfer carries. An unknown one is reported. */
    private int identify(int number, Piece piece) {
        int origin = payload == Payload.SUM ? ANY : piece.origin();
        int target = payload == Payload.SHARED ? ANY : piece.target();
        int entry = index[origin + 1].length == 0 ? 0 : index[origin + 1][target + 1];
        int pieces = entry == 0 ? 0 : ranges.get(entry - 1).pieces();
        if (piece.chunk() >= 0 && piece.chunk() < pieces) {
            return ranges.get(entry - 1).first() + piece.chunk();
        }
        violations.addForTransfer(
                Rule.UNKNOWN_CHUNK,
                number,
                () -> "carries " + new Chunk(origin, target, piece.chunk(), pieces).describe(transferIndex)
                        + ", which this "
                        + transferIndex.collective() + " does not have"
                        + (pieces == 0 ? "" : ": its pieces count from 0 to " + (pieces - 1)));
        return Grouping.NONE;
    }
}
