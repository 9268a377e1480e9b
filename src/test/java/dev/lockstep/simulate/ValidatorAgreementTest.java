package dev.lockstep.simulate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.schedule.Costs;
import dev.lockstep.schedule.Model.Sync;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Problems;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.validate.Validator;
import dev.lockstep.validate.Violation.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Holds the validator against the flit engine, on random routers, link latencies and schedules in cycles. */
class ValidatorAgreementTest {
    /** Random walks deliver no collective, and may end at a switch. */
    private static final Set<Rule> IGNORED = Set.of(Rule.UNDELIVERED, Rule.ENDPOINT);

    @Test
    void wormsPackedAsTightlyAsTheValidatorAllowsNeverStallAndTakeItsTime() {
        for (int seed = 0; seed < 120; seed++) {
            Schedule schedule = packed(new Random(seed));
            Simulation run = Simulator.run(schedule, SimulationOptions.of(schedule.model()));
            assertThat(run.stallCycles()).as("seed %d", seed).isZero();
            assertThat(run.cycles())
                    .as("seed %d", seed)
                    .isEqualTo(Validator.check(schedule).time());
        }
    }

    @Test
    void aScheduleThatIsFreeOfDeadlockSurvivesLateStarts() {
        int free = 0;
        for (int seed = 0; seed < 50; seed++) {
            Schedule schedule = packed(new Random(seed));
            if (Validator.isDeadlockFree(schedule)) {
                free++;
                SimulationOptions late = SimulationOptions.of(schedule.model()).withJitter(100, seed);
                assertThat(Simulator.run(schedule, late).deadlock())
                        .as("seed %d", seed)
                        .isNull();
            }
        }
        assertThat(free).isBetween(10, 49);
    }

    /** Gives each random walk an early start or, by bisection, one at which a cycle earlier would be a conflict. */
    private static Schedule packed(Random random) {
        Schedule walks = RandomRuns.schedule(random, Sync.TIMED, 8);
        SimulationOptions machine = random.nextInt(8) == 0 ? RandomRuns.longWorms(random) : RandomRuns.options(random);
        Problem problem = Problems.of(walks.network(), "allgather")
                .withModel(walks.model().withCosts(new Costs.Flits(machine.router(), machine.startup(), 0)));
        List<Transfer> placed = new ArrayList<>();
        for (Transfer walk : walks.stream().toList()) {
            if (walk.hops() > 0 && fits(problem, List.of(walk))) {
                long tooEarly = walk.start() % 8;
                long start = Schedule.timed(problem, placed).time() + 100;
                placed.add(walk.startingAt(tooEarly));
                if (fits(problem, placed)) {
                    continue;
                }
                while (start - tooEarly > 1) {
                    long middle = tooEarly + (start - tooEarly + 2) / 3;
                    placed.set(placed.size() - 1, walk.startingAt(middle));
                    if (fits(problem, placed)) {
                        start = middle;
                    } else {
                        tooEarly = middle;
                    }
                }
                placed.set(placed.size() - 1, walk.startingAt(start));
            }
        }
        return Schedule.timed(problem, placed);
    }

    private static boolean fits(Problem problem, List<Transfer> transfers) {
        return Validator.check(Schedule.timed(problem, transfers)).violations().stream()
                .allMatch(violation -> IGNORED.contains(violation.kind()));
    }
}
