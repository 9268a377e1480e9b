package dev.lockstep.bound;

import static java.util.stream.Collectors.flatMapping;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.partitioningBy;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.bound.exact.Answer;
import dev.lockstep.bound.exact.Prover;
import dev.lockstep.network.Families;
import dev.lockstep.network.Network;
import dev.lockstep.network.NetworkBuilder;
import dev.lockstep.network.RandomNetworks;
import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Problems;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Some arguments seldom bind on the problems of {@link SoundnessTest}, so these problems are drawn for them. A case counts
 * if the bound is above every other counting bound, or tied where a test says so, and equals the optimum from brute
 * force. A bound that is one too high then exceeds an optimum, and one that is one too low has no cases.
 */
class BindingBoundsTest {
    private static final int DRAWS = 60;
    private static final long WORK = 1_000_000;

    /** By how much a bound must exceed all other counting bounds. */
    private static final int ALONE = 1;

    private static final int ALONE_OR_TIED = 0;

    @ParameterizedTest
    @CsvSource({"wormhole, 7", "store-and-forward, 7"})
    void gossipBetweenTerminalsBindsAndIsTheOptimum(String switching, int minCases) {
        int cases = countCases(
                PartitionBound.class,
                "ports",
                ALONE,
                random -> allreduce(
                        random, Families.parse(pick(random, "switch:3", "oneway-ring:3")), "--switching " + switching));
        assertThat(cases).isGreaterThanOrEqualTo(minCases);
    }

    /** Under TDM, the problems on which gossip alone binds are too large for brute force. */
    @Test
    void gossipCountsTheLastEjectionUnderTdm() {
        int cases = countCases(
                PartitionBound.class,
                "ports",
                ALONE_OR_TIED,
                random -> allreduce(
                        random,
                        Families.parse(pick(random, "mesh:2", "mesh:2+links:2")),
                        "--switching tdm --chunks " + random.nextInt(1, 3)));
        assertThat(cases).isGreaterThanOrEqualTo(23);
    }

    @ParameterizedTest
    @CsvSource({"wormhole, 13", "store-and-forward, 13"})
    void gossipBetweenGroupsBindsAndIsTheOptimum(String switching, int minCases) {
        int cases = countCases(
                PartitionBound.class,
                "cut",
                ALONE,
                random -> allreduce(random, groupsOnAHub(random), "--switching " + switching));
        assertThat(cases).isGreaterThanOrEqualTo(minCases);
    }

    @ParameterizedTest
    @CsvSource({
        "scatter, wormhole, 10", "scatter, store-and-forward, 7", "scatter, tdm, 13",
        "gather, wormhole, 11", "gather, store-and-forward, 7", "gather, tdm, 17"
    })
    void theEndHopBoundBindsAndIsTheOptimum(String collective, String switching, int minCases) {
        int cases = countCases(EndHopBound.class, "routing", ALONE, random -> rooted(random, collective, switching));
        assertThat(cases).isGreaterThanOrEqualTo(minCases);
    }

    @Test
    void treesThroughScarcePortsBindAndAreTheOptimum() {
        int cases = countCases(
                TreeBound.class,
                "trees",
                ALONE,
                random -> relayed(random, "--switching store-and-forward --ports 1 --chunks " + random.nextInt(1, 3)));
        assertThat(cases).isGreaterThanOrEqualTo(13);
    }

    @Test
    void theRelaxationBindsAndIsTheOptimum() {
        int cases = countCases(
                RelaxationBound.class,
                "relaxation",
                ALONE,
                random -> relayed(
                        random,
                        "--switching " + pick(random, "tdm", "store-and-forward") + " --ports 1 --chunks "
                                + random.nextInt(1, 3)));
        assertThat(cases).isGreaterThanOrEqualTo(9);
    }

    @Test
    void theWaitOfAHubBindsAndIsTheOptimum() {
        int cases = countCases(
                HubBound.class,
                "ports",
                ALONE,
                random -> allreduce(
                        random, Families.parse(pick(random, "star:4", "mesh:3")), "--switching store-and-forward"));
        assertThat(cases).isGreaterThanOrEqualTo(4);
    }

    @Test
    void theDelayOfRelaysIsTheOptimum() {
        int cases = countCases(
                RelayDelayBound.class,
                "distance",
                ALONE_OR_TIED,
                random -> Problems.of(pick(random, "oneway-ring:3", "mesh:3", "oneway-ring:4")
                        + pick(random, " allgather", " reduce-scatter") + " --switching "
                        + pick(random, "tdm", "wormhole") + " --ports all --duplex " + pick(random, "full", "half")));
        assertThat(cases).isGreaterThanOrEqualTo(4);
    }

    @Test
    void theFlightTimeOfTreesIsTheOptimum() {
        int cases = countCases(
                FlightTimeBound.class,
                "ports",
                ALONE_OR_TIED,
                random -> Problems.of(pick(random, "mesh:2", "mesh:3", "ring:3", "switch:2")
                        + pick(random, " allgather", " reduce-scatter") + " --switching tdm --ports "
                        + pick(random, "1", "all")));
        assertThat(cases).isGreaterThanOrEqualTo(13);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "switch:3 alltoall --duplex half",
                "switch:3 shift:1 --duplex half --switching store-and-forward",
                "ring:5 shift:2 --duplex half"
            })
    void roundingEachStepBindsAndIsTheOptimum(String line) {
        Problem problem = Problems.of(line);
        Bound best = Bounds.best(Bounds.all(problem, Effort.of(100 * WORK)));
        assertThat(best.kind()).isEqualTo("rounding");
        assertThat(BruteForce.optimum(problem, 10 * WORK)).hasValue(best.steps());
    }

    /** Each spine has three links, so it passes one transfer in a step. */
    @Test
    void anOddLinkOfEachSwitchBetweenGroupsIsOfNoUse() {
        Problem problem = Problems.of("leafspine:2,2,3 shift:2 --duplex half");
        Bound best = Bounds.best(Bounds.counting(problem));
        assertThat(best.reason()).contains("2 left over");
        assertThat(BruteForce.optimum(problem, 20 * WORK)).hasValue(best.steps());
    }

    /** Counts the distinct problems on which an argument binds with a bound of some kind, and gives the optimum. */
    private static int countCases(
            Class<? extends BoundArgument> type, String kind, int margin, Function<RandomGenerator, Problem> draw) {
        RandomGenerator random = new SplittableRandom(1);
        int cases = 0;
        for (Problem problem : Stream.generate(() -> draw.apply(random))
                .limit(DRAWS)
                .distinct()
                .toList()) {
            Map<Boolean, List<Bound>> byOwn = arguments(problem, type)
                    .collect(partitioningBy(
                            type::isInstance,
                            flatMapping(argument -> argument.bounds(Effort.of(WORK * 100)), toList())));
            if (byOwn.get(true).isEmpty()) {
                continue;
            }
            Bound own = Bounds.best(byOwn.get(true));
            boolean binds = own.kind().equals(kind)
                    && own.steps() >= Bounds.best(byOwn.get(false)).steps() + margin;
            OptionalInt optimum = binds ? BruteForce.optimum(problem, WORK) : OptionalInt.empty();
            if (optimum.isPresent()) {
                assertThat(own.steps()).as("%s: %s", problem, own.reason()).isLessThanOrEqualTo(optimum.getAsInt());
                cases += own.steps() == optimum.getAsInt() ? 1 : 0;
            }
        }
        return cases;
    }

    /** The counting arguments, and a linear program if it is the one under test. */
    private static Stream<BoundArgument> arguments(Problem problem, Class<? extends BoundArgument> type) {
        BoundContext context = new BoundContext(problem);
        Stream<BoundArgument> programs = Stream.of(
                new TreeBound(context, Long.MAX_VALUE), new RelaxationBound(context, () -> 1, Long.MAX_VALUE));
        return Stream.concat(Bounds.countingArguments(context).stream(), programs.filter(type::isInstance))
                .filter(argument -> argument.models().contains(problem.model()));
    }

    /** A broadcast or a reduce on a network in which some terminals have to relay. */
    private static Problem relayed(RandomGenerator random, String options) {
        Network network = Families.parse(pick(random, "star:4", "star:5", "mesh:3", "mesh:4", "ring:4"));
        return Problems.of(
                network,
                pick(random, "broadcast ", "reduce ") + options + " --duplex " + pick(random, "full", "half")
                        + " --root " + random.nextInt(network.terminals()));
    }

    /** An allreduce of one block among two or three senders and receivers, which keeps brute force quick. */
    private static Problem allreduce(RandomGenerator random, Network network, String options) {
        Problem problem = Problems.of(
                network,
                "allreduce " + options + " --ports " + pick(random, "1", "2", "all") + " --duplex "
                        + pick(random, "full", "half") + " --senders " + terminals(random, network) + " --receivers "
                        + terminals(random, network));
        Collective all = problem.collective();
        return new Problem(
                network,
                new Collective(
                        all.kind(),
                        all.senders(),
                        all.receivers(),
                        all.chunks(),
                        0,
                        List.of(),
                        all.blocks().subList(0, 1)),
                problem.model());
    }

    private static String terminals(RandomGenerator random, Network network) {
        return Arrays.stream(RandomNetworks.shuffled(random, network.terminals()))
                .limit(random.nextInt(2, 4))
                .mapToObj(network::name)
                .collect(joining(","));
    }

    /** Three terminals round a hub. One is behind a switch of its own, to which it has more links than lead on. */
    private static Network groupsOnAHub(RandomGenerator random) {
        NetworkBuilder builder = NetworkBuilder.numbered("groups", 3);
        int hub = builder.addSwitch("hub");
        int local = builder.addSwitch("local");
        int[] terminals = RandomNetworks.shuffled(random, 3);
        builder.addLink(terminals[0], local);
        builder.addLink(terminals[0], local);
        builder.addLink(local, hub);
        builder.addLink(terminals[1], hub);
        builder.addLink(terminals[2], hub);
        return builder.build();
    }

    /** A scatter or gather under a routing rule that restricts the root's channels. */
    private static Problem rooted(RandomGenerator random, String collective, String switching) {
        Network network = random.nextBoolean()
                ? Families.parse(pick(random, "mesh:2x2", "mesh:2x3", "mesh:3x2", "torus:3x2"))
                : RandomNetworks.graph(random, random.nextInt(4, 7), 0, random.nextInt(2, 6));
        String routing = network.grid().isPresent() ? "dimension-order" : "minimal";
        return Problems.of(
                network,
                collective + " --switching " + switching + " --ports all --routing " + routing + " --root "
                        + random.nextInt(network.terminals()) + " --chunks " + random.nextInt(1, 3));
    }

    private static String pick(RandomGenerator random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    /** A transfer between two leaves keeps the other terminal of each from sending or receiving. */
    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "leafspine:1,2,2 allgather --duplex half; 8",
                "leafspine:1,2,2 reduce-scatter --duplex half --switching store-and-forward; 8"
            })
    void aSwitchWithThreeLinksPassesOneTransferAtATime(String line, int optimum) {
        Problem problem = Problems.of(line);
        assertThat(Bounds.best(Bounds.all(problem, Effort.of(100 * WORK))).steps())
                .isEqualTo(optimum);
        assertThat(new Prover(problem, optimum).decide(Effort.of(5_000 * WORK))).isInstanceOf(Answer.Found.class);
    }
}
