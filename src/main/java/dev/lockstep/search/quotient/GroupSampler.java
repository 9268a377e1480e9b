package dev.lockstep.search.quotient;

import static dev.lockstep.search.kernel.Tuning.TUNING;

import dev.lockstep.network.Grid;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Model.Duplex;
import dev.lockstep.schedule.Model.Sync;
import dev.lockstep.search.kernel.Demands;
import dev.lockstep.search.kernel.Instance;
import dev.lockstep.search.kernel.Quotient;
import dev.lockstep.search.kernel.Timing;
import dev.lockstep.search.kernel.Tuning;
import dev.lockstep.symmetry.Automorphisms;
import dev.lockstep.symmetry.Group;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Draws random groups of automorphisms that keep the demands and the routing rule, each with a subgroup. */
final class GroupSampler {
    private static final Tuning.Symmetry SYMMETRY = TUNING.symmetry();

    private final Instance instance;
    private final Network network;
    private final Demands demands;
    private final List<int[]> generators;
    private final Group trivial;
    private final int maxOrder;
    private final int maxHops;

    /** Whether colours alone cannot say which demands exist, as with a list of pairs. */
    private final boolean irregular;

    GroupSampler(Instance instance) {
        this.instance = instance;
        network = instance.network();
        demands = instance.demands();
        generators = Automorphisms.of(network, demands.colours(), Effort.of(SYMMETRY.automorphismEffort()))
                .generators();
        irregular = !generators.stream().allMatch(this::keepsDemands);
        maxHops = instance.hasInterchangeableSteps()
                ? demands.maxHops(instance.rule().withSlack(0))
                : 0;
        trivial = Group.trivial(network.nodes());
        maxOrder = SYMMETRY.maxGroupEntries() / network.nodes();
    }

    /** Whether some draws find any group at all. */
    boolean findsGroups() {
        SplittableRandom random = new SplittableRandom(0);
        Effort effort = Effort.of(SYMMETRY.automorphismEffort());
        return !generators.isEmpty()
                && IntStream.range(0, SYMMETRY.tries())
                        .anyMatch(i -> grow(trivial, random, effort).order() > 1);
    }

    /** A random quotient whose index fits, unless this draw finds none. It tries for a group of some order or more. */
    Optional<Quotient> draw(long minOrder, IntPredicate fits, SplittableRandom random, Effort effort) {
        Group group = grow(trivial, random, effort);
        for (int i = 0; i < SYMMETRY.tries() && group.order() < minOrder; i++) {
            Group other = grow(random.nextBoolean() ? group : trivial, random, effort);
            group = other.order() > group.order() ? other : group;
        }
        return quotient(group, fits, random, effort);
    }

    /** A related quotient: another subgroup of the same group, or of one that shares all but one generator. */
    Optional<Quotient> vary(Quotient quotient, IntPredicate fits, SplittableRandom random, Effort effort) {
        Group group = quotient.group();
        if (random.nextBoolean() || !instance.hasInterchangeableSteps()) {
            int dropped = random.nextInt(group.generators().size());
            Group kept = trivial;
            for (int i = 0; i < group.generators().size(); i++) {
                kept = i == dropped
                        ? kept
                        : kept.with(group.generators().get(i), maxOrder, element -> true)
                                .orElse(kept);
            }
            group = grow(kept, random, effort);
        }
        return quotient(group, fits, random, effort);
    }

    /** Adds random automorphisms, the ends of a random walk over the generators, for as long as they fit. */
    private Group grow(Group start, SplittableRandom random, Effort effort) {
        Group group = start;
        int[] walk = trivial.elements().get(0);
        for (int failures = 0;
                failures < SYMMETRY.tries() && !generators.isEmpty() && !effort.exhausted();
                failures++) {
            for (int i = 2 * generators.size() + random.nextInt(8); i >= 0; i--) {
                walk = Group.compose(walk, generators.get(random.nextInt(generators.size())));
            }
            Group larger = group.with(randomPower(walk, random), maxOrder, this::isAllowed)
                    .orElse(group);
            effort.spend((4L * generators.size() + 8L * larger.order()) * network.nodes() + 500);
            if (larger.order() > group.order()) {
                group = larger;
                failures = random.nextDouble() < SYMMETRY.stopRate() ? SYMMETRY.tries() : 0;
            }
        }
        return group;
    }

    /** Half of the time a low power, which reaches the elements of small order. */
    private static int[] randomPower(int[] element, SplittableRandom random) {
        int[] power = element;
        for (int i = random.nextBoolean() ? 0 : random.nextInt(6); i > 0; i--) {
            power = Group.compose(power, element);
        }
        return power;
    }

    private Optional<Quotient> quotient(Group group, IntPredicate fits, SplittableRandom random, Effort effort) {
        for (int i = 0; i < SYMMETRY.tries() && group.order() > 1; i++) {
            Group subgroup = instance.hasInterchangeableSteps() ? randomSubgroup(group, random) : group;
            effort.spend(8L * subgroup.order() * network.nodes());
            // A path within one step may not use an orbit of channels twice, so there must be as many as it has hops.
            if ((long) subgroup.order() * maxHops <= network.channels()
                    && fits.test(group.order() / subgroup.order())) {
                effort.spend(40L * demands.count()
                        + 20L * subgroup.order() * instance.resources().elements());
                return Optional.of(new Quotient(instance, group, subgroup));
            }
        }
        return Optional.empty();
    }

    private Group randomSubgroup(Group group, SplittableRandom random) {
        Group subgroup = trivial;
        for (int i = random.nextInt(group.generators().size() + 2); i > 0; i--) {
            int[] element = group.elements().get(random.nextInt(group.order()));
            subgroup =
                    subgroup.with(element, maxOrder, this::movesEveryResource).orElse(subgroup);
        }
        return subgroup;
    }

    /** Where steps are not interchangeable the subgroup is the group itself, and must meet the subgroup's condition. */
    private boolean isAllowed(int[] element) {
        return (instance.hasInterchangeableSteps() || movesEveryResource(element))
                && movesEveryChunk(element)
                && keepsDimensions(element)
                && keepsDelays(element)
                && (!irregular || keepsDemands(element));
    }

    /** It may fix one terminal, to which no chunk is tied, and any switches. */
    private boolean movesEveryChunk(int[] element) {
        int fixed = 0;
        for (int terminal = 0; terminal < network.terminals(); terminal++) {
            if (element[terminal] == terminal && (++fixed > 1 || demands.hasChunkFixedAt(terminal))) {
                return false;
            }
        }
        return true;
    }

    private boolean movesEveryResource(int[] element) {
        boolean half = instance.model().duplex() == Duplex.HALF;
        for (int node = 0; node < element.length; node++) {
            int image = element[node];
            if (image == node
                    ? instance.resources().hasPorts(node) || fixesNeighbour(element, node)
                    : half && element[image] == node && network.channel(node, image) >= 0) {
                return false;
            }
        }
        return true;
    }

    private boolean fixesNeighbour(int[] element, int node) {
        return IntStream.range(network.firstOut(node), network.firstOut(node + 1))
                .map(network::to)
                .anyMatch(next -> element[next] == next);
    }

    /** Dimension order is needed by the routing rule or, without barriers, may be needed to avoid deadlock. */
    private boolean keepsDimensions(int[] element) {
        Grid grid = network.grid().orElse(null);
        if (grid == null
                || (instance.rule().dimensionOrder() == null && instance.model().sync() != Sync.NONE)) {
            return true;
        }
        return IntStream.range(0, network.channels()).allMatch(channel -> {
            int from = network.from(channel);
            int to = network.to(channel);
            return grid.nextDimension(from, to) == grid.nextDimension(element[from], element[to]);
        });
    }

    private boolean keepsDelays(int[] element) {
        Timing timing = instance.timing();
        if (!timing.isInTicks() || !network.hasFigures()) {
            return true;
        }
        int[] images = instance.resources().images(element);
        return IntStream.range(0, network.channels())
                .allMatch(channel -> timing.delay(channel) == timing.delay(images[channel])
                        && timing.span(channel) == timing.span(images[channel]));
    }

    private boolean keepsDemands(int[] element) {
        return IntStream.range(0, demands.count()).allMatch(demand -> demands.image(demand, element) != Demands.NONE);
    }
}
