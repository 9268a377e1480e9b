package dev.lockstep.schedule;

import dev.lockstep.network.ChannelFigures;
import dev.lockstep.network.Network;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** Timed problems for tests, drawn at random from all options. */
public final class TimedProblems {
    private TimedProblems() {}

    /** The same collective as worms, on a random router and now and then over unequal links. */
    public static Problem inCycles(Problem steps, RandomGenerator random) {
        RouterConfig router = random.nextBoolean()
                ? RouterConfig.DEFAULT.withFlits(random.nextInt(1, 20))
                : new RouterConfig(
                        random.nextInt(1, 20),
                        random.nextInt(1, 10),
                        random.nextInt(1, 4),
                        random.nextInt(3),
                        random.nextInt(2));
        Network network = random.nextInt(3) > 0
                ? steps.network()
                : steps.network()
                        .withFigures(channel -> new ChannelFigures(
                                ChannelFigures.UNSTATED, ChannelFigures.UNSTATED, random.nextInt(1, 6)));
        Model model = steps.model();
        return new Problem(
                network,
                steps.collective(),
                new Model(
                        Model.Switching.WORMHOLE,
                        model.ports(),
                        model.duplex(),
                        model.routing(),
                        Model.Sync.TIMED,
                        random.nextInt(1, 4),
                        new Costs.Flits(router, random.nextBoolean() ? 0 : random.nextInt(30), 0)));
    }

    /** A collective with a size, on the same network with random figures and under the same rules. */
    public static Problem inBytes(Problem steps, Collective sized, RandomGenerator random) {
        long salt = random.nextLong();
        Network plain = steps.network();
        Network network = plain.withFigures(channel -> {
            SplittableRandom link =
                    new SplittableRandom(salt + (long) (plain.from(channel) + 1) * (plain.to(channel) + 1));
            return new ChannelFigures(
                    link.nextLong(1, 5) * 12_500_000_000L, link.nextLong(3) * 350_000, ChannelFigures.UNSTATED);
        });
        Model model = steps.model();
        boolean even = IntStream.range(0, plain.channels())
                .allMatch(channel -> plain.lanes(plain.from(channel), plain.to(channel))
                        == plain.lanes(plain.to(channel), plain.from(channel)));
        return new Problem(
                network,
                sized,
                new Model(
                        random.nextBoolean() ? Model.Switching.WORMHOLE : Model.Switching.STORE_AND_FORWARD,
                        model.ports(),
                        even ? model.duplex() : Model.Duplex.FULL,
                        model.routing(),
                        Model.Sync.TIMED,
                        2,
                        new Costs.Bytes(
                                random.nextBoolean() ? 0 : 2_000_000, random.nextInt(3) == 0, random.nextInt(4) > 0)));
    }

    /** The same with a size from a few bytes to gigabytes. */
    public static Problem inBytes(Problem steps, RandomGenerator random) {
        return inBytes(steps, steps.collective().withBytes(random.nextLong(1, 1L << random.nextInt(4, 32))), random);
    }
}
