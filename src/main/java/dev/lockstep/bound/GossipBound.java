package dev.lockstep.bound;

import dev.lockstep.input.Plural;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Kind;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Model.Sync;
import dev.lockstep.schedule.ModelSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jgrapht.alg.util.UnionFind;

/**
 * Counts the transfers of an allreduce. Split the terminals into groups. Until some group has seen every part of a
 * block, each other group with a sender must have sent once; from then on, each other group with a receiver must still
 * receive once. So g groups that all do both need 2g - 2 transfers between groups for each block.
 *
 * <p>The groups tried are the single terminals, and the connected components that remain when one switch or all are
 * removed.
 */
final class GossipBound implements BoundArgument {
    private static final int MAX_SWITCHES_TRIED = 16;

    private final BoundContext context;
    private final Network network;
    private final Collective collective;

    GossipBound(BoundContext context) {
        this.context = context;
        network = context.network();
        collective = context.collective();
    }

    @Override
    public ModelSet models() {
        return new ModelSet(
                Set.of(Switching.WORMHOLE, Switching.STORE_AND_FORWARD, Switching.TDM),
                Set.of(Sync.BARRIER, Sync.NONE));
    }

    @Override
    public Stream<Bound> bounds() {
        if (collective.kind() != Kind.ALLREDUCE) {
            return Stream.empty();
        }
        Stream<IntPredicate> removals = Stream.concat(
                Stream.of(node -> !network.isTerminal(node)),
                IntStream.range(network.terminals(), network.nodes())
                        .boxed()
                        .sorted(Comparator.comparingInt(node -> -network.outDegree(node)))
                        .limit(MAX_SWITCHES_TRIED)
                        .map(removed -> node -> node == removed));
        Stream<Bound> groupBounds = removals.map(this::components).flatMap(groups -> betweenGroups(groups, false));
        return Stream.concat(
                betweenGroups(node -> network.isTerminal(node) ? node : -1, true),
                groupBounds.max(Comparator.comparingInt(Bound::steps)).stream());
    }

    /** The group of each node, or -1 for one that is removed or in a component without terminals. */
    private IntUnaryOperator components(IntPredicate removed) {
        UnionFind<Integer> sets =
                new UnionFind<>(IntStream.range(0, network.nodes()).boxed().collect(Collectors.toSet()));
        for (int channel = 0; channel < network.channels(); channel++) {
            if (!removed.test(network.from(channel)) && !removed.test(network.to(channel))) {
                sets.union(network.from(channel), network.to(channel));
            }
        }
        Set<Integer> withTerminals =
                IntStream.range(0, network.terminals()).mapToObj(sets::find).collect(Collectors.toSet());
        return node -> withTerminals.contains(sets.find(node)) ? sets.find(node) : -1;
    }

    private Stream<Bound> betweenGroups(IntUnaryOperator groupOf, boolean singleTerminals) {
        Set<Integer> sending = groups(collective.senders(), groupOf);
        Set<Integer> receiving = groups(collective.receivers(), groupOf);
        int transfersPerSum =
                sending.size() + receiving.size() - (sending.stream().anyMatch(receiving::contains) ? 2 : 1);
        List<Integer> boundary = IntStream.range(0, network.channels())
                .filter(channel -> groupOf.applyAsInt(network.from(channel)) != groupOf.applyAsInt(network.to(channel)))
                .boxed()
                .toList();
        int width = maxTransfersPerStep(boundary, groupOf);
        if (singleTerminals) {
            width = Math.min(
                    width,
                    Math.min(context.capacity().totalSends(), context.capacity().totalReceives()));
        }
        if (transfersPerSum == 0) {
            return Stream.empty();
        }
        long sums = (long) collective.blocks().size() * collective.chunks();
        boolean ejection = context.model().switching() == Switching.TDM;
        int steps = Arithmetic.ceil(sums * transfersPerSum, width) + (ejection ? 1 : 0);
        return Stream.of(new Bound(
                singleTerminals ? "ports" : "cut",
                steps,
                "collecting and spreading " + context.describeChunks(sums) + " takes "
                        + Plural.count(transfersPerSum, "transfer")
                        + " each between the "
                        + (singleTerminals ? "terminals" : "groups of terminals that switches join")
                        + ", and " + width + " fit in a " + context.latency().unit() + ": "
                        + Arithmetic.quotient(sums * transfersPerSum, width)
                        + (ejection ? ", and the last ejection makes " + steps : ""),
                singleTerminals ? List.of() : boundary,
                null));
    }

    /** A transfer between groups leaves one and enters another, each by a resource on that group's own boundary. */
    private int maxTransfersPerStep(List<Integer> boundary, IntUnaryOperator groupOf) {
        int exits = 0;
        int entries = 0;
        Set<List<Integer>> boundaryResources = new HashSet<>();
        for (int channel : boundary) {
            int resource = context.capacity().resourceOf(channel);
            int left = groupOf.applyAsInt(network.from(channel));
            int entered = groupOf.applyAsInt(network.to(channel));
            if (left >= 0) {
                exits++;
                boundaryResources.add(List.of(left, resource));
            }
            if (entered >= 0) {
                entries++;
                boundaryResources.add(List.of(entered, resource));
            }
        }
        boolean shareable = context.model().switching() == Switching.TDM;
        return Math.min(Math.min(exits, entries), (boundaryResources.size() + (shareable ? 1 : 0)) / 2);
    }

    private static Set<Integer> groups(List<Integer> terminals, IntUnaryOperator groupOf) {
        return terminals.stream().map(groupOf::applyAsInt).collect(Collectors.toSet());
    }
}
