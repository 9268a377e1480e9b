package dev.lockstep.search.route;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Problems;
import java.util.List;
import java.util.SplittableRandom;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

class UnfoldingTest {
    private static final List<String> NETWORKS = List.of(
            "ring:6",
            "torus:3x3",
            "torus:4x4",
            "mesh:4x4",
            "hypercube:3",
            "petersen",
            "heawood",
            "kautz:2,2",
            "oneway-ring:6",
            "complete:4",
            "spidergon:8");
    private static final List<String> COLLECTIVES = List.of(
            "alltoall", "alltoall --chunks 2", "scatter", "gather --root 1", "shift:2", "alltoall --senders 0,2");

    private static String pick(SplittableRandom random, List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static Problem symmetric(SplittableRandom random) {
        String network = pick(random, NETWORKS);
        boolean grid = NETWORKS.indexOf(network) < 5;
        return Problems.of(String.join(
                " ",
                network,
                pick(random, COLLECTIVES),
                "--switching " + pick(random, List.of("wormhole", "wormhole", "tdm", "store-and-forward")),
                "--ports " + pick(random, List.of("all", "all", "1", "2")),
                "--duplex " + pick(random, List.of("full", "full", "half")),
                "--routing " + pick(random, List.of("any", "minimal", grid ? "dimension-order" : "any"))));
    }

    @Property(seed = "1", tries = 400, shrinking = ShrinkingMode.OFF)
    void aCompleteQuotientUnfoldsToAValidScheduleUnderAnyGroup(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Genes plain = ((RouteDraft) new RouteSpecies(symmetric(random), 1, RouteSpecies.Mode.PLAIN).construct(random))
                .genes();
        Quotient quotient = new GroupSampler(plain.instance())
                .draw(1, index -> true, random, Effort.of(20 * Effort.MILLISECOND))
                .orElse(null);
        Assume.that(quotient != null);
        Genes genes = plain.with(quotient).withSlack(Math.min(random.nextInt(3), Detours.mostSlack(plain)));
        int ample = 12 + 3 * quotient.demands();
        RouteDraft draft =
                RouteDraft.of(new Routes(genes), ample).searched(ample, random, Effort.of(20 * Effort.MILLISECOND));
        Assume.that(draft.complete());

        assertThat(quotient.group().order()).isGreaterThan(1);
        Kernels.assertValid(draft.compacted().schedule());
    }
}
