package dev.lockstep.workflow.compare.rival;

/**
 * How finely a plan is run.
 *
 * @param chunks the pieces of a block
 * @param slices the parts of each unit that travel apart; the stripes take them in turn
 */
record Chunking(int chunks, int slices) {}
