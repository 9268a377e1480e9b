package dev.lockstep.workflow.compare.rival;

import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Kind;
import dev.lockstep.schedule.Kind.Payload;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Transfer.Op;
import dev.lockstep.workflow.compare.rival.MessagePlan.Pacing;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Says which messages each kind of algorithm sends. A rank is an index into the terminals that take part. */
final class Planner {
    private final Problem problem;
    private final Collective collective;
    private final List<Integer> members;
    private final CheapestPaths paths;
    private final DataUnits blocks;
    private final Communicators communicators;

    Planner(Problem problem, List<Integer> members, CheapestPaths paths) {
        this.problem = problem;
        this.members = members;
        this.paths = paths;
        collective = problem.collective();
        blocks = DataUnits.eachBlock(collective);
        communicators = new Communicators(collective);
    }

    /** Each chunk goes down the tree of its origin, and each sum up the tree of its owner and, if all need it, down. */
    Variant trees(List<? extends TreePattern> stripes) {
        return trees(stripes, blocks, Pacing.NONE);
    }

    /** The same, where a terminal serves one child after another. */
    Variant blockingTrees(TreePattern trees) {
        return trees(List.of(trees), blocks, Pacing.BLOCKING);
    }

    /** An allreduce on trees with roots of their own. */
    Variant wholeVectorTrees(List<TreePattern> stripes) {
        return trees(stripes, DataUnits.wholeVector(collective), Pacing.NONE);
    }

    /**
     * An allreduce in which the ranks that differ in bit k exchange their whole vectors in round k. Beyond a power of
     * two, the first even ranks hand their vectors to the next rank, and get the result back from it.
     */
    Variant recursiveDoubling() {
        int spare = members.size() - Integer.highestOneBit(members.size());
        List<Integer> active = IntStream.range(0, members.size())
                .filter(rank -> rank >= 2 * spare || rank % 2 == 1)
                .mapToObj(members::get)
                .toList();
        return oneStripe(DataUnits.wholeVector(collective), Pacing.RENDEZVOUS, plan -> {
            BitSet holders = setOf(collective.senders());
            sendSums(
                    plan,
                    holders,
                    IntStream.range(0, spare).mapToObj(i -> new Edge(0, members.get(2 * i), active.get(i))));
            for (int distance = 1; distance < active.size(); distance *= 2) {
                int bit = distance;
                sendSums(
                        plan,
                        holders,
                        IntStream.range(0, active.size())
                                .mapToObj(rank -> new Edge(bit, active.get(rank), active.get(rank ^ bit))));
            }
            for (int i = 0; i < spare; i++) {
                plan.send(new Edge(active.size(), active.get(i), members.get(2 * i)), 0, Op.COPY);
            }
        });
    }

    /** An allreduce in which each sender sends its whole vector to each receiver. */
    Variant oneShot() {
        return oneStripe(
                DataUnits.wholeVector(collective),
                Pacing.NONE,
                plan -> collective.forEachPair(
                        (sender, receiver, pieces) -> plan.send(new Edge(0, sender, receiver), 0, Op.SUM)));
    }

    /** All private chunks are sent to their targets at once. */
    Variant direct() {
        return journeys(Pacing.NONE, (origin, target) -> List.of(new Edge(0, origin, target)));
    }

    /** In round k a rank sends to its own rank xor k, or else plus k, and waits for its send and its receive. */
    Variant pairwise(boolean xor) {
        return journeys(
                Pacing.BLOCKING,
                (origin, target) -> List.of(new Edge(
                        xor ? rank(origin) ^ rank(target) : communicators.offset(origin, target), origin, target)));
    }

    /** In each round, the chunks whose distance to their target has one bit set move on by that bit's value. */
    Variant bruck(boolean lowestBitFirst) {
        return journeys(Pacing.NONE, (origin, target) -> {
            List<Edge> edges = new ArrayList<>();
            int holder = origin;
            while (holder != target) {
                int left = communicators.offset(holder, target);
                int bit = lowestBitFirst ? Integer.lowestOneBit(left) : Integer.highestOneBit(left);
                int next = members.get((rank(holder) + bit) % members.size());
                edges.add(new Edge(lowestBitFirst ? bit : -bit, holder, next));
                holder = next;
            }
            return edges;
        });
    }

    /** A chunk crosses between machines from peer to peer, packed with others. It changes place before that, or after. */
    Variant viaPeers(MachineGroups groups, boolean localFirst) {
        return effort -> {
            Map<Integer, List<Integer>> peers =
                    members.stream().collect(Collectors.toMap(member -> member, groups::peers));
            Map<Integer, Integer> machines =
                    members.stream().collect(Collectors.toMap(member -> member, groups::machineOf));
            return journeys(Pacing.NONE, (origin, target) -> {
                        int relay = Objects.requireNonNull(peers.get(localFirst ? target : origin))
                                .get(Objects.requireNonNull(machines.get(localFirst ? origin : target)));
                        return Stream.of(new Edge(0, origin, relay), new Edge(1, relay, target))
                                .filter(edge -> edge.sender() != edge.receiver())
                                .toList();
                    })
                    .plan(effort);
        };
    }

    private Variant journeys(Pacing pacing, BiFunction<Integer, Integer, List<Edge>> journey) {
        return oneStripe(blocks, pacing, plan -> {
            for (int unit = 0; unit < blocks.count() && plan.isViable(); unit++) {
                for (Edge edge : journey.apply(blocks.origin(unit), blocks.target(unit))) {
                    plan.send(edge, unit, Op.SUM);
                }
            }
        });
    }

    private Variant oneStripe(DataUnits units, Pacing pacing, Consumer<MessagePlan> sends) {
        return effort -> {
            MessagePlan plan = new MessagePlan(problem, units, pacing, paths, effort);
            plan.beginStripe();
            sends.accept(plan);
            return plan;
        };
    }

    private Variant trees(List<? extends TreePattern> stripes, DataUnits units, Pacing pacing) {
        return effort -> {
            MessagePlan plan = new MessagePlan(problem, units, pacing, paths, effort);
            for (TreePattern trees : stripes) {
                plan.beginStripe();
                for (int unit = 0; unit < units.count() && plan.isViable(); unit++) {
                    if (collective.payload() == Payload.SHARED) {
                        spread(plan, trees.spread(units.origin(unit)), unit, Op.SUM);
                        continue;
                    }
                    collect(plan, trees.collect(units.target(unit)), unit);
                    if (collective.kind() == Kind.ALLREDUCE) {
                        spread(plan, trees.spread(units.target(unit)), unit, Op.COPY);
                    }
                }
            }
            return plan;
        };
    }

    /** Without the branches that lead to no receiver. */
    private void spread(MessagePlan plan, List<Edge> tree, int unit, Op op) {
        BitSet needs = setOf(collective.receivers());
        for (int i = tree.size() - 1; i >= 0; i--) {
            if (needs.get(tree.get(i).receiver())) {
                needs.set(tree.get(i).sender());
                plan.send(tree.get(i), unit, op);
            }
        }
    }

    /** Without the branches that have no sender. */
    private void collect(MessagePlan plan, List<Edge> tree, int unit) {
        BitSet holders = setOf(collective.senders());
        for (Edge edge : tree) {
            if (holders.get(edge.sender())) {
                holders.set(edge.receiver());
                plan.send(edge, unit, Op.SUM);
            }
        }
    }

    /** One round of whole vectors, from the terminals that hold anything when it begins. */
    private static void sendSums(MessagePlan plan, BitSet holders, Stream<Edge> round) {
        for (Edge edge : round.filter(edge -> holders.get(edge.sender())).toList()) {
            holders.set(edge.receiver());
            plan.send(edge, 0, Op.SUM);
        }
    }

    private int rank(int terminal) {
        return Collections.binarySearch(members, terminal);
    }

    private static BitSet setOf(List<Integer> terminals) {
        BitSet set = new BitSet();
        terminals.forEach(set::set);
        return set;
    }
}
