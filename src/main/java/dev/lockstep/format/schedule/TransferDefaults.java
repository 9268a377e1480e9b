package dev.lockstep.format.schedule;

import dev.lockstep.input.InputException;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Kind;
import dev.lockstep.schedule.Kind.Payload;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Piece;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.schedule.Transfer.Op;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a file may leave out of a transfer: readers fill it in, and writers ask what they need to state. */
record TransferDefaults(Network network, Collective collective) {
    static final List<String> KEYS = List.of("path", "origin", "target", "chunk", "op", "vcs", "lanes");

    /** In place of an origin or a target that the file does not give. */
    static final int UNSTATED = -1;

    Transfer complete(int[] path, Piece stated, int @Nullable [] vcs, int @Nullable [] lanes) {
        if (path.length == 0) {
            throw new InputException("the path is missing: list the nodes from the sender to the receiver");
        }
        requireOneEachHop("vcs", vcs, path);
        requireOneEachHop("lanes", lanes, path);
        Piece piece = complete(path, stated);
        return new Transfer(path, piece.origin(), piece.target(), piece.chunk(), piece.op(), vcs, lanes);
    }

    Piece complete(int[] path, Piece stated) {
        Payload payload = collective.payloadOf(stated.chunk());
        return new Piece(
                stated.origin() == UNSTATED || payload == Payload.SUM ? origin(path[0]) : stated.origin(),
                stated.target() == UNSTATED || payload == Payload.SHARED
                        ? target(path[path.length - 1])
                        : stated.target(),
                stated.chunk(),
                payload == Payload.SUM ? stated.op() : Op.SUM);
    }

    boolean needsOrigin(Transfer transfer) {
        return collective.payloadOf(transfer.chunk()) != Payload.SUM && transfer.origin() != origin(transfer.sender());
    }

    boolean needsTarget(Transfer transfer) {
        return collective.payloadOf(transfer.chunk()) != Payload.SHARED
                && transfer.target() != target(transfer.receiver());
    }

    /** A hop that states none has VC 0 in a step, and any free one in a timed schedule. */
    boolean needsVcs(Transfer transfer, Model model) {
        if (model.isTimed()) {
            return transfer.hasVcs() && !collective.isSized();
        }
        for (int hop = 0; transfer.hasVcs() && hop < transfer.hops(); hop++) {
            if (transfer.vc(hop) != 0) {
                return true;
            }
        }
        return false;
    }

    boolean needsLanes(Transfer transfer) {
        return transfer.hasLanes() && !collective.isSized() && hasChoiceOfLanes(transfer);
    }

    /** Whether the path crosses parallel channels, or names a lane that only parallel channels would have. */
    boolean hasChoiceOfLanes(Transfer transfer) {
        for (int hop = 0; hop < transfer.hops(); hop++) {
            if (transfer.lane(hop) != 0 || network.lanes(transfer.node(hop), transfer.node(hop + 1)) > 1) {
                return true;
            }
        }
        return false;
    }

    private int origin(int sender) {
        return !collective.isCombined() && collective.kind() == Kind.BROADCAST ? collective.root() : sender;
    }

    private int target(int receiver) {
        return !collective.isCombined() && collective.kind() == Kind.REDUCE ? collective.root() : receiver;
    }

    private static void requireOneEachHop(String key, int @Nullable [] values, int[] path) {
        if (values != null && values.length != path.length - 1) {
            throw new InputException(key + " lists " + values.length + " and the path's hops are " + (path.length - 1)
                    + ": give one for each hop");
        }
    }
}
