package dev.lockstep.search.tree;

import dev.lockstep.schedule.Kind.Payload;
import dev.lockstep.schedule.Piece;
import dev.lockstep.schedule.Transfer.Op;
import java.util.List;

/**
 * Data that is cut into pieces, each of which may take its own way. A piece is first added up at a root, if it has
 * senders, and then spreads from there to the receivers. A private block is one with a single receiver.
 *
 * @param owner the origin of shared or private data, or the terminal whose block a sum is
 * @param hubs the other roots that it could have
 * @param firstChunk the number of its first piece
 * @param units the size of a piece, in {@link Pieces#unitBytes}
 */
public record Block(
        Payload payload,
        int owner,
        int root,
        Hubs hubs,
        List<Integer> senders,
        List<Integer> receivers,
        int firstChunk,
        long units) {
    /** The terminals that a piece's tree of one direction must reach. */
    public List<Integer> ends(boolean backward) {
        return backward ? senders : receivers;
    }

    public Block withRoot(int other) {
        return new Block(payload, owner, other, hubs, senders, receivers, firstChunk, units);
    }

    Block withUnits(long other) {
        return new Block(payload, owner, root, hubs, senders, receivers, firstChunk, other);
    }

    /** What a transfer between two terminals calls a piece. */
    Piece name(int chunk, int sender, int receiver, boolean copy) {
        return switch (payload) {
            case SHARED -> new Piece(owner, receiver, firstChunk + chunk, Op.SUM);
            case PRIVATE -> new Piece(owner, receivers.get(0), firstChunk + chunk, Op.SUM);
            case SUM -> new Piece(sender, owner, firstChunk + chunk, copy ? Op.COPY : Op.SUM);
        };
    }
}
