package dev.lockstep.workflow.compare;

import dev.lockstep.schedule.Transfer.Op;

/** What a textbook algorithm sends between two terminals in a round, with no thought of the path. */
record TextbookMessage(int round, int sender, int receiver, int origin, int target, int chunk, Op op) {}
