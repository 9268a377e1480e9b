package dev.lockstep.search.tree;

import dev.lockstep.input.InputException;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Kind;
import dev.lockstep.schedule.Kind.Payload;
import dev.lockstep.schedule.Problem;
import dev.lockstep.search.kernel.Instance;
import dev.lockstep.search.kernel.Resources;
import dev.lockstep.search.kernel.Timing;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** The parts of a problem of shared chunks or sums that all its {@link TreeDemands} have in common. */
public final class TreeProblem {
    private static final int MAX_DEMANDS = 9_000_000;

    private final Problem problem;
    private final Timing timing;
    private final boolean[] sends;
    private final boolean[] receives;
    private final Direction along;
    private final Direction against;
    private final Hubs hubs;

    private TreeProblem(Problem problem, Timing timing, Resources resources) {
        this.problem = problem;
        this.timing = timing;
        sends = members(problem.collective().senders());
        receives = members(problem.collective().receivers());
        along = new Direction(problem.network(), resources, true);
        against = new Direction(problem.network(), resources, false);
        hubs = new Hubs(problem.network(), problem.collective());
    }

    /** The problem must be solvable. One with too many chunks to follow, or an allreduce without a hub, is refused. */
    public static Instance instance(Instance.Setting setting) {
        return Instance.of(
                setting, new TreeProblem(setting.problem(), setting.timing(), setting.resources()).demands());
    }

    private TreeDemands demands() {
        Collective collective = problem.collective();
        boolean sums = collective.payload() == Payload.SUM;
        boolean forward = !sums || collective.kind() == Kind.ALLREDUCE;
        List<Integer> owners = sums ? collective.blocks() : collective.senders();
        int pieces = owners.size() * collective.chunks();
        int trees = forward && sums ? 2 * pieces : pieces;
        if ((long) trees * terminals() > MAX_DEMANDS) {
            throw new InputException(String.format(
                    Locale.ROOT,
                    "%s on %s has %,d chunks to follow at each of %,d terminals and the limit is %,d in all: use fewer"
                            + " senders, receivers or chunks",
                    collective,
                    problem.network(),
                    trees,
                    terminals(),
                    MAX_DEMANDS));
        }
        int[] roots = IntStream.range(0, pieces)
                .map(piece -> hubs.root(piece, owners.get(piece / collective.chunks())))
                .toArray();
        return new TreeDemands(this, owners, forward, sums, roots);
    }

    private boolean[] members(List<Integer> listed) {
        boolean[] members = new boolean[terminals()];
        listed.forEach(terminal -> members[terminal] = true);
        return members;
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

    /** The terminals at which an allreduce can add up a piece. */
    public List<Integer> hubs() {
        return hubs.all();
    }

    public boolean isHub(int terminal) {
        return hubs.contains(terminal);
    }

    /** Whether every tree of a direction must reach a terminal: the receivers forward, and the senders backward. */
    public boolean mustReach(boolean backward, int terminal) {
        return backward ? sends[terminal] : receives[terminal];
    }

    /** The direction from a child to its parent. */
    public Direction up(boolean backward) {
        return backward ? along : against;
    }

    public Direction down(boolean backward) {
        return backward ? against : along;
    }
}
