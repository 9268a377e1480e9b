package dev.lockstep.bound;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.lockstep.bound.capacity.ResourceModel;
import dev.lockstep.bound.capacity.Traversal;
import dev.lockstep.network.Network;
import dev.lockstep.network.RandomNetworks;
import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Problems;
import dev.lockstep.schedule.TimedProblems;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class WorstCutTest {

    @Test
    void findsTheWorstOfAllCutsWhateverTheBandwidths() {
        RandomGenerator random = new SplittableRandom(1);
        for (int trial = 0; trial < 100; trial++) {
            Problem problem = TimedProblems.inBytes(Problems.of(RandomNetworks.any(random, 7), "allgather"), random);
            ResourceModel resources = ResourceModel.of(problem).divisible();
            List<Integer> terminals = problem.collective().senders();
            BitSet found = new WorstCut(resources, Traversal.FORWARD, terminals, Effort.of(Long.MAX_VALUE / 2))
                    .separating(terminals)
                    .orElseThrow();
            double worst = LongStream.range(1, 1L << problem.network().nodes())
                    .mapToDouble(set -> load(resources, BitSet.valueOf(new long[] {set})))
                    .max()
                    .orElseThrow();
            assertThat(load(resources, found)).as("%s", problem).isCloseTo(worst, withinPercentage(1e-4));
        }
    }

    /** The terminals inside for each unit of rate that leaves; 0 if none is outside. */
    private static double load(ResourceModel resources, BitSet inside) {
        Network network = resources.network();
        int senders = inside.get(0, network.terminals()).cardinality();
        double rate = IntStream.range(0, network.channels())
                .filter(channel -> inside.get(network.from(channel)) && !inside.get(network.to(channel)))
                .mapToDouble(channel -> resources.channel(channel).rate())
                .sum();
        return senders == 0 || senders == network.terminals() ? 0 : senders / rate;
    }
}
