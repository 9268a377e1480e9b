package dev.lockstep;

import dev.lockstep.format.ScheduleFile;
import dev.lockstep.network.Network;
import dev.lockstep.workflow.EarlierSchedule;
import java.util.List;

/** An immutable sequence of steps, with its network, collective and model. One that was read need not be valid. */
public final class Schedule {
    private final ScheduleFile file;

    Schedule(ScheduleFile file) {
        this.file = file;
    }

    /** The number of steps. Under TDM it is the number of slots up to and including the last ejection. */
    public int length() {
        return file.schedule().length();
    }

    /** The names of the terminals in the order of their ranks. */
    public List<String> terminals() {
        Network network = file.schedule().network();
        return List.copyOf(network.names().subList(0, network.terminals()));
    }

    /** The transfers of each step. Each call builds the lists anew. */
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
        var changed = EarlierSchedule.options(file.schedule().model()).with(option, value);
        return new Schedule(ScheduleFile.of(
                file.schedule().withModel(changed.resolveFor(file.schedule().collective()))));
    }

    @Override
    public String toString() {
        return file.schedule().problem() + ", length " + length();
    }

    ScheduleFile file() {
        return file;
    }
}
