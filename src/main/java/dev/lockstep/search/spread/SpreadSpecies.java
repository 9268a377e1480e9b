package dev.lockstep.search.spread;

import dev.lockstep.network.Grid;
import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Model.Routing;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.search.genome.Draft;
import dev.lockstep.search.genome.Species;
import java.util.BitSet;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** The genetic operators on trees of transfers. Each loads drafts onto a {@link Board} of its own. */
final class SpreadSpecies implements Species {
    private static final int MAX_GRAFTS = 4;

    private final Trees trees;
    private final Genes usual;

    SpreadSpecies(Trees trees) {
        this.trees = trees;
        usual = new Genes(Paths.of(trees.problem.model()), trees.usualRoots());
    }

    @Override
    public Draft construct(SplittableRandom random) {
        return new Construction(trees, usual, random).best();
    }

    @Override
    public Draft adopt(Schedule earlier, SplittableRandom random) {
        SpreadDraft fresh = new Construction(trees, usual, random).best();
        return new Adoption(trees, usual.paths, earlier)
                .mend(fresh.steps(), random)
                .orElse(fresh);
    }

    /** A construction is left whole, since it may beat the best schedule without reaching the length asked for. */
    @Override
    public Draft sow(int steps, SplittableRandom random, Effort effort) {
        return new Construction(trees, usual, random).any(effort);
    }

    /** An allreduce has more to choose in its construction: its roots, and how far its halves overlap. */
    @Override
    public double newcomerShare() {
        return trees.twinned() ? 0.3 : 0.2;
    }

    @Override
    public long footprint(int steps) {
        return Board.footprint(trees, steps);
    }

    @Override
    public Draft improve(Draft draft, int steps, SplittableRandom random, Effort effort) {
        if (draft.complete() && draft.steps() <= steps) {
            return draft;
        }
        SpreadDraft parent = (SpreadDraft) draft;
        int length = Math.min(steps, parent.steps());
        Genes genes = length < parent.steps() ? withOtherPaths(parent, random).withAnyHops() : parent.genes();
        Board board = new Board(trees, genes, length);
        return Ejection.run(
                load(board, parent.timetable(), parent.steps(), random).settle(), random, effort);
    }

    /** Has the local search try all paths, the shortest, or only those that are as plain as one of the draft's own. */
    private Genes withOtherPaths(SpreadDraft draft, SplittableRandom random) {
        Genes genes = draft.genes();
        Timetable timetable = draft.timetable();
        if (genes.loyal() || timetable.size() == 0) {
            return genes;
        }
        if (random.nextInt(3) == 0) {
            return genes.trying(random.nextBoolean() ? genes.paths : genes.paths.withoutDetours());
        }
        int sample = random.nextInt(timetable.size());
        Paths paths = timetable.isDetour(sample) ? genes.paths : genes.paths.withoutDetours();
        boolean crowded = trees.count >= trees.terminals;
        return genes.trying(crowded && !timetable.passesTerminal(sample) ? paths.toNextTerminal() : paths);
    }

    /**
     * Fits a timetable of another length onto a board. What is cut off are leaves, at either end of an allreduce, unless
     * transfers are to keep their steps.
     */
    private Board load(Board board, Timetable timetable, int length, SplittableRandom random) {
        if (board.genes.loyal()) {
            return board.offer(timetable, 0, board.steps - length);
        }
        int change = trees.twinned() ? board.steps - length : 0;
        int forwardDelay = (change + Integer.signum(change) * random.nextInt(2)) / 2;
        return board.offer(timetable, forwardDelay, change - forwardDelay);
    }

    @Override
    public Draft mutate(Draft draft, SplittableRandom random) {
        SpreadDraft parent = (SpreadDraft) draft;
        Timetable timetable = parent.timetable();
        if (parent.genes().loyal() || timetable.size() == 0) {
            return parent;
        }
        if (trees.twinned() && random.nextInt(3) == 0) {
            return moveRoot(parent, random);
        }
        BitSet pruned = lineage(timetable, random.nextInt(timetable.size()));
        Genes genes = withOtherPaths(parent, random);
        genes = random.nextBoolean() ? genes : genes.withoutWeights();
        return redraft(genes, timetable.only(entry -> !pruned.get(timetable.demand(entry))), parent.steps());
    }

    /** Adds one piece of an allreduce up somewhere else. */
    private Draft moveRoot(SpreadDraft parent, SplittableRandom random) {
        int tree = random.nextInt(trees.count);
        int twin = trees.twin(tree);
        int[] hubs = trees.hubs();
        int[] roots = parent.genes().roots.clone();
        roots[tree] = hubs[random.nextInt(hubs.length)];
        roots[twin] = roots[tree];
        Timetable timetable = parent.timetable();
        Timetable others = timetable.only(entry -> timetable.tree(entry) != tree && timetable.tree(entry) != twin);
        return redraft(parent.genes().withRoots(roots), others, parent.steps());
    }

    private Draft redraft(Genes genes, Timetable timetable, int steps) {
        return new Board(trees, genes, steps).offer(timetable, 0, 0).settle().draft();
    }

    @Override
    public Draft cross(Draft draft, Draft mate, SplittableRandom random) {
        SpreadDraft stock = (SpreadDraft) draft;
        SpreadDraft donor = (SpreadDraft) mate;
        Timetable offered = donor.timetable();
        if (stock.genes().loyal() || offered.size() == 0) {
            return stock;
        }
        BitSet grafts = new BitSet();
        for (int i = random.nextInt(MAX_GRAFTS); i >= 0; i--) {
            int entry = random.nextInt(offered.size());
            if (stock.genes().roots[offered.tree(entry)] == donor.genes().roots[offered.tree(entry)]) {
                grafts.or(lineage(offered, entry));
            }
        }
        Board board = new Board(trees, stock.genes(), stock.steps());
        load(board, offered.only(entry -> grafts.get(offered.demand(entry))), donor.steps(), random);
        return board.offer(stock.timetable(), 0, 0).settle().draft();
    }

    /** The demands of the whole subtree, from the root's child down, that an entry belongs to. */
    private BitSet lineage(Timetable timetable, int member) {
        int tree = timetable.tree(member);
        int[] entries = IntStream.range(0, timetable.size())
                .filter(entry -> timetable.tree(entry) == tree)
                .toArray();
        int[] parents =
                IntStream.range(0, trees.terminals).map(terminal -> Forest.NONE).toArray();
        for (int entry : entries) {
            parents[timetable.child(entry)] = timetable.parent(entry) % trees.terminals;
        }
        int ancestor = eldest(parents, timetable.child(member));
        BitSet lineage = new BitSet();
        for (int entry : entries) {
            lineage.set(timetable.demand(entry), eldest(parents, timetable.child(entry)) == ancestor);
        }
        return lineage;
    }

    private static int eldest(int[] parents, int terminal) {
        int eldest = terminal;
        while (parents[parents[eldest]] != Forest.NONE) {
            eldest = parents[eldest];
        }
        return eldest;
    }

    @Override
    public Draft quicken(Draft draft, SplittableRandom random) {
        return Polish.shortenAStep((SpreadDraft) draft, random);
    }

    @Override
    public Draft tidy(Draft draft, SplittableRandom random, Effort effort) {
        return Trunks.cut(Polish.straighten((SpreadDraft) draft, random, effort));
    }

    /** Builds anew, since such paths may need more steps: in dimension order if that can help, else hop by hop. */
    @Override
    public Draft restrain(Draft draft, SplittableRandom random) {
        Genes genes = ((SpreadDraft) draft).genes();
        boolean ordered = genes.paths.routing() != Routing.DIMENSION_ORDER
                && genes.paths.pastTerminals()
                && trees.problem
                        .network()
                        .grid()
                        .filter(this::hasVcsForDimensionOrder)
                        .isPresent();
        Paths paths = ordered
                ? new Paths(Routing.DIMENSION_ORDER, true)
                : genes.paths.withoutDetours().toNextTerminal();
        return new Construction(trees, new Genes(paths, genes.roots), random).best();
    }

    private boolean hasVcsForDimensionOrder(Grid grid) {
        return trees.problem.model().vcs() > 1
                || IntStream.range(0, grid.dimensions()).noneMatch(grid::wraps);
    }
}
