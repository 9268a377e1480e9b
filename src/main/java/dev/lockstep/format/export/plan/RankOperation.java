package dev.lockstep.format.export.plan;

import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a rank does to some consecutive pieces, once other operations of its own have completed. */
public final class RankOperation {
    /** The exported programs number these in the same order. */
    public enum Action {
        SEND,
        RECEIVE,
        COPY,
        /** Adds the pieces at {@code from} to those at {@code to}. */
        ADD,
        /** Does nothing, so that several operations can wait for several others by one edge each. */
        WAIT;

        public boolean isMessage() {
            return this == SEND || this == RECEIVE;
        }
    }

    private final Action action;
    private final int step;
    private final @Nullable PlannedTransfer transfer;
    private final BufferPosition from;
    private final BufferPosition to;
    private final int pieces;
    private final Set<RankOperation> after = new LinkedHashSet<>();

    RankOperation(
            Action action,
            int step,
            @Nullable PlannedTransfer transfer,
            BufferPosition from,
            BufferPosition to,
            int pieces) {
        this.action = action;
        this.step = step;
        this.transfer = transfer;
        this.from = from;
        this.to = to;
        this.pieces = pieces;
    }

    public Action action() {
        return action;
    }

    /** The step in which a message starts, or before which any other operation is due. */
    public int step() {
        return step;
    }

    /** The transfer that it serves. A rank's copy of its own data has none, and nor has a wait. */
    public PlannedTransfer transfer() {
        return Objects.requireNonNull(transfer);
    }

    /** What it reads. For a message it is the same as {@link #to}. */
    public BufferPosition from() {
        return from;
    }

    public BufferPosition to() {
        return to;
    }

    public int pieces() {
        return pieces;
    }

    /** The operations that must complete first. */
    public Set<RankOperation> after() {
        return after;
    }

    /** The other rank of a message, or else 0. */
    int peer() {
        return switch (action) {
            case SEND -> transfer().receiver();
            case RECEIVE -> transfer().sender();
            case COPY, ADD, WAIT -> 0;
        };
    }
}
