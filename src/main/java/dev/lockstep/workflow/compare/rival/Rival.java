package dev.lockstep.workflow.compare.rival;

import dev.lockstep.schedule.Schedule;

/**
 * An algorithm with its best chunking, as it ran.
 *
 * @param schedule has the chunks that were chosen, and the starts of the simulated run; its transfers may contend
 * @param time the last arrival of that run, in the problem's unit
 */
public record Rival(String name, Schedule schedule, long time) {}
