package dev.lockstep.search.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Problems;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.validate.Validator;
import dev.lockstep.validate.Violation;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

class RoutingRuleTest {
    /** A random walk is allowed from the sender's end, from the receiver's end and by the validator, or by none. */
    @Property(seed = "1", tries = 400, shrinking = ShrinkingMode.OFF)
    void bothEndsOfAPathAgreeWithTheValidator(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        String routing = List.of("any", "minimal", "dimension-order").get(random.nextInt(3));
        Problem problem =
                Problems.of((random.nextBoolean() ? "torus:4x3x3" : "mesh:3x3x2") + " alltoall --routing " + routing);
        Network network = problem.network();
        RoutingRule rule = RoutingRule.of(problem);
        int[] channels = new int[random.nextInt(1, 5)];
        int[] path = new int[channels.length + 1];
        path[0] = random.nextInt(network.nodes());
        for (int hop = 0; hop < channels.length; hop++) {
            channels[hop] = network.firstOut(path[hop]) + random.nextInt(network.outDegree(path[hop]));
            path[hop + 1] = network.to(channels[hop]);
        }
        int hops = channels.length;
        Assume.that(Arrays.stream(path).distinct().count() == path.length);

        boolean valid =
                Validator.check(new Schedule(problem, List.of(List.of(Transfer.along(path))))).violations().stream()
                        .noneMatch(violation -> violation.kind() == Violation.Rule.ROUTING);

        assertThat(IntStream.range(0, hops).allMatch(hop -> rule.mayFollow(channels[hop], hop, path[0])))
                .isEqualTo(valid);
        assertThat(IntStream.range(0, hops).allMatch(hop -> rule.mayPrecede(channels[hop], hops - 1 - hop, path[hops])))
                .isEqualTo(valid);
    }
}
