package dev.lockstep.search.spread;

import dev.lockstep.schedule.Schedule;
import dev.lockstep.search.genome.Draft;

/** A timetable of trees and the genes that steer its search. A complete one has no idle step. */
record SpreadDraft(Trees trees, Genes genes, Timetable timetable, int steps, int unplaced, int shortfall)
        implements Draft {
    /** A complete draft, with the steps in which nothing happens taken out. */
    static SpreadDraft completed(Trees trees, Genes genes, Timetable timetable, int steps) {
        int[] busyBefore = new int[steps + 1];
        for (int entry = 0; entry < timetable.size(); entry++) {
            int step = timetable.step(entry, steps);
            for (int i = trees.duration(timetable.hops(entry)); i > 0; i--) {
                busyBefore[step + i] = 1;
            }
        }
        for (int step = 0; step < steps; step++) {
            busyBefore[step + 1] += busyBefore[step];
        }
        int busy = busyBefore[steps];
        if (busy == steps) {
            return new SpreadDraft(trees, genes, timetable, steps, 0, 0);
        }
        Timetable closed = timetable.retimed(entry -> trees.step(
                timetable.backward(entry), busyBefore[timetable.step(entry, steps)], timetable.hops(entry), busy));
        return new SpreadDraft(trees, genes.withAnyHops(), closed, busy, 0, 0);
    }

    @Override
    public Schedule schedule() {
        if (!complete()) {
            throw new IllegalStateException("the draft still lacks " + unplaced + " transfers");
        }
        return new Transcript(this).schedule();
    }
}
