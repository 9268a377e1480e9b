package dev.lockstep.workflow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.lockstep.bound.Bounds;
import dev.lockstep.format.schedule.ScheduleFiles;
import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.ModelOptions;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.RandomCombinations;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.search.Budgets;
import dev.lockstep.search.Monitor;
import dev.lockstep.search.Searches;
import dev.lockstep.search.Settings;
import dev.lockstep.simulate.SimulationOptions;
import dev.lockstep.simulate.Simulator;
import dev.lockstep.validate.Validator;
import dev.lockstep.workflow.compare.Textbook;
import dev.lockstep.workflow.compare.rival.Rivals;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Random sums in random groups go through the search, the three judges, the file and the rivals. */
class RandomCombinationsTest {
    private static final int PROBLEMS = 12;

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource(Model.Unit.class)
    void everyResultIsValidOnTimeAboveItsBoundsAndTheSameFromItsFile(Model.Unit unit) {
        for (int seed = 0; seed < PROBLEMS; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            Problem problem = RandomCombinations.of(random, 6, unit);
            Settings settings = Searches.settings(Budgets.generations(1), seed, 1);
            Settings asked = random.nextInt(4) == 0 ? settings.placing() : settings;
            assertThatCode(() -> check(Evolution.run(problem, asked, Monitor.NONE)))
                    .as("seed %d: %s", seed, problem)
                    .doesNotThrowAnyException();
        }
    }

    private void check(ValidatedResult result) {
        Schedule schedule = result.schedule();
        Problem problem = result.problem();
        Effort effort = Effort.of(20 * Effort.MILLISECOND);
        assertThat(Bounds.all(schedule.problem(), effort)).allMatch(bound -> bound.time() <= schedule.time());
        assertThat(Bounds.anyPlacement(schedule.problem(), () -> false).time()).isLessThanOrEqualTo(schedule.time());

        Path file = folder.resolve("schedule.json");
        ScheduleFiles.write(result.file(), file);
        Schedule read = ScheduleFiles.read(file, ModelOptions.NONE).schedule();
        assertThat(read.collective()).isEqualTo(schedule.collective());
        assertThat(Validator.check(read)).isEqualTo(Validator.check(schedule));

        if (schedule.transfers() > 0) {
            List<Transfer> transfers = schedule.stream().toList();
            int receiver = transfers.get(transfers.size() - 1).receiver();
            Schedule deaf = new Schedule(
                    schedule.problem(),
                    schedule.steps().stream()
                            .map(step -> step.stream()
                                    .filter(transfer -> transfer.receiver() != receiver)
                                    .toList())
                            .toList());
            assertThat(Validator.check(deaf).valid()).isFalse();
        }
        if (problem.collective().isSized()) {
            assertThat(Rivals.of(problem, Effort.of(50 * Effort.MILLISECOND)).timed())
                    .allMatch(rival -> rival.time() >= result.outcome().bound().time());
        } else if (problem.model().switching() != Model.Switching.TDM) {
            assertThat(Simulator.run(schedule, SimulationOptions.of(schedule.model()))
                            .deadlock())
                    .isNull();
            Problem inSteps = problem.withModel(problem.model().withSync(Model.Sync.BARRIER, 2));
            assertThat(Textbook.baselines(inSteps)).isNotEmpty();
        }
    }
}
