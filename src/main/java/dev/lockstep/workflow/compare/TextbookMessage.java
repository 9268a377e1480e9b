package dev.lockstep.workflow.compare;

import dev.lockstep.schedule.Transfer.Op;

/** What a textbook algorithm sends between two terminals in a round, without a path. */
record TextbookMessage(int round, int sender, int receiver, int origin, int target, int chunk, Op op) {}
