package dev.lockstep.search.tree;

import static dev.lockstep.search.kernel.Tuning.TUNING;

import dev.lockstep.schedule.Kind;
import dev.lockstep.schedule.Piece;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.schedule.Transfer.Op;
import dev.lockstep.search.kernel.Demands;
import dev.lockstep.search.kernel.PathFinder;
import dev.lockstep.search.kernel.Precedence;
import dev.lockstep.search.kernel.Quotient;
import dev.lockstep.search.kernel.Route;
import dev.lockstep.search.kernel.RouteTable;
import dev.lockstep.search.kernel.RoutingRule;
import dev.lockstep.search.kernel.SearchSpace;
import dev.lockstep.search.kernel.SearchState;
import dev.lockstep.search.kernel.Tuning;
import java.util.Arrays;
import java.util.BitSet;
import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * A collective as trees. A shared chunk spreads down a <em>forward</em> tree from its origin. A sum climbs a
 * <em>backward</em> tree, which is a forward one against the channels and on a clock that starts at the last step. A piece
 * of an allreduce has one of each, <em>twins</em> with the same root.
 *
 * <p>Forward trees are numbered first. The demand {@code tree * terminals + terminal} is the one transfer between a
 * terminal and its parent. A terminal that a tree need not reach may join it as a relay. In a combination every piece has the trees that any piece needs, of which one may be empty, and a private chunk is a tree with one receiver.
 */
public final class TreeDemands implements Demands {
    private final TreeProblem problem;
    private final int terminals;
    private final int chunks;

    /** The indices of its blocks among those of the problem, ascending. */
    private final int[] blocks;

    /** By tree: the terminals that it must reach. */
    private final BitSet[] ends;

    private final int forwardTrees;
    private final int trees;

    /** By piece, which is {@code block's index * chunks + chunk}. */
    private final int[] roots;

    TreeDemands(TreeProblem problem, int[] blocks, boolean forward, boolean backward, int[] roots) {
        this.problem = problem;
        this.blocks = blocks;
        this.roots = roots;
        terminals = problem.terminals();
        chunks = problem.collective().chunks();
        forwardTrees = forward ? roots.length : 0;
        trees = forwardTrees + (backward ? roots.length : 0);
        ends = new BitSet[trees];
        Arrays.setAll(ends, tree -> problem.ends(blocks[piece(tree) / chunks], isBackward(tree)));
    }

    public static TreeDemands in(SearchSpace space) {
        return (TreeDemands) space.demands();
    }

    public TreeProblem problem() {
        return problem;
    }

    /** The trees of one direction. */
    public int pieces() {
        return roots.length;
    }

    public int demand(int tree, int terminal) {
        return tree * terminals + terminal;
    }

    public int tree(int demand) {
        return demand / terminals;
    }

    public int terminal(int demand) {
        return demand % terminals;
    }

    public int piece(int tree) {
        return tree < roots.length ? tree : tree - roots.length;
    }

    public boolean isBackward(int tree) {
        return tree >= forwardTrees;
    }

    public boolean hasTwins() {
        return trees > roots.length;
    }

    public int twin(int tree) {
        return isBackward(tree) ? tree - forwardTrees : tree + forwardTrees;
    }

    public int root(int tree) {
        return roots[piece(tree)];
    }

    public boolean isRoot(int demand) {
        return root(tree(demand)) == terminal(demand);
    }

    /** The demand of the parent that a route joins its terminal to. */
    public int parent(Route route) {
        int tree = tree(route.demand());
        return demand(tree, isBackward(tree) ? route.receiver(problem.network()) : route.sender(problem.network()));
    }

    /** The same trees with another root for each piece. */
    public TreeDemands withRoots(IntUnaryOperator rootOfPiece) {
        int[] other = IntStream.range(0, roots.length).map(rootOfPiece).toArray();
        return new TreeDemands(problem, blocks, forwardTrees > 0, trees > forwardTrees, other);
    }

    /** The trees of one direction alone. */
    public TreeDemands half(boolean backward) {
        return new TreeDemands(problem, blocks, !backward, backward, roots);
    }

    /** The piece that a transfer carries, or {@link #NONE}. */
    public int findPiece(Transfer transfer) {
        return findPiece(transfer.pieces().get(0));
    }

    private int findPiece(Piece name) {
        int number = problem.number(name);
        int index = number == Pieces.NONE ? NONE : Arrays.binarySearch(blocks, number / chunks);
        return index < 0 ? NONE : index * chunks + number % chunks;
    }

    /** The block of a tree or of a piece. */
    public Block block(int tree) {
        return problem.block(blocks[piece(tree) / chunks]);
    }

    /** Whether a terminal sends a part of what a tree carries, which is backward, or needs the result. */
    public boolean mustReach(int tree, boolean backward, int terminal) {
        return problem.ends(blocks[piece(tree) / chunks], backward).get(terminal);
    }

    /** Whether a tree is a private chunk that must travel in one transfer. */
    public boolean isDirect(int tree) {
        return block(tree).payload() == Kind.Payload.PRIVATE
                && !problem.timing().relaysPrivateChunks();
    }

    /** Whether every tree must reach every terminal, so that there are no relays. */
    public boolean reachesAll() {
        return Arrays.stream(ends).allMatch(reached -> reached.cardinality() == terminals);
    }

    /** By piece: the first step in which the root has the whole sum; 0 without backward trees. */
    public int[] summedAt(RouteTable routes) {
        int[] summed = new int[roots.length];
        Route route = new Route();
        for (int demand = forwardTrees * terminals; demand < count(); demand++) {
            if (routes.read(demand, route)) {
                int piece = piece(tree(demand));
                summed[piece] = Math.max(
                        summed[piece],
                        problem.timing().end(route) + problem.timing().turnaround());
            }
        }
        return summed;
    }

    @Override
    public int count() {
        return trees * terminals;
    }

    @Override
    public boolean isRequired(int demand) {
        int tree = tree(demand);
        int terminal = demand - tree * terminals;
        return ends[tree].get(terminal) && root(tree) != terminal;
    }

    @Override
    public boolean mayBeRouted(int demand) {
        return !isRoot(demand) && !ends[tree(demand)].isEmpty();
    }

    @Override
    public boolean isServedBy(int demand, int sender, int receiver) {
        return mayBeRouted(demand) && terminal(demand) == (isBackward(tree(demand)) ? sender : receiver);
    }

    /** In an allreduce the copies, and whatever the root sends, belong to the forward tree. */
    @Override
    public int find(Transfer transfer) {
        int piece = findPiece(transfer);
        if (piece == NONE) {
            return NONE;
        }
        Block block = block(piece);
        boolean forward = block.senders().isEmpty()
                || (!block.receivers().isEmpty() && (transfer.op() == Op.COPY || transfer.sender() == roots[piece]));
        return forward ? demand(piece, transfer.receiver()) : demand(forwardTrees + piece, transfer.sender());
    }

    /** Those nearest to their root go first. */
    @Override
    public int priority(int demand, RoutingRule rule) {
        int tree = tree(demand);
        return -problem.up(isBackward(tree)).distance(terminal(demand), root(tree));
    }

    /** The path finder gives up on a route before its cost overflows, so prices need not allow for the longest. */
    @Override
    public int maxHops(RoutingRule rule) {
        return TUNING.trees().pricedHops();
    }

    /** The steps of the leaves are worth the least: the last of a forward tree, and the first of a backward one. An allreduce may have more room where its halves meet, so at times its emptiest steps are. */
    @Override
    public double[] stepValues(int[] loads, SplittableRandom random) {
        if (hasTwins()
                && loads.length > 2
                && random.nextDouble() < TUNING.trees().seamRate()) {
            return Arrays.stream(loads)
                    .mapToDouble(load -> load + random.nextDouble())
                    .toArray();
        }
        return IntStream.range(0, loads.length)
                .mapToDouble(step -> random.nextDouble()
                        + Math.min(
                                forwardTrees > 0 ? loads.length - 1 - step : loads.length,
                                trees > forwardTrees ? step : loads.length))
                .toArray();
    }

    @Override
    public Tuning.Ejection ejectionTuning() {
        return TUNING.trees().ejection();
    }

    @Override
    public Precedence precedence(int steps) {
        return new Forest(this, steps);
    }

    @Override
    public PathFinder pathFinder(SearchState state, SplittableRandom random) {
        return new DijkstraPathFinder(state, random);
    }

    /** A forward transfer of an allreduce is a copy, unless the root swaps its partial sum in it. */
    @Override
    public TransferFactory transferFactory(RouteTable routes) {
        int[] summed = summedAt(routes);
        return (demand, start, path, lanes) -> {
            int tree = tree(demand);
            Piece name = block(tree)
                    .name(
                            tree % chunks,
                            path[0],
                            path[path.length - 1],
                            !isBackward(tree) && (path[0] != root(tree) || start >= summed[tree]));
            return new Transfer(path, name.origin(), name.target(), name.chunk(), name.op(), null, lanes);
        };
    }

    /** A hash of how many blocks a node sends to, receives and owns. */
    @Override
    public int[] colours() {
        int[] colours = new int[problem.network().nodes()];
        for (int index : blocks) {
            Block block = problem.block(index);
            block.senders().forEach(sender -> colours[sender] += 0x9E3779B1);
            block.receivers().forEach(receiver -> colours[receiver] += 0x85EBCA6B);
            colours[block.owner()]++;
        }
        return colours;
    }

    @Override
    public int image(int demand, int[] permutation) {
        int tree = tree(demand);
        int image = imageOfPiece(piece(tree), permutation);
        int imageTree = tree - piece(tree) + image;
        int terminal = terminal(demand);
        return image == NONE || ends[imageTree].get(permutation[terminal]) != ends[tree].get(terminal)
                ? NONE
                : demand(imageTree, permutation[terminal]);
    }

    private int imageOfPiece(int piece, int[] permutation) {
        Piece name = name(piece);
        return findPiece(new Piece(permutation[name.origin()], permutation[name.target()], name.chunk(), name.op()));
    }

    private Piece name(int piece) {
        return block(piece).name(piece % chunks, 0, 0, false);
    }

    @Override
    public boolean hasChunkFixedAt(int node) {
        return Arrays.stream(blocks).anyMatch(index -> problem.block(index).owner() == node);
    }

    @Override
    public boolean areIndependent() {
        return false;
    }

    /** The representatives are all the demands of some blocks' trees. */
    @Override
    public Demands folded(int[] representatives) {
        int[] pieces = Arrays.stream(representatives)
                .filter(demand -> terminal(demand) == 0 && tree(demand) < roots.length)
                .map(this::tree)
                .toArray();
        int[] kept = Arrays.stream(pieces)
                .map(piece -> blocks[piece / chunks])
                .distinct()
                .toArray();
        int[] keptRoots = Arrays.stream(pieces).map(piece -> roots[piece]).toArray();
        return new TreeDemands(problem, kept, forwardTrees > 0, trees > forwardTrees, keptRoots);
    }

    /** The image of a tree has the image of its root. */
    @Override
    public Demands unfolded(Quotient quotient) {
        TreeDemands whole = (TreeDemands) quotient.instance().demands();
        int[] images = new int[whole.pieces()];
        for (int piece = 0; piece < roots.length; piece++) {
            int original = whole.findPiece(name(piece));
            for (int[] permutation : quotient.group().elements()) {
                images[whole.imageOfPiece(original, permutation)] = permutation[roots[piece]];
            }
        }
        return whole.withRoots(piece -> images[piece]);
    }
}
