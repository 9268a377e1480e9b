package dev.lockstep.schedule;

import dev.lockstep.input.Names;
import dev.lockstep.network.Families;
import dev.lockstep.network.Network;
import dev.lockstep.network.RandomNetworks;
import dev.lockstep.schedule.Model.Duplex;
import dev.lockstep.schedule.Model.Routing;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Model.Sync;
import dev.lockstep.workflow.CollectiveOptions;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;

/** Problems for tests: written in one line, or drawn at random from all options. */
public final class Problems {
    private Problems() {}

    /** Reads a line such as {@code mesh:4x4 broadcast --root 5 --ports 1}. */
    public static Problem of(String line) {
        String[] words = line.strip().split(" +", 2);
        return of(Families.parse(words[0]), words[1]);
    }

    /** Reads a line such as {@code allgather --senders 0,1 --chunks 2}. */
    public static Problem of(Network network, String line) {
        String[] words = line.strip().split(" +", -1);
        CollectiveOptions collective = CollectiveOptions.NONE;
        ModelOptions options = ModelOptions.NONE;
        for (int i = 1; i < words.length; i += 2) {
            String value = words[i + 1];
            switch (words[i]) {
                case "--root" -> collective = collective.withRoot(value);
                case "--chunks" -> collective = collective.withChunks(Integer.parseInt(value));
                case "--senders" -> collective = collective.withSenders(List.of(value.split(",", -1)));
                case "--receivers" -> collective = collective.withReceivers(List.of(value.split(",", -1)));
                default -> options = options.with(words[i].substring(2), value);
            }
        }
        return new Problem(network, collective.build(network, words[0]), options.resolve());
    }

    /** Any collective under any model with barriers, on a random network or a small grid. */
    public static Problem random(RandomGenerator random, int maxTerminals) {
        return random(random, maxTerminals, pick(random, Kind.values()));
    }

    public static Problem random(RandomGenerator random, int maxTerminals, Kind kind) {
        Network network =
                random.nextInt(4) == 0 ? grid(random, maxTerminals) : RandomNetworks.any(random, maxTerminals);
        Model model = new Model(
                pick(random, Switching.values()),
                random.nextBoolean() ? Model.ALL_PORTS : random.nextInt(1, 3),
                random.nextInt(4) == 0 ? Duplex.HALF : Duplex.FULL,
                pick(
                        random,
                        network.grid().isPresent() ? Routing.values() : new Routing[] {Routing.ANY, Routing.MINIMAL}),
                Sync.BARRIER,
                2);
        return new Problem(network, collective(random, network, kind), model);
    }

    private static Network grid(RandomGenerator random, int maxTerminals) {
        int width = random.nextInt(2, Math.min(5, maxTerminals) + 1);
        int height = random.nextInt(1, maxTerminals / width + 1);
        return Families.parse((random.nextBoolean() ? "mesh:" : "torus:") + width + (height > 1 ? "x" + height : ""));
    }

    private static Collective collective(RandomGenerator random, Network network, Kind kind) {
        int terminals = network.terminals();
        String name = kind == Kind.SHIFT ? "shift:" + random.nextInt(1, terminals) : Names.of(kind);
        CollectiveBuilder builder = new CollectiveBuilder(network, name).chunks(random.nextInt(4) == 0 ? 2 : 1);
        if (kind == Kind.PAIRS) {
            for (int i = random.nextInt(terminals); i >= 0; i--) {
                int[] ends = RandomNetworks.shuffled(random, terminals);
                builder.pair(network.name(ends[0]), network.name(ends[1]), random.nextInt(1, 3));
            }
        } else if (kind != Kind.SHIFT) {
            if (kind.fromRoot() || kind.toRoot()) {
                builder.root(network.name(random.nextInt(terminals)));
            }
            if (!kind.fromRoot() && random.nextInt(3) == 0) {
                builder.senders(subset(random, network));
            }
            if (!kind.toRoot() && random.nextInt(3) == 0) {
                builder.receivers(subset(random, network));
            }
        }
        return builder.build();
    }

    private static List<String> subset(RandomGenerator random, Network network) {
        return Arrays.stream(RandomNetworks.shuffled(random, network.terminals()))
                .limit(random.nextInt(1, network.terminals() + 1))
                .mapToObj(network::name)
                .toList();
    }

    private static <T> T pick(RandomGenerator random, T[] choices) {
        return choices[random.nextInt(choices.length)];
    }
}
