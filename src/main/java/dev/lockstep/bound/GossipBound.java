package dev.lockstep.bound;

import dev.lockstep.input.Plural;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Kind;
import dev.lockstep.schedule.Model.Switching;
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
 * <p>The groups tried are the single terminals, and the machines that remain when one switch or all are taken out.
 */
final class GossipBound {
    private static final int MAX_SWITCHES_TRIED = 16;

    private final BoundContext setting;
    private final Network network;
    private final Collective collective;

    GossipBound(BoundContext setting) {
        this.setting = setting;
        network = setting.network();
        collective = setting.collective();
    }

    Stream<Bound> bounds() {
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
        Stream<Bound> machines = removals.map(this::components).flatMap(groups -> between(groups, false));
        return Stream.concat(
                between(node -> network.isTerminal(node) ? node : -1, true),
                machines.max(Comparator.comparingInt(Bound::steps)).stream());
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
        Set<Integer> inhabited =
                IntStream.range(0, network.terminals()).mapToObj(sets::find).collect(Collectors.toSet());
        return node -> inhabited.contains(sets.find(node)) ? sets.find(node) : -1;
    }

    private Stream<Bound> between(IntUnaryOperator groupOf, boolean single) {
        Set<Integer> sending = groups(collective.senders(), groupOf);
        Set<Integer> receiving = groups(collective.receivers(), groupOf);
        int each = sending.size() + receiving.size() - (sending.stream().anyMatch(receiving::contains) ? 2 : 1);
        List<Integer> boundary = IntStream.range(0, network.channels())
                .filter(channel -> groupOf.applyAsInt(network.from(channel)) != groupOf.applyAsInt(network.to(channel)))
                .boxed()
                .toList();
        int width = width(boundary, groupOf);
        if (single) {
            width = Math.min(
                    width,
                    Math.min(setting.capacity().allStarts(), setting.capacity().allEnds()));
        }
        if (each == 0) {
            return Stream.empty();
        }
        long sums = (long) collective.blocks().size() * collective.chunks();
        boolean ejection = setting.model().switching() == Switching.TDM;
        int steps = Arithmetic.ceil(sums * each, width) + (ejection ? 1 : 0);
        return Stream.of(new Bound(
                single ? "ports" : "cut",
                steps,
                "collecting and spreading " + setting.chunks(sums) + " takes " + Plural.count(each, "transfer")
                        + " each between the " + (single ? "terminals" : "groups of terminals that switches join")
                        + ", and " + width + " fit in a " + setting.latency().unit() + ": "
                        + Arithmetic.quotient(sums * each, width)
                        + (ejection ? ", and the last ejection makes " + steps : ""),
                single ? List.of() : boundary,
                null));
    }

    /** A transfer between groups leaves one and enters another, each by a carrier of that group's own boundary. */
    private int width(List<Integer> boundary, IntUnaryOperator groupOf) {
        int exits = 0;
        int entries = 0;
        Set<List<Integer>> doors = new HashSet<>();
        for (int channel : boundary) {
            int carrier = setting.capacity().carrierOf(channel);
            int left = groupOf.applyAsInt(network.from(channel));
            int entered = groupOf.applyAsInt(network.to(channel));
            if (left >= 0) {
                exits++;
                doors.add(List.of(left, carrier));
            }
            if (entered >= 0) {
                entries++;
                doors.add(List.of(entered, carrier));
            }
        }
        boolean shareable = setting.model().switching() == Switching.TDM;
        return Math.min(Math.min(exits, entries), (doors.size() + (shareable ? 1 : 0)) / 2);
    }

    private static Set<Integer> groups(List<Integer> terminals, IntUnaryOperator groupOf) {
        return terminals.stream().map(groupOf::applyAsInt).collect(Collectors.toSet());
    }
}
