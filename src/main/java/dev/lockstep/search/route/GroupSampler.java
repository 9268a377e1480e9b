package dev.lockstep.search.route;

import dev.lockstep.network.Grid;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Model.Duplex;
import dev.lockstep.schedule.Model.Routing;
import dev.lockstep.schedule.Model.Sync;
import dev.lockstep.symmetry.Automorphisms;
import dev.lockstep.symmetry.Group;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Draws and varies the symmetry gene: a group that keeps the demands and the routing rule, and a subgroup of it. */
final class GroupSampler {
    private static final long AUTOMORPHISM_EFFORT = 300 * Effort.MILLISECOND;
    /** Bounds a group's order times the nodes, which is the memory that it takes. */
    private static final int MAX_ENTRIES = 1 << 21;

    private static final int TRIES = 12;

    private final Instance instance;
    private final Network network;
    private final List<int[]> generators;
    private final Group trivial;
    private final int mostElements;
    private final int mostHops;
    /** Whether colours alone cannot say which demands exist, as with a list of pairs. */
    private final boolean irregular;

    GroupSampler(Instance instance) {
        this.instance = instance;
        network = instance.network();
        Demands demands = instance.demands();
        int[] sends = new int[network.nodes()];
        int[] receives = new int[network.nodes()];
        for (int demand = 0; demand < demands.count(); demand++) {
            sends[demands.sender(demand)]++;
            receives[demands.receiver(demand)]++;
        }
        int[] colours = IntStream.range(0, sends.length)
                .map(v -> sends[v] * 0x9E3779B1 + receives[v])
                .toArray();
        generators = Automorphisms.of(network, colours, Effort.of(AUTOMORPHISM_EFFORT))
                .generators();
        irregular = !generators.stream().allMatch(this::keepsDemands);
        mostHops = IntStream.range(0, demands.count())
                .map(demand -> network.distances().between(demands.sender(demand), demands.receiver(demand)))
                .reduce(0, Math::max);
        trivial = Group.trivial(network.nodes());
        mostElements = MAX_ENTRIES / network.nodes();
    }

    /** Whether a fair number of draws finds any group at all. */
    boolean fruitful() {
        SplittableRandom random = new SplittableRandom(0);
        Effort effort = Effort.of(AUTOMORPHISM_EFFORT);
        return !generators.isEmpty()
                && IntStream.range(0, TRIES)
                        .anyMatch(i -> grown(trivial, random, effort).order() > 1);
    }

    /** A random quotient whose index fits, unless this draw finds none. It tries for a group of the given order. */
    Optional<Quotient> draw(long leastOrder, IntPredicate fits, SplittableRandom random, Effort effort) {
        Group group = grown(trivial, random, effort);
        for (int i = 0; i < TRIES && group.order() < leastOrder; i++) {
            Group other = grown(random.nextBoolean() ? group : trivial, random, effort);
            group = other.order() > group.order() ? other : group;
        }
        return quotient(group, fits, random, effort);
    }

    /** A related quotient: another subgroup of the same group, or of one that shares all but one generator. */
    Optional<Quotient> vary(Quotient quotient, IntPredicate fits, SplittableRandom random, Effort effort) {
        Group group = quotient.group();
        if (random.nextBoolean() || !instance.wormhole()) {
            int dropped = random.nextInt(group.generators().size());
            Group kept = trivial;
            for (int i = 0; i < group.generators().size(); i++) {
                kept = i == dropped
                        ? kept
                        : kept.with(group.generators().get(i), mostElements, element -> true)
                                .orElse(kept);
            }
            group = grown(kept, random, effort);
        }
        return quotient(group, fits, random, effort);
    }

    private Group grown(Group start, SplittableRandom random, Effort effort) {
        Group group = start;
        int[] walk = trivial.elements().get(0);
        for (int failures = 0; failures < TRIES && !generators.isEmpty() && !effort.exhausted(); failures++) {
            for (int i = 2 * generators.size() + random.nextInt(8); i >= 0; i--) {
                walk = Group.compose(walk, generators.get(random.nextInt(generators.size())));
            }
            Group larger =
                    group.with(power(walk, random), mostElements, this::allowed).orElse(group);
            effort.spend((4L * generators.size() + 8L * larger.order()) * network.nodes() + 500);
            if (larger.order() > group.order()) {
                group = larger;
                failures = random.nextInt(6) == 0 ? TRIES : 0;
            }
        }
        return group;
    }

    /** Half of the time a low power, which reaches the elements of small order. */
    private static int[] power(int[] element, SplittableRandom random) {
        int[] power = element;
        for (int i = random.nextBoolean() ? 0 : random.nextInt(6); i > 0; i--) {
            power = Group.compose(power, element);
        }
        return power;
    }

    private Optional<Quotient> quotient(Group group, IntPredicate fits, SplittableRandom random, Effort effort) {
        for (int i = 0; i < TRIES && group.order() > 1; i++) {
            Group subgroup = instance.wormhole() ? subgroup(group, random) : group;
            effort.spend(8L * subgroup.order() * network.nodes());
            if (leavesRoom(subgroup) && fits.test(group.order() / subgroup.order())) {
                effort.spend(40L * instance.demands().count() + 20L * subgroup.order() * instance.elements());
                return Optional.of(new Quotient(instance, group, subgroup));
            }
        }
        return Optional.empty();
    }

    /** A wormhole path may not use an orbit of channels twice, so there must be as many orbits as it has hops. */
    private boolean leavesRoom(Group subgroup) {
        return !instance.wormhole() || (long) subgroup.order() * mostHops <= network.channels();
    }

    private Group subgroup(Group group, SplittableRandom random) {
        Group subgroup = trivial;
        for (int i = random.nextInt(group.generators().size() + 2); i > 0; i--) {
            int[] element = group.elements().get(random.nextInt(group.order()));
            subgroup = subgroup.with(element, mostElements, this::movesEveryResource)
                    .orElse(subgroup);
        }
        return subgroup;
    }

    /** Where steps cannot be reordered the subgroup is the group itself, and must meet the subgroup's condition. */
    private boolean allowed(int[] element) {
        return (instance.wormhole() || movesEveryResource(element))
                && !fixesDemand(element)
                && keepsDimensions(element)
                && (!irregular || keepsDemands(element));
    }

    /** No element fixes two nodes, so only a demand from a node to itself can be fixed. */
    private boolean fixesDemand(int[] element) {
        for (int node = 0; node < element.length; node++) {
            if (element[node] == node && instance.demands().find(node, node, 0) >= 0) {
                return true;
            }
        }
        return false;
    }

    private boolean movesEveryResource(int[] element) {
        boolean half = instance.model().duplex() == Duplex.HALF;
        for (int node = 0; node < element.length; node++) {
            int image = element[node];
            if (image == node
                    ? instance.hasPorts(node)
                    : half && element[image] == node && network.channel(node, image) >= 0) {
                return false;
            }
        }
        return true;
    }

    private boolean keepsDimensions(int[] element) {
        Grid grid = network.grid().orElse(null);
        if (grid == null
                || (instance.model().routing() != Routing.DIMENSION_ORDER
                        && instance.model().sync() != Sync.NONE)) {
            return true;
        }
        return IntStream.range(0, network.channels()).allMatch(channel -> {
            int from = network.from(channel);
            int to = network.to(channel);
            return grid.nextDimension(from, to) == grid.nextDimension(element[from], element[to]);
        });
    }

    private boolean keepsDemands(int[] element) {
        return IntStream.range(0, instance.demands().count())
                .allMatch(demand -> instance.demands().image(demand, element) >= 0);
    }
}
