package dev.lockstep.simulate.engine;

/**
 * One worm in a cycle of waits. It holds what the worm before it waits for.
 *
 * @param held a channel that it can never leave
 * @param wanted the channel for which its head waits
 */
public record BlockedWorm(int worm, int held, int heldVc, int wanted, int wantedVc) {}
