package dev.lockstep;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.Transfer.Op;

/** One of the pieces that a transfer carries. */
public final class Piece {
    private final dev.lockstep.schedule.Piece piece;
    private final Network network;

    Piece(dev.lockstep.schedule.Piece piece, Network network) {
        this.piece = piece;
        this.network = network;
    }

    /** Whose chunk this is; for a sum, the sender. */
    public String origin() {
        return network.name(piece.origin());
    }

    /** Whom a private chunk is for, or whose block a sum belongs to; for a shared chunk, the receiver. */
    public String target() {
        return network.name(piece.target());
    }

    /** Which piece it is, from 0. */
    public int chunk() {
        return piece.chunk();
    }

    /** In a reduction, whether the receiver replaces its value instead of adding to it. */
    public boolean copies() {
        return piece.op() == Op.COPY;
    }

    @Override
    public String toString() {
        return "piece " + chunk() + " from " + origin() + " for " + target();
    }
}
