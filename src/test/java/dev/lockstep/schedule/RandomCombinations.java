package dev.lockstep.schedule;

import dev.lockstep.network.Network;
import dev.lockstep.network.RandomNetworks;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.fraction.BigFraction;

/** Sums of collectives in random groups, with random sizes and placements, under random models. */
public final class RandomCombinations {
    private static final List<String> NAMES = List.of(
            "broadcast",
            "allgather",
            "scatter",
            "gather",
            "alltoall",
            "shift:1",
            "reduce",
            "reduce-scatter",
            "allreduce");

    private RandomCombinations() {}

    /** A problem in a unit that has a schedule under every placement. */
    public static Problem of(RandomGenerator random, int maxTerminals, Model.Unit unit) {
        Problem base = Stream.generate(() -> Problems.random(random, maxTerminals, Kind.ALLTOALL))
                .filter(problem -> isConnected(problem.network()))
                .findFirst()
                .orElseThrow();
        Collective collective = collective(random, base.network(), unit == Model.Unit.PICOSECOND);
        if (random.nextInt(3) == 0) {
            collective = collective.placed(shuffled(random, base.network().terminals()));
        }
        return switch (unit) {
            case STEP ->
                base.model().switching() != Model.Switching.TDM && random.nextInt(4) == 0
                        ? new Problem(base.network(), collective, base.model().withSync(Model.Sync.NONE, 2))
                        : base.withCollective(collective);
            case CYCLE -> TimedProblems.inCycles(base.withCollective(collective), random);
            case PICOSECOND -> TimedProblems.inBytes(base, collective, random);
        };
    }

    public static List<Integer> shuffled(RandomGenerator random, int terminals) {
        return Arrays.stream(RandomNetworks.shuffled(random, terminals)).boxed().toList();
    }

    private static boolean isConnected(Network network) {
        return IntStream.range(1, network.terminals())
                .allMatch(terminal -> network.distances().reaches(0, terminal)
                        && network.distances().reaches(terminal, 0));
    }

    private static Collective collective(RandomGenerator random, Network network, boolean sized) {
        List<String> terms = new ArrayList<>();
        boolean listed = random.nextInt(3) == 0;
        for (int left = random.nextInt(listed ? 0 : 1, listed ? 3 : 4); left > 0; left--) {
            terms.add(NAMES.get(random.nextInt(NAMES.size()))
                    + groups(random, network)
                    + (sized ? "=" + size(random) + "B" : ""));
        }
        if (listed) {
            terms.add(sized ? "alltoallv:unread" : "pairs:unread");
        }
        int chunks = random.nextInt(sized ? 0 : 1, 3);
        return CollectiveExpression.parse(String.join("+", terms)).build(network, 0, (term, group) -> {
            CollectiveBuilder builder = term.file() == null
                    ? new CollectiveBuilder(network, term.name(), group)
                    : pairs(random, network, sized);
            return chunks == 0 ? builder : builder.chunks(chunks);
        });
    }

    private static CollectiveBuilder pairs(RandomGenerator random, Network network, boolean sized) {
        CollectiveBuilder builder = new CollectiveBuilder(network, "pairs");
        for (int left = random.nextInt(2 * network.terminals()); left >= 0; left--) {
            List<String> ends = shuffled(random, network.terminals()).stream()
                    .map(network::name)
                    .toList();
            if (sized) {
                builder.message(ends.get(0), ends.get(1), new BigFraction(size(random)));
            } else {
                builder.pair(ends.get(0), ends.get(1), random.nextInt(1, 3));
            }
        }
        return builder;
    }

    private static long size(RandomGenerator random) {
        return random.nextLong(1, 1L << random.nextInt(4, 32));
    }

    private static String groups(RandomGenerator random, Network network) {
        int terminals = network.terminals();
        List<String> names =
                shuffled(random, terminals).stream().map(network::name).toList();
        int cut = random.nextInt(1, terminals);
        return switch (random.nextInt(4)) {
            case 0 -> "";
            case 1 -> "@block:" + random.nextInt(2, terminals + 1);
            case 2 -> "@stride:" + random.nextInt(1, terminals);
            default ->
                "@" + String.join(",", names.subList(0, cut)) + "/"
                        + String.join(",", names.subList(cut, random.nextInt(cut, terminals) + 1));
        };
    }
}
