package dev.lockstep.workflow.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.lockstep.schedule.Kind.Payload;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Model.Sync;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Problems;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.validate.Validator;
import dev.lockstep.validate.Violation;
import dev.lockstep.validate.Violation.Rule;
import dev.lockstep.workflow.compare.Textbook.Baseline;
import java.util.List;
import java.util.SplittableRandom;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class TextbookTest {
    @Test
    void algorithmsTakeTheirTextbookRounds() {
        assertThat(Textbook.baselines(Problems.of("ring:8 broadcast --chunks 3")))
                .extracting(Baseline::name, baseline -> baseline.schedule().length())
                .containsExactly(tuple("binomial tree", 3), tuple("chain", 7 + 2), tuple("all at once", 1));
        assertThat(Textbook.baselines(Problems.of("mesh:4x4 alltoall")))
                .extracting(Baseline::name, baseline -> baseline.schedule().length())
                .containsExactly(tuple("pairwise", 15), tuple("shifted", 15), tuple("all at once", 1));
        assertThat(Textbook.baselines(Problems.of("ring:6 allreduce")))
                .extracting(Baseline::name, baseline -> baseline.schedule().length())
                .containsExactly(tuple("ring", 10), tuple("recursive doubling", 6), tuple("all at once", 2));
    }

    @Test
    void eachIsFreeOfContentionOnTheNetworkThatItWasMadeFor() {
        for (String line : List.of(
                "ring:7 allreduce --ports 1",
                "ring:7 allgather --ports 1",
                "mesh:8 broadcast --ports 1",
                "hypercube:4 alltoall --ports 1 --routing dimension-order")) {
            Schedule first = Textbook.baselines(Problems.of(line)).get(0).schedule();
            assertThat(Validator.check(first).violations()).as(line).isEmpty();
        }
    }

    @Test
    void aTorusNeedsTwoVirtualChannelsAndAMeshOne() {
        assertThat(Textbook.baselines(Problems.of("torus:6x6 alltoall"))).allMatch(each -> each.safeVcs() == 2);
        assertThat(Textbook.baselines(Problems.of("mesh:6x6 alltoall"))).allMatch(each -> each.safeVcs() == 1);
    }

    @Property(tries = 300, seed = "41")
    void theyDeliverEverythingAndCannotDeadlockGivenTheirVirtualChannels(@ForAll long seed) {
        Problem problem = Problems.random(new SplittableRandom(seed), 12);
        Model model = problem.model();
        Assume.that(model.switching() == Switching.WORMHOLE
                || (model.switching() == Switching.STORE_AND_FORWARD
                        && problem.collective().payload() != Payload.SUM));
        int vcs = Textbook.baselines(problem).stream()
                .mapToInt(Baseline::safeVcs)
                .max()
                .orElseThrow();
        for (Baseline baseline : Textbook.baselines(problem.withModel(model.withSync(Sync.NONE, vcs)))) {
            assertThat(Validator.check(baseline.schedule()).violations())
                    .as("%s for %s", baseline.name(), problem)
                    .extracting(Violation::kind)
                    .isSubsetOf(Rule.CONGESTION, Rule.PORTS);
        }
    }
}
