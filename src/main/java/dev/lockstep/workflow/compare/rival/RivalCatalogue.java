package dev.lockstep.workflow.compare.rival;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Kind;
import dev.lockstep.schedule.Kind.Payload;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Model.Routing;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Problem;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The algorithms for each collective, and the variants of each that are worth timing. */
final class RivalCatalogue {
    /** Past this size a path's latency no longer changes which is the fastest. */
    private static final double MAX_ROUTED_BYTES = 1 << 24;

    private final Problem problem;
    private final Collective collective;

    /** The terminals that take part, ascending. */
    private final List<Integer> members;

    private final CheapestPaths paths;
    private final Effort effort;
    private final Planner planner;
    private final List<MachineGroups> groupings;
    private final Map<List<Integer>, List<Ring>> rings = new HashMap<>();

    /** Looking for rings takes up to a third of the effort. */
    RivalCatalogue(Problem problem, Effort effort) {
        this.problem = problem;
        this.effort = effort;
        collective = problem.collective();
        members = collective.members();
        DataUnits blocks = DataUnits.eachBlock(collective);
        paths = CheapestPaths.byTime(problem, blocks.count() == 0 ? 1 : Math.min(MAX_ROUTED_BYTES, blocks.bytes(0)));
        planner = new Planner(problem, members, paths);
        groupings = MachineGroups.of(problem.network(), members);
    }

    /** By name. */
    Map<String, List<Variant>> algorithms() {
        Map<String, List<Variant>> algorithms =
                collective.payload() == Payload.PRIVATE ? forPrivateChunks() : alongTrees();
        algorithms.values().removeIf(List::isEmpty);
        return algorithms;
    }

    private Map<String, List<Variant>> alongTrees() {
        Kind kind = collective.kind();
        Map<String, List<Variant>> algorithms = new LinkedHashMap<>();
        List<Ring> all = rings(members, 0, effort.left() / 5);
        algorithms.put(
                "ring",
                fewerOrAll(all.size())
                        .mapToObj(count -> planner.trees(all.subList(0, count)))
                        .toList());
        if (kind == Kind.ALLREDUCE) {
            algorithms.put("double binary tree", doubleBinaryTrees(all));
        }
        algorithms.put(
                "hierarchical", groupings.stream().flatMap(this::hierarchies).toList());

        List<TreePattern> doubling = Stream.of(BroadcastTree.BINOMIAL, BroadcastTree.DOUBLING)
                .map(tree -> TreePattern.of(tree, members))
                .toList();
        List<Variant> variants = new ArrayList<>();
        for (TreePattern trees : doubling) {
            variants.add(planner.trees(List.of(trees)));
            if (collective.root() >= 0) {
                variants.add(planner.blockingTrees(trees));
            }
        }
        algorithms.put(
                switch (kind) {
                    case ALLGATHER -> "recursive doubling";
                    case REDUCE_SCATTER -> "recursive halving";
                    case ALLREDUCE -> "recursive halving and doubling";
                    default -> "binomial tree";
                },
                variants);

        Variant direct = planner.trees(List.of(TreePattern.of(BroadcastTree.STAR, members)));
        if (kind == Kind.ALLREDUCE) {
            algorithms.put("recursive doubling", List.of(planner.recursiveDoubling()));
        }
        algorithms.put(
                "direct",
                kind == Kind.ALLREDUCE && needsNoRelays() ? List.of(direct, planner.oneShot()) : List.of(direct));
        return algorithms;
    }

    /** A relay of whole vectors would have to keep every sender's value apart, which no terminal of the model does. */
    private boolean needsNoRelays() {
        Network network = problem.network().merged();
        int[] uses = new int[network.channels()];
        return problem.model().switching() == Switching.WORMHOLE
                || collective.senders().stream()
                        .allMatch(sender -> collective.receivers().stream()
                                .allMatch(receiver -> paths.path(sender, receiver, uses, effort).stream()
                                                .filter(network::isTerminal)
                                                .count()
                                        <= 2));
    }

    private Map<String, List<Variant>> forPrivateChunks() {
        Map<String, List<Variant>> algorithms = new LinkedHashMap<>();
        algorithms.put("direct", List.of(planner.direct()));
        if (collective.kind() != Kind.SHIFT) {
            boolean pairsUp = collective.kind() == Kind.ALLTOALL && Integer.bitCount(members.size()) == 1;
            algorithms.put(
                    collective.root() >= 0 ? "one by one" : "pairwise",
                    pairsUp
                            ? List.of(planner.pairwise(true), planner.pairwise(false))
                            : List.of(planner.pairwise(false)));
        }
        // These take private chunks on detours, by way of other terminals.
        Model model = problem.model();
        if (!collective.kind().listsPairs()
                && model.switching() == Switching.STORE_AND_FORWARD
                && model.routing() == Routing.ANY) {
            algorithms.put(
                    collective.root() >= 0 ? "binomial tree" : "Bruck",
                    List.of(planner.bruck(true), planner.bruck(false)));
            algorithms.put(
                    "hierarchical",
                    groupings.stream()
                            .flatMap(groups ->
                                    Stream.of(planner.viaPeers(groups, true), planner.viaPeers(groups, false)))
                            .toList());
        }
        return algorithms;
    }

    /** Over the machines, over the terminals as if each were a machine, and within the network as one machine. */
    private List<Variant> doubleBinaryTrees(List<Ring> all) {
        List<Variant> variants = new ArrayList<>();
        for (MachineGroups groups : groupings) {
            List<List<Integer>> gateways = IntStream.range(0, groups.machines().size())
                    .mapToObj(machine -> gateways(groups, machine))
                    .toList();
            variants.addAll(doubleBinaryTrees(ringsWithin(groups), gateways));
        }
        if (groupings.isEmpty()) {
            variants.addAll(doubleBinaryTrees(List.of(all), List.of(members.subList(0, 1))));
        }
        for (List<Integer> order :
                new LinkedHashSet<>(List.of(members, all.get(0).terminals()))) {
            variants.add(planner.wholeVectorTrees(DoubleBinaryTree.over(List.of(), order)));
        }
        return variants;
    }

    /** Each pair of trees has the next gateway of a machine as its head, and the next of its rings as its chain. */
    private List<Variant> doubleBinaryTrees(List<List<Ring>> within, List<List<Integer>> gateways) {
        List<Variant> variants = new ArrayList<>();
        int most = Math.max(within.get(0).size(), gateways.get(0).size());
        fewerOrAll(most).forEach(count -> {
            List<TreePattern> trees = new ArrayList<>();
            for (int pair = 0; pair < count; pair++) {
                List<Integer> heads = inTurn(gateways, pair);
                List<Ring> chains = inTurn(within, pair);
                trees.addAll(DoubleBinaryTree.over(
                        IntStream.range(0, heads.size())
                                .mapToObj(machine -> chains.get(machine).spread(heads.get(machine)))
                                .toList(),
                        heads));
            }
            variants.add(planner.wholeVectorTrees(trees));
        });
        return variants;
    }

    /** The terminals of a machine that are nearest to the next machine. */
    private List<Integer> gateways(MachineGroups groups, int machine) {
        List<Integer> next =
                groups.machines().get((machine + 1) % groups.machines().size());
        TreeMap<Long, List<Integer>> byCost = groups.machines().get(machine).stream()
                .collect(Collectors.groupingBy(
                        terminal -> next.stream()
                                .mapToLong(other -> paths.cost(terminal, other, effort))
                                .min()
                                .orElseThrow(),
                        TreeMap::new,
                        Collectors.toList()));
        return byCost.firstEntry().getValue();
    }

    private Stream<Variant> hierarchies(MachineGroups groups) {
        List<List<Ring>> within = ringsWithin(groups);
        List<TreePattern> ringStripes = IntStream.range(0, within.get(0).size())
                .<TreePattern>mapToObj(
                        stripe -> new HierarchicalTrees(groups, List.copyOf(inTurn(within, stripe)), Ring::inOrder))
                .toList();
        Stream<List<TreePattern>> others = Stream.of(BroadcastTree.BINOMIAL, BroadcastTree.STAR)
                .flatMap(inner -> Stream.of(BroadcastTree.BINOMIAL, BroadcastTree.STAR)
                        .filter(outer ->
                                outer == BroadcastTree.STAR || groups.machines().size() > 2)
                        .map(outer -> List.of(new HierarchicalTrees(
                                groups,
                                groups.machines().stream()
                                        .map(machine -> TreePattern.of(inner, machine))
                                        .toList(),
                                peers -> TreePattern.of(outer, peers)))));
        return Stream.concat(others, Stream.of(ringStripes)).map(planner::trees);
    }

    private List<List<Ring>> ringsWithin(MachineGroups groups) {
        long share = effort.left() / 15 / groups.machines().size();
        return groups.machines().stream()
                .map(machine -> rings(machine, groups.between(), share))
                .toList();
    }

    private List<Ring> rings(List<Integer> terminals, long tooSlow, long work) {
        return rings.computeIfAbsent(terminals, unused -> {
            Effort share = effort.split(work);
            List<Ring> found = RingSearch.find(problem, terminals, tooSlow, share);
            effort.spend(-share.left());
            return found;
        });
    }

    /** Small messages are faster on fewer stripes. */
    private static IntStream fewerOrAll(int stripes) {
        return IntStream.of(1, Math.min(2, stripes), stripes).distinct();
    }

    /** One of each list, counted round it. */
    private static <T> List<T> inTurn(List<List<T>> lists, int turn) {
        return lists.stream().map(list -> list.get(turn % list.size())).toList();
    }
}
