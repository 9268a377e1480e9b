package dev.lockstep.search.tree.construction;

import static dev.lockstep.search.kernel.Tuning.TUNING;

import dev.lockstep.network.Distances;
import dev.lockstep.network.Grid;
import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.schedule.Transfer.Op;
import dev.lockstep.search.kernel.Construction;
import dev.lockstep.search.kernel.Demands;
import dev.lockstep.search.kernel.Heuristics;
import dev.lockstep.search.kernel.Instance;
import dev.lockstep.search.kernel.PartialSchedule;
import dev.lockstep.search.kernel.Route;
import dev.lockstep.search.kernel.RoutingRule;
import dev.lockstep.search.kernel.SearchSpace;
import dev.lockstep.search.kernel.Tuning;
import dev.lockstep.search.tree.RedundantCopyPruner;
import dev.lockstep.search.tree.TreeDemands;
import dev.lockstep.search.tree.TreeProblem;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The constructions and the variation of schedules of shared chunks and sums. */
public final class TreeHeuristics implements Heuristics {
    private static final Tuning.Constructions CONSTRUCTIONS = TUNING.constructions();

    private static final List<Construction> RANDOMISED = Stream.<Construction>concat(
                    IntStream.range(0, CONSTRUCTIONS.clusterings())
                            .mapToObj(i -> new ClusterConstruction(i % 2 == 0 ? PathChoice.ANY : PathChoice.SHORTEST)),
                    Stream.of(
                            new FloodConstruction(PathChoice.SHORTEST, 1),
                            new FloodConstruction(PathChoice.ANY, 1),
                            new FloodConstruction(PathChoice.ANY, CONSTRUCTIONS.wideChoice()),
                            new FloodConstruction(PathChoice.TO_NEXT_TERMINAL, 1)))
            .toList();

    /** For trees of one direction, the likeliest first. The first two have allowances of their own. */
    private static final List<Construction> IN_ORDER = Stream.concat(
                    Stream.of(
                            withOwnEffort(new RingConstruction(PathChoice.SHORTEST)),
                            withOwnEffort(new ClusterConstruction(PathChoice.SHORTEST)),
                            new FloodConstruction(PathChoice.TO_NEXT_TERMINAL, 1),
                            new RingConstruction(PathChoice.SHORTEST),
                            new RingConstruction(PathChoice.ANY)),
                    RANDOMISED.stream())
            .toList();

    private static final Construction BEST_OF_ONE_DIRECTION =
            (space, toBeat, random, effort) -> Optional.of(Construction.shortest(
                    IN_ORDER,
                    space,
                    StepEstimates.minSteps(TreeDemands.in(space)),
                    random,
                    effort.another(CONSTRUCTIONS.effort())));

    private final SearchSpace space;
    private final TreeDemands trees;

    /** The problem must be solvable, and not all its chunks private. */
    public TreeHeuristics(Instance.Setting setting) {
        space = SearchSpace.of(TreeProblem.instance(setting));
        trees = TreeDemands.in(space);
    }

    private static Construction withOwnEffort(Construction construction) {
        return (space, toBeat, random, effort) ->
                construction.build(space, toBeat, random, effort.another(CONSTRUCTIONS.firstEffort()));
    }

    @Override
    public SearchSpace space() {
        return space;
    }

    @Override
    public PartialSchedule construct(SearchSpace target, SplittableRandom random, BooleanSupplier stop) {
        List<Construction> constructions = new ArrayList<>(List.of(forWholeProblem(BEST_OF_ONE_DIRECTION)));
        if (trees.hasTwins()) {
            constructions.add(new TwoWayRingConstruction());
            constructions.add(new StarConstruction());
            int hubs = 1 + space.network().terminals() / CONSTRUCTIONS.terminalsPerHub();
            CONSTRUCTIONS.overlapWindows().forEach(window -> constructions.add(new OverlapConstruction(window, hubs)));
        }
        return Construction.shortest(constructions, target, 0, random, new Effort(CONSTRUCTIONS.effort(), stop));
    }

    /** An allreduce has as many overlaps as other constructions, since overlaps differ the most. None suits ticks. */
    @Override
    public List<Construction> randomisedConstructions() {
        if (space.timing().isInTicks()) {
            return List.of();
        }
        return Stream.concat(
                        RANDOMISED.stream().map(this::forWholeProblem),
                        Collections.nCopies(trees.hasTwins() ? RANDOMISED.size() : 0, OverlapConstruction.RANDOM)
                                .stream())
                .toList();
    }

    private Construction forWholeProblem(Construction ofOneDirection) {
        return trees.hasTwins() ? new SequenceConstruction(ofOneDirection) : ofOneDirection;
    }

    /** The whole subtree that a demand belongs to, from the root's child down. */
    @Override
    public BitSet block(PartialSchedule schedule, int demand) {
        TreeDemands own = TreeDemands.in(schedule.space());
        int first = demand - own.terminal(demand);
        int[] parents = new int[space.network().terminals()];
        Route route = new Route();
        Arrays.setAll(
                parents,
                child -> schedule.routes().read(first + child, route) ? own.parent(route) - first : Demands.NONE);
        int top = topAncestor(parents, demand - first);
        BitSet block = new BitSet();
        for (int child = 0; child < parents.length; child++) {
            block.set(first + child, parents[child] != Demands.NONE && topAncestor(parents, child) == top);
        }
        return block;
    }

    /** The last terminal with a parent on the way up from one that has a parent. */
    private static int topAncestor(int[] parents, int terminal) {
        int top = terminal;
        while (parents[parents[top]] != Demands.NONE) {
            top = parents[top];
        }
        return top;
    }

    /** All paths, the shortest, or those to the next terminal, which waste nothing where every channel is needed. */
    @Override
    public RoutingRule mutateRule(PartialSchedule schedule, SplittableRandom random) {
        RoutingRule widest = schedule.space().widestRule();
        if (isCrowded(schedule) && random.nextDouble() < TUNING.trees().nextTerminalRate()) {
            return PathChoice.TO_NEXT_TERMINAL.narrow(widest);
        }
        return random.nextBoolean() ? widest : widest.withSlack(0);
    }

    /** Each cut draws the paths anew. */
    @Override
    public RoutingRule adaptRule(PartialSchedule schedule, int baseSteps, SplittableRandom random, Effort effort) {
        return baseSteps < schedule.baseSteps()
                ? mutateRule(schedule, random)
                : schedule.space().rule();
    }

    /** Dimension order where that is free of deadlock, and otherwise transfers that end at the next terminal. */
    @Override
    public RoutingRule restrictRule(RoutingRule rule, SplittableRandom random) {
        return space.network()
                .grid()
                .filter(grid ->
                        rule.dimensionOrder() == null && rule.passesTerminals() && hasVcsForDimensionOrder(grid))
                .map(rule::inDimensionOrder)
                .orElseGet(() -> PathChoice.TO_NEXT_TERMINAL.narrow(rule));
    }

    private boolean hasVcsForDimensionOrder(Grid grid) {
        return space.instance().model().vcs() > 1
                || IntStream.range(0, grid.dimensions()).noneMatch(grid::wraps);
    }

    /** Adds one piece of an allreduce up somewhere else. */
    @Override
    public Optional<PartialSchedule> mutateDemands(PartialSchedule schedule, SplittableRandom random) {
        if (!trees.hasTwins()) {
            return Optional.empty();
        }
        TreeDemands own = TreeDemands.in(schedule.space());
        int moved = random.nextInt(own.pieces());
        List<Integer> hubs = own.block(moved).hubs().all();
        if (hubs.isEmpty()) {
            return Optional.empty();
        }
        TreeDemands rerooted =
                own.withRoots(piece -> piece == moved ? hubs.get(random.nextInt(hubs.size())) : own.root(piece));
        return Optional.of(schedule.in(schedule.space().withDemands(rerooted))
                .edited(route -> own.piece(own.tree(route.demand())) != moved));
    }

    /** An allreduce added each piece up where its last sum went. */
    @Override
    public SearchSpace spaceOf(Schedule earlier) {
        int[] roots = IntStream.range(0, trees.pieces()).map(trees::root).toArray();
        for (List<Transfer> step : earlier.steps()) {
            for (Transfer transfer : step) {
                int piece = trees.findPiece(transfer);
                if (piece != Demands.NONE
                        && transfer.op() == Op.SUM
                        && trees.block(piece).hubs().contains(transfer.receiver())) {
                    roots[piece] = transfer.receiver();
                }
            }
        }
        return space.withDemands(trees.withRoots(piece -> roots[piece]));
    }

    /** A sum cannot arrive after its copies have left, so an allreduce may need the new steps between its halves. */
    @Override
    public List<PartialSchedule> lengthen(PartialSchedule schedule, int steps) {
        PartialSchedule longer = schedule.lengthened(steps);
        if (!trees.hasTwins() || steps == schedule.steps()) {
            return List.of(longer);
        }
        return List.of(longer, longer.edited(route -> {
            route.shift(0, trees.isBackward(trees.tree(route.demand())) ? 0 : steps - schedule.steps());
            return true;
        }));
    }

    @Override
    public PartialSchedule prune(PartialSchedule complete) {
        return RedundantCopyPruner.prune(complete);
    }

    /** Moves the root of a piece of an allreduce to the next terminal on the way to one that the piece fails to reach. */
    @Override
    public PartialSchedule adaptDemands(PartialSchedule schedule, SplittableRandom random) {
        TreeDemands own = TreeDemands.in(schedule.space());
        boolean due = own.hasTwins()
                && !space.timing().isInTicks()
                && random.nextDouble() < TUNING.trees().rootShiftRate();
        int[] unplaced = IntStream.range(0, due ? own.count() : 0)
                .filter(demand -> own.isRequired(demand) && !schedule.routes().has(demand))
                .toArray();
        if (unplaced.length == 0) {
            return schedule;
        }
        int demand = unplaced[random.nextInt(unplaced.length)];
        int moved = own.piece(own.tree(demand));
        int root = own.root(moved);
        Distances distances = space.network().distances();
        List<Integer> hubs = new ArrayList<>(own.block(moved).hubs().all());
        hubs.removeIf(
                hub -> distances.between(hub, own.terminal(demand)) >= distances.between(root, own.terminal(demand)));
        if (hubs.isEmpty()) {
            return schedule;
        }
        Collections.rotate(hubs, random.nextInt(hubs.size()));
        int next = Collections.min(hubs, Comparator.comparingInt(hub -> distances.between(root, hub)));
        TreeDemands rerooted = own.withRoots(piece -> piece == moved ? next : own.root(piece));
        return schedule.in(schedule.space().withDemands(rerooted)).edited(route -> !rerooted.isRoot(route.demand()));
    }

    /** Whether transfers of one hop each would take a fair share of all cells. */
    private boolean isCrowded(PartialSchedule schedule) {
        return !space.timing().isInTicks()
                && !trees.problem().collective().isCombined()
                && trees.count()
                        >= TUNING.trees().crowdedShare() * space.network().channels() * schedule.steps();
    }
}
