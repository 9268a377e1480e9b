package dev.lockstep;

import dev.lockstep.format.ScheduleFile;
import dev.lockstep.input.InputException;
import dev.lockstep.input.Plural;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Placements;
import dev.lockstep.workflow.EarlierSchedule;
import java.util.List;

/** Immutable transfers, in steps or timed, with their network, collective and model. A schedule that was read need not be valid. */
public final class Schedule {
    private final ScheduleFile file;

    Schedule(ScheduleFile file) {
        this.file = file;
    }

    /** What its times count: {@code step} (a slot under TDM) or, in a timed schedule, {@code cycle} or {@code ps}. */
    public String unit() {
        return switch (file.schedule().model().unit()) {
            case STEP -> "step";
            case CYCLE -> "cycle";
            case PICOSECOND -> "ps";
        };
    }

    /** The last arrival of a timed schedule, and the {@link #length} of any other. */
    public long time() {
        return file.schedule().time();
    }

    /** The pieces into which each chunk or block is split. */
    public int chunks() {
        return file.schedule().collective().chunks();
    }

    /**
     * The number of steps. Under TDM it is the number of slots up to and including the last ejection.
     *
     * @throws IllegalStateException for a timed schedule
     */
    public int length() {
        return file.schedule().length();
    }

    /** The names of the terminals in the order of their ranks. */
    public List<String> terminals() {
        Network network = file.schedule().network();
        return List.copyOf(network.names().subList(0, network.terminals()));
    }

    /** By rank, the name of the terminal on which it is placed, up to the last that takes part. Empty for ranks in order. */
    public List<String> placement() {
        return Placements.names(file.schedule().problem());
    }

    /** Every transfer, in the order of the steps or starts. Each call builds the list anew. */
    public List<Transfer> transfers() {
        return steps().stream().flatMap(List::stream).toList();
    }

    /** The transfers of each step or, in a timed schedule, of each start. Each call builds the lists anew. */
    public List<List<Transfer>> steps() {
        Network network = file.schedule().network();
        return file.schedule().steps().stream()
                .map(step -> step.stream()
                        .map(transfer -> new Transfer(transfer, network))
                        .toList())
                .toList();
    }

    /** The same steps under a model with one {@linkplain Problem#model option} changed, and without the old bound. */
    public Schedule model(String option, String value) {
        var old = file.schedule();
        var changed = EarlierSchedule.options(old.model()).with(option, value).resolveFor(old.collective());
        if (changed.isTimed() != old.model().isTimed()) {
            throw new InputException("steps cannot become starts, nor starts steps: evolve a schedule with that sync");
        }
        return new Schedule(ScheduleFile.of(old.withModel(changed)));
    }

    @Override
    public String toString() {
        return file.schedule().problem()
                + (file.schedule().model().isTimed()
                        ? ", " + Plural.count(file.schedule().transfers(), "transfer")
                        : ", length " + length());
    }

    ScheduleFile file() {
        return file;
    }
}
