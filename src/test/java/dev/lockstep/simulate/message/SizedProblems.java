package dev.lockstep.simulate.message;

import dev.lockstep.network.ChannelFigures;
import dev.lockstep.network.Network;
import dev.lockstep.network.NetworkBuilder;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.CollectiveBuilder;
import dev.lockstep.schedule.Costs;
import dev.lockstep.schedule.Kind;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.ModelOptions;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Problems;
import java.util.HashSet;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Problems in bytes for the tests of the message-level simulator and of the algorithms that it times. */
public final class SizedProblems {
    private SizedProblems() {}

    /** Reads links such as {@code 0 1 100 2, 1 s 25 0}: two nodes, GB/s and us. A name that is no rank is a switch. */
    public static Network network(int terminals, String links) {
        NetworkBuilder builder = NetworkBuilder.numbered("test", terminals);
        Set<String> switches = new HashSet<>();
        for (String link : links.split(", ", -1)) {
            String[] cells = link.split(" ", -1);
            Stream.of(cells[0], cells[1])
                    .filter(name -> !name.matches("\\d+") && switches.add(name))
                    .forEach(builder::addSwitch);
            ChannelFigures figures = figures(Double.parseDouble(cells[2]), Double.parseDouble(cells[3]));
            builder.addChannel(builder.handle(cells[0]), builder.handle(cells[1]), figures);
            builder.addChannel(builder.handle(cells[1]), builder.handle(cells[0]), figures);
        }
        return builder.build();
    }

    public static ChannelFigures figures(double gigabytesPerSecond, double microseconds) {
        return new ChannelFigures(
                Math.round(gigabytesPerSecond * 1e9), Math.round(microseconds * 1e6), ChannelFigures.UNSTATED);
    }

    /** Reads a line such as {@code allgather --startup 2us --chunks 1}. */
    public static Problem of(Network network, String line, long bytes) {
        String[] words = line.split(" ", -1);
        CollectiveBuilder builder = new CollectiveBuilder(network, words[0]).bytes(bytes);
        ModelOptions options = ModelOptions.NONE;
        for (int i = 1; i < words.length; i += 2) {
            if (words[i].equals("--chunks")) {
                builder.chunks(Integer.parseInt(words[i + 1]));
            } else {
                options = options.with(words[i].substring(2), words[i + 1]);
            }
        }
        Collective collective = builder.build();
        return new Problem(network, collective, options.resolveFor(collective));
    }

    /** A collective under any model in bytes, on a random network with random figures. */
    public static Problem random(RandomGenerator random, int maxTerminals, Kind kind) {
        Problem steps = Problems.random(random, maxTerminals, kind);
        Network bare = steps.network();
        long salt = random.nextLong();
        boolean even = random.nextBoolean();
        Network network = bare.withFigures(channel -> {
            SplittableRandom ofLink = new SplittableRandom(salt + (even ? 0 : bare.link(channel)));
            return figures(12.5 * ofLink.nextInt(1, 5), 0.35 * ofLink.nextInt(3));
        });
        boolean symmetric = IntStream.range(0, bare.channels()).allMatch(channel -> bare.opposite(channel) >= 0);
        Collective of = steps.collective();
        Collective sized = new Collective(
                kind,
                of.senders(),
                of.receivers(),
                of.chunks(),
                of.shift(),
                of.pairs(),
                of.blocks(),
                1L << random.nextInt(8, 27),
                of.chunks() == 1 && random.nextBoolean());
        Model model = steps.model();
        return new Problem(
                network,
                sized,
                new Model(
                        random.nextBoolean() ? Model.Switching.WORMHOLE : Model.Switching.STORE_AND_FORWARD,
                        model.ports(),
                        symmetric ? model.duplex() : Model.Duplex.FULL,
                        model.routing(),
                        Model.Sync.TIMED,
                        model.vcs(),
                        new Costs.Bytes(
                                random.nextBoolean() ? 0 : 2_000_000, random.nextInt(4) == 0, random.nextInt(4) > 0)));
    }
}
