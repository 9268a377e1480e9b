package dev.lockstep.workflow.compare;

import dev.lockstep.schedule.Part;
import dev.lockstep.schedule.Transfer.Op;

/** What a textbook algorithm sends between two terminals in a round, without a path. */
record TextbookMessage(int round, int sender, int receiver, int origin, int target, int chunk, Op op) {
    /** The same in another round, as a part of a combination names it. */
    TextbookMessage within(Part part, int otherRound) {
        return new TextbookMessage(otherRound, sender, receiver, origin, target, part.firstChunk() + chunk, op);
    }
}
