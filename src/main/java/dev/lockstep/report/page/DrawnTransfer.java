package dev.lockstep.report.page;

import dev.lockstep.schedule.Transfer;

/** A transfer with its place in time, the track of each hop, and its colour. */
final class DrawnTransfer {
    final Transfer transfer;

    /** In the unit of the model. Steps count from 0. */
    final long start;

    final int[] route;

    /** An index into {@link NetworkDrawing#COLOURS}. */
    final int colour;

    final TransferProfile profile;

    DrawnTransfer(Transfer transfer, long start, int[] route, int colour, TransferProfile profile) {
        this.transfer = transfer;
        this.start = start;
        this.route = route;
        this.colour = colour;
        this.profile = profile;
    }

    long arrival() {
        return start + profile.flight();
    }

    DrawnTransfer withProfile(TransferProfile other) {
        return new DrawnTransfer(transfer, start, route, colour, other);
    }
}
