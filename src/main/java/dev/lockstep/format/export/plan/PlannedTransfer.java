package dev.lockstep.format.export.plan;

import java.util.Comparator;
import java.util.List;

/**
 * A transfer as its two ranks see it. Under every model, a time is given as the first of the schedule's steps that does
 * not start before it.
 *
 * @param number its place in the schedule
 * @param afterSender the second node of its path
 * @param beforeReceiver the last node but one
 * @param released when it has left its first channel
 * @param usable when it has arrived
 * @param arrival the same in the model's own unit, which orders arrivals between two steps
 * @param pieces in the order of their addresses
 */
public record PlannedTransfer(
        int number,
        int sender,
        int receiver,
        int afterSender,
        int beforeReceiver,
        int step,
        int released,
        int usable,
        long arrival,
        List<AddressedPiece> pieces) {
    public static final Comparator<PlannedTransfer> BY_ARRIVAL =
            Comparator.comparingLong(PlannedTransfer::arrival).thenComparingInt(PlannedTransfer::number);

    /** A piece, and whether the receiver adds it to a partial sum if it has one. */
    public record AddressedPiece(int address, boolean adds) {}

    List<Integer> addresses() {
        return pieces.stream().map(AddressedPiece::address).toList();
    }
}
