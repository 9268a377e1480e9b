package dev.lockstep.schedule;

/**
 * One group's run of one collective, within a combination.
 *
 * @param collective it has no parts of its own
 * @param firstChunk what transfers call its piece 0, so that no two parts have a piece of the same name
 */
public record Part(Collective collective, int firstChunk) {}
