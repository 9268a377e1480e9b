package dev.lockstep.schedule;

/** One of the pieces that a transfer carries, named as in {@link Transfer}. */
public record Piece(int origin, int target, int chunk, Transfer.Op op) {}
