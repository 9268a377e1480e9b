package dev.lockstep.search.tree;

import dev.lockstep.input.InputException;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Piece;
import dev.lockstep.schedule.Problem;
import dev.lockstep.search.kernel.Instance;
import dev.lockstep.search.kernel.Resources;
import dev.lockstep.search.kernel.Timing;
import java.util.Arrays;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/** The parts of a problem of shared chunks, sums or a combination that all its {@link TreeDemands} have in common. */
public final class TreeProblem {
    private static final int MAX_DEMANDS = 9_000_000;

    private final Problem problem;
    private final Timing timing;
    private final Pieces pieces;
    private final ToIntFunction<Piece> numbering;
    private final Direction along;
    private final Direction against;

    /** By twice the block, plus 1 for its sums: the terminals that its trees must reach. */
    private final BitSet[] ends;

    private TreeProblem(Problem problem, Timing timing, Resources resources) {
        this.problem = problem;
        this.timing = timing;
        pieces = Pieces.of(problem);
        numbering = pieces.numbering();
        along = new Direction(problem.network(), resources, true);
        against = new Direction(problem.network(), resources, false);
        IdentityHashMap<List<Integer>, BitSet> known = new IdentityHashMap<>();
        ends = new BitSet[2 * pieces.blocks().size()];
        Arrays.setAll(
                ends,
                i -> known.computeIfAbsent(
                        pieces.blocks().get(i / 2).ends(i % 2 == 1),
                        listed -> listed.stream().collect(BitSet::new, BitSet::set, BitSet::or)));
    }

    /** The problem must be solvable. One with too many chunks to follow, or an allreduce without a hub, is refused. */
    public static Instance instance(Instance.Setting setting) {
        return Instance.of(
                setting, new TreeProblem(setting.problem(), setting.timing(), setting.resources()).demands());
    }

    /** Whether the chunks of a problem are few enough to be followed at every terminal. */
    public static boolean fits(Problem problem) {
        Pieces pieces = Pieces.of(problem);
        return trees(pieces) * problem.network().terminals() <= MAX_DEMANDS;
    }

    private static long trees(Pieces pieces) {
        return (long) pieces.count() * ((goes(pieces, false) ? 1 : 0) + (goes(pieces, true) ? 1 : 0));
    }

    private static boolean goes(Pieces pieces, boolean backward) {
        return pieces.blocks().stream().anyMatch(block -> !block.ends(backward).isEmpty());
    }

    private TreeDemands demands() {
        if (trees(pieces) * terminals() > MAX_DEMANDS) {
            throw new InputException(String.format(
                    Locale.ROOT,
                    "%s on %s has %,d chunks to follow at each of %,d terminals and the limit is %,d in all: use fewer"
                            + " senders, receivers or chunks",
                    problem.collective(),
                    problem.network(),
                    trees(pieces),
                    terminals(),
                    MAX_DEMANDS));
        }
        int[] roots = IntStream.range(0, pieces.count())
                .map(piece -> pieces.block(piece)
                        .hubs()
                        .root(piece, pieces.block(piece).owner()))
                .toArray();
        return new TreeDemands(
                this,
                IntStream.range(0, pieces.blocks().size()).toArray(),
                goes(pieces, false),
                goes(pieces, true),
                roots);
    }

    public Network network() {
        return problem.network();
    }

    public Collective collective() {
        return problem.collective();
    }

    public Timing timing() {
        return timing;
    }

    public int terminals() {
        return problem.network().terminals();
    }

    Block block(int index) {
        return pieces.blocks().get(index);
    }

    /** The terminals that the trees of one direction must reach for a block. The set is read only. */
    BitSet ends(int block, boolean backward) {
        return ends[2 * block + (backward ? 1 : 0)];
    }

    /** The number of a piece among all, or {@link Pieces#NONE}. */
    int number(Piece piece) {
        return numbering.applyAsInt(piece);
    }

    /** The direction from a child to its parent. */
    public Direction up(boolean backward) {
        return backward ? along : against;
    }

    public Direction down(boolean backward) {
        return backward ? against : along;
    }
}
