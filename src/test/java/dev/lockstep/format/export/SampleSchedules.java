package dev.lockstep.format.export;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.network.Network;
import dev.lockstep.network.NetworkBuilder;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Problems;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.search.Budgets;
import dev.lockstep.search.GeneticSettings;
import dev.lockstep.search.Monitor;
import dev.lockstep.search.Search;
import dev.lockstep.search.Settings;
import dev.lockstep.search.Settings.Method;
import dev.lockstep.search.Settings.Objective;
import dev.lockstep.validate.Validator;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Schedules to export, trace and draw. */
public final class SampleSchedules {
    /** Each would end or corrupt a comment, a string, a tag or a cell if it were written as it is. */
    public static final List<String> AWKWARD_NAMES =
            List.of("<script>", "</script><b>&amp;", "*/ \"%s\" ??/ \\", "=節点 ${data}, x");

    private SampleSchedules() {}

    /** A valid schedule, quickly built and not the shortest, for a line that {@link Problems#of} reads. */
    public static Schedule of(String line) {
        return of(Problems.of(line));
    }

    public static Schedule of(Problem problem) {
        Settings greedy = new Settings(
                Method.GREEDY, Objective.STEPS, Budgets.generations(1), GeneticSettings.DEFAULT, 1, 1, null, false);
        Schedule schedule = Search.run(problem, greedy, Monitor.NONE).schedule();
        assertThat(Validator.check(schedule).violations()).isEmpty();
        return schedule;
    }

    /** The steps as given, valid or not. */
    public static Schedule typed(String line, Transfer[]... steps) {
        return new Schedule(Problems.of(line), Stream.of(steps).map(List::of).toList());
    }

    public static Transfer[] step(Transfer... transfers) {
        return transfers;
    }

    /** Four worms round a ring that is valid with barriers and deadlocks without. */
    public static Schedule chase(String sync) {
        return typed(
                "ring:4 shift:2 --sync " + sync,
                step(Transfer.along(0, 1, 2), Transfer.along(2, 3, 0)),
                step(Transfer.along(1, 2, 3), Transfer.along(3, 0, 1)));
    }

    public static Schedule withoutLastTransfer(Schedule schedule) {
        List<List<Transfer>> steps = new ArrayList<>(schedule.steps());
        List<Transfer> last = steps.remove(steps.size() - 1);
        steps.add(last.subList(0, last.size() - 1));
        return new Schedule(schedule.problem(), steps);
    }

    /** An all-to-all on a ring of the {@link #AWKWARD_NAMES}. */
    public static Schedule awkward() {
        NetworkBuilder ring = new NetworkBuilder("</title><i>*/.edges");
        AWKWARD_NAMES.forEach(ring::addTerminal);
        for (int node = 0; node < AWKWARD_NAMES.size(); node++) {
            ring.addLink(node, (node + 1) % AWKWARD_NAMES.size());
        }
        Network network = ring.build();
        return of(Problems.of(network, "alltoall"));
    }
}
