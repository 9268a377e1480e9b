package dev.lockstep.format.schedule;

import dev.lockstep.format.Csv.CsvRow;
import dev.lockstep.format.NamedColumns;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import java.util.List;

/** Puts the transfers of a table in their places in time. */
interface ScheduleRows {
    /** The columns that it reads, as {@link NamedColumns} declares them. The first says when a transfer starts. */
    List<String> columns();

    void add(NamedColumns columns, CsvRow row, Transfer transfer);

    Schedule schedule();
}
