package dev.lockstep.validate;

import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Kind.Payload;
import dev.lockstep.schedule.Part;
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

    /** One of the pieces that go from an origin to a target, within a part of the collective. */
    record Chunk(Collective part, int origin, int target, int piece, int pieces) {
        String describe(TransferIndex transferIndex) {
            String which = pieces > 1 || piece != 0 ? "piece " + piece + " of " : "";
            if (origin == ANY) {
                return which + "block " + transferIndex.name(target);
            }
            return which + "the chunk from " + transferIndex.name(origin)
                    + (target == ANY ? "" : " for " + transferIndex.name(target));
        }
    }

    /** The pieces with one origin and target have consecutive ids from {@code first}. */
    private record PieceRange(Part part, int origin, int target, int pieces, int first) {}

    private final TransferIndex transferIndex;
    private final ViolationCollector violations;
    private final Collective collective;
    private final List<PieceRange> ranges = new ArrayList<>();
    /** By term, origin + 1 and target + 1, an index into the ranges plus 1. An origin without ranges has no entries. */
    private final int[][][] index;

    private int count;

    ChunkIndex(TransferIndex transferIndex, ViolationCollector violations) {
        this.transferIndex = transferIndex;
        this.violations = violations;
        collective = transferIndex.collective();
        index = new int[collective.terms().size()][transferIndex.network().nodes() + 1][0];
        for (Part part : collective.parts()) {
            Collective own = part.collective();
            switch (own.payload()) {
                case PRIVATE -> own.forEachPair((sender, receiver, pieces) -> define(part, sender, receiver, pieces));
                case SHARED -> own.senders().forEach(sender -> define(part, sender, ANY, own.chunks()));
                case SUM -> own.blocks().forEach(owner -> define(part, ANY, owner, own.chunks()));
            }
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
                        new Chunk(
                                range.part().collective(),
                                range.origin(),
                                range.target(),
                                range.part().firstChunk() + piece,
                                range.pieces()),
                        transfers,
                        i -> copies.get(members[i]));
            }
        }
    }

    private void define(Part part, int origin, int target, int pieces) {
        int[][] ofTerm = index[part.firstChunk() / collective.chunks()];
        if (ofTerm[origin + 1].length == 0) {
            ofTerm[origin + 1] = new int[target == ANY ? 1 : ofTerm.length];
        }
        ranges.add(new PieceRange(part, origin, target, pieces, count));
        ofTerm[origin + 1][target + 1] = ranges.size();
        count += pieces;
    }

    /** The id of a piece that a transfer carries. An unknown one is reported. */
    private int identify(int number, Piece piece) {
        int term = Math.max(0, Math.min(index.length - 1, piece.chunk() / collective.chunks()));
        int first = term * collective.chunks();
        Payload payload = collective.payloadOf(piece.chunk());
        int origin = payload == Payload.SUM ? ANY : piece.origin();
        int target = payload == Payload.SHARED ? ANY : piece.target();
        int[] fromOrigin = index[term][origin + 1];
        int entry = fromOrigin.length == 0 ? 0 : fromOrigin[target + 1];
        int pieces = entry == 0 ? 0 : ranges.get(entry - 1).pieces();
        if (piece.chunk() >= first && piece.chunk() - first < pieces) {
            return ranges.get(entry - 1).first() + piece.chunk() - first;
        }
        violations.addForTransfer(
                Rule.UNKNOWN_CHUNK,
                number,
                () -> "carries " + new Chunk(collective, origin, target, piece.chunk(), pieces).describe(transferIndex)
                        + ", which this " + collective + " does not have"
                        + (pieces == 0 ? "" : ": its pieces count from " + first + " to " + (first + pieces - 1)));
        return Grouping.NONE;
    }
}
