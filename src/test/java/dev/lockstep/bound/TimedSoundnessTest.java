package dev.lockstep.bound;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.input.InputException;
import dev.lockstep.input.Quantities;
import dev.lockstep.network.ChannelFigures;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Costs;
import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Kind;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Model.Sync;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Problems;
import dev.lockstep.schedule.RouterConfig;
import dev.lockstep.validate.CertificateChecker;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * No timed bound exceeds a schedule from {@link TimedBruteForce}. Many equal one, so a bound that is one cycle or one
 * picosecond too high fails, and so does a brute force that finds too little.
 */
class TimedSoundnessTest {
    private static final long WORK = Long.getLong("lockstep.timedBruteForce", 4_000);
    private static final int DRAWS = Integer.getInteger("lockstep.timedDraws", 50);
    private static final int MAX_DELIVERIES = 6;

    /** At a byte in a picosecond, the times stay small enough to try each. */
    private static final long BYTE_PER_PICOSECOND = Quantities.PICOSECONDS_PER_SECOND;

    @Test
    void noBoundInCyclesExceedsTheOptimum() {
        assertThat(countTight(TimedSoundnessTest::inCycles)).isGreaterThan(DRAWS / 2);
    }

    @Test
    void noBoundInBytesExceedsTheOptimum() {
        assertThat(countTight(TimedSoundnessTest::inBytes)).isGreaterThan(DRAWS / 3);
    }

    private static long countTight(Function<RandomGenerator, Problem> draw) {
        return IntStream.range(0, DRAWS)
                .mapToObj(seed -> draw.apply(new SplittableRandom(seed)))
                .filter(TimedSoundnessTest::holdsAndIsTight)
                .count();
    }

    /** The bounds for any number of chunks are held against the same schedule. */
    private static boolean holdsAndIsTight(Problem problem) {
        List<Bound> bounds = new ArrayList<>(rechecked(problem));
        if (problem.collective().isSized()) {
            bounds.addAll(rechecked(problem.withCollective(problem.collective().withAnyChunks())));
        }
        Bound best = Bounds.best(bounds);
        OptionalLong shortest = TimedBruteForce.shortest(problem, best.time(), WORK);
        shortest.ifPresent(time -> assertThat(time)
                .as("%s with %s: %s", problem, problem.model().costs(), best.reason())
                .isEqualTo(best.time()));
        return shortest.isPresent();
    }

    private static List<Bound> rechecked(Problem problem) {
        List<Bound> bounds = Bounds.all(problem, Effort.of(Effort.MILLISECOND));
        bounds.stream()
                .map(Bound::certificate)
                .filter(Objects::nonNull)
                .forEach(certificate -> assertThat(
                                CertificateChecker.check(problem, certificate).bound())
                        .as("the recheck of %s", problem)
                        .extracting(Bound::time)
                        .isEqualTo(certificate.time()));
        return bounds;
    }

    private static Problem inCycles(RandomGenerator random) {
        Problem steps = tiny(random);
        RouterConfig router = new RouterConfig(
                random.nextInt(1, 8), random.nextInt(1, 7), random.nextInt(1, 3), random.nextInt(2), random.nextInt(2));
        Costs costs = new Costs.Flits(router, random.nextBoolean() ? 0 : random.nextInt(1, 6), 0);
        Network network = random.nextBoolean()
                ? steps.network()
                : steps.network()
                        .withFigures(channel -> new ChannelFigures(
                                ChannelFigures.UNSTATED, ChannelFigures.UNSTATED, random.nextInt(1, 4)));
        return new Problem(
                network, steps.collective(), timed(steps.model(), Switching.WORMHOLE, random.nextInt(1, 4), costs));
    }

    private static Problem inBytes(RandomGenerator random) {
        Problem steps = tiny(random);
        Network plain = steps.network();
        int[] speeds = random.ints((long) plain.nodes() * plain.nodes(), 1, random.nextInt(2, 5))
                .toArray();
        int maxLatency = random.nextInt(4);
        Network network = plain.withFigures(channel -> new ChannelFigures(
                BYTE_PER_PICOSECOND
                        * speeds[
                                Math.min(plain.from(channel), plain.to(channel)) * plain.nodes()
                                        + Math.max(plain.from(channel), plain.to(channel))],
                random.nextInt(maxLatency + 1),
                ChannelFigures.UNSTATED));
        Costs costs = new Costs.Bytes(
                random.nextBoolean() ? 0 : random.nextInt(1, 4), random.nextInt(3) == 0, random.nextBoolean());
        Switching switching = random.nextInt(3) == 0 ? Switching.WORMHOLE : Switching.STORE_AND_FORWARD;
        try {
            return new Problem(
                    network,
                    steps.collective().withBytes(random.nextInt(1, 25)),
                    timed(steps.model(), switching, 2, costs));
        } catch (InputException unequalHalfDuplexLink) {
            return inBytes(random);
        }
    }

    private static Model timed(Model model, Switching switching, int vcs, Costs costs) {
        return new Model(switching, model.ports(), model.duplex(), model.routing(), Sync.TIMED, vcs, costs);
    }

    /** The collective is drawn first, so that the large ones are as frequent as the small. */
    private static Problem tiny(RandomGenerator random) {
        Kind kind = List.of(Kind.values()).get(random.nextInt(Kind.values().length));
        while (true) {
            Problem problem = TinyProblems.fewerBlocks(Problems.random(random, random.nextInt(3, 6), kind), random);
            Collective collective = problem.collective();
            int[] deliveries = {0};
            collective.forEachPair((sender, receiver, pieces) -> deliveries[0] += pieces);
            int transfers = deliveries[0]
                    * (kind == Kind.ALLREDUCE ? collective.blocks().size() : 1);
            if (transfers >= 2
                    && transfers <= MAX_DELIVERIES
                    && problem.network().channels() <= 12) {
                return problem;
            }
        }
    }
}
