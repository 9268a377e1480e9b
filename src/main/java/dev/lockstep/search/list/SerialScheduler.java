package dev.lockstep.search.list;

import static dev.lockstep.search.kernel.Tuning.TUNING;

import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.search.kernel.IntervalReservations;
import java.util.Arrays;
import java.util.Optional;

/**
 * The serial scheme of list scheduling, and double justification. Transfers keep their paths and their legs, and get
 * starts at which nothing overlaps.
 */
public final class SerialScheduler {
    private static final long UNPLACED = Long.MIN_VALUE / 2;

    private final Timetable table;
    private final Dependencies dependencies;
    private final Effort effort;

    SerialScheduler(Timetable table, Dependencies dependencies, Effort effort) {
        this.table = table;
        this.dependencies = dependencies;
        this.effort = effort;
    }

    /** Places the transfers of a draft round by round, each as early as it fits. */
    static Optional<Timetable> ofDraft(Timetable draft, Effort effort) {
        return new SerialScheduler(draft, Dependencies.ofDraft(draft), effort).place(new long[draft.size()]);
    }

    /**
     * A timetable made from a schedule of steps, each of which lasts so long, or from a timed one whose transfers may
     * contend. A transfer waits for its old start, unless the steps last no time.
     */
    public static Optional<Timetable> of(TimedInstance instance, Schedule schedule, double stepLength, Effort effort) {
        Timetable read = ScheduleConverter.read(instance, schedule);
        boolean timed = schedule.model().isTimed();
        long[] releases = Arrays.stream(read.starts())
                .map(start -> stepLength == 1 ? start : (long) Math.ceil(start * stepLength))
                .toArray();
        SerialScheduler scheduler =
                new SerialScheduler(read, timed ? Dependencies.of(read) : Dependencies.ofDraft(read), effort);
        return scheduler.place(releases).map(scheduler::justify);
    }

    /** A timetable without conflicts, compacted. */
    public static Timetable justified(Timetable table, Effort effort) {
        return effort.exhausted() ? table : new SerialScheduler(table, Dependencies.of(table), effort).justify(table);
    }

    /**
     * Places the transfers in their order, none before its release. Once the effort is spent they look only for recent gaps,
     * which takes linear time. A guard can come from a transfer that is placed later: a pass that breaks one is repeated with
     * later releases, and if that does not settle there is no timetable.
     */
    Optional<Timetable> place(long[] releases) {
        int[] order = table.order();
        long[] starts = new long[table.size()];
        for (int pass = 0; pass < TUNING.lists().guardPasses(); pass++) {
            IntervalReservations reservations =
                    new IntervalReservations(table.instance().timing(), false, effort);
            Arrays.fill(starts, UNPLACED);
            for (int transfer : order) {
                long release = Math.max(releases[transfer], dependencies.release(table, transfer, starts, false));
                select(reservations, transfer);
                starts[transfer] = effort.exhausted()
                        ? reservations.recentFit(release, TUNING.lists().recentChanges())
                        : reservations.earliestFit(release);
                reservations.claim(starts[transfer]);
            }
            boolean settled = true;
            for (int transfer : order) {
                long release = dependencies.release(table, transfer, starts, false);
                if (release > starts[transfer]) {
                    releases[transfer] = release;
                    settled = false;
                }
            }
            if (settled) {
                return Optional.of(table.withStarts(starts));
            }
            if (effort.exhausted()) {
                break;
            }
        }
        return Optional.empty();
    }

    /** Shifts every transfer left, and then right and left again for as long as that helps. No shift can lengthen it. */
    Timetable justify(Timetable placed) {
        long[] starts = placed.starts();
        shift(starts, false);
        long time = table.withStarts(starts).time();
        for (long before = Long.MAX_VALUE;
                time < before - before / TUNING.lists().minGain() && !effort.exhausted(); ) {
            before = time;
            mirror(starts, before);
            shift(starts, true);
            mirror(starts, before);
            shift(starts, false);
            time = table.withStarts(starts).time();
        }
        return table.withStarts(starts);
    }

    private void mirror(long[] starts, long time) {
        Arrays.setAll(starts, transfer -> time - starts[transfer] - table.span(transfer));
    }

    /** Moves each transfer in turn to its earliest start while all others stay where they are. */
    private void shift(long[] starts, boolean mirrored) {
        if (effort.exhausted()) {
            return;
        }
        IntervalReservations reservations =
                new IntervalReservations(table.instance().timing(), mirrored, effort);
        int[] order = Timetable.order(starts);
        effort.spend(200L * order.length);
        for (int i = 0; i < order.length && !effort.exhausted(); i++) {
            select(reservations, order[i]).claim(starts[order[i]]);
        }
        for (int i = 0; i < order.length && !effort.exhausted(); i++) {
            int transfer = order[i];
            long release = dependencies.release(table, transfer, starts, mirrored);
            if (release < starts[transfer]) {
                select(reservations, transfer).release(starts[transfer]);
                starts[transfer] = reservations.earliestFit(release);
                reservations.claim(starts[transfer]);
            }
        }
    }

    private IntervalReservations select(IntervalReservations reservations, int transfer) {
        return reservations.select(table.path(transfer).channels, table.duration(transfer));
    }
}
