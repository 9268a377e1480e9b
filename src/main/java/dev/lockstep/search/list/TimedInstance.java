package dev.lockstep.search.list;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Problem;
import dev.lockstep.search.kernel.ExactTiming;
import dev.lockstep.search.kernel.Resources;
import dev.lockstep.search.kernel.RoutingRule;
import dev.lockstep.search.tree.Direction;
import dev.lockstep.search.tree.Pieces;

/** What list scheduling knows of a timed problem with a fixed number of chunks. Immutable. */
public final class TimedInstance {
    private final Problem problem;
    private final ExactTiming timing;
    private final RoutingRule rule;
    private final Direction along;
    private final Direction against;
    private final Pieces pieces;

    private TimedInstance(Problem problem, ExactTiming timing, RoutingRule rule, Direction along, Direction against) {
        this.problem = problem;
        this.timing = timing;
        this.rule = rule;
        this.along = along;
        this.against = against;
        pieces = Pieces.of(problem);
    }

    /** The problem must be solvable. */
    public static TimedInstance of(Problem asked) {
        Problem problem = asked.withCollective(
                asked.collective().withChunks(asked.collective().chunks()));
        ExactTiming timing = ExactTiming.of(problem);
        Network network = timing.network();
        Resources resources = new Resources(network, Model.DEFAULT);
        return new TimedInstance(
                problem,
                timing,
                RoutingRule.of(new Problem(network, problem.collective(), problem.model())),
                new Direction(network, resources, true),
                new Direction(network, resources, false));
    }

    public TimedInstance withChunks(int chunks) {
        return chunks == pieces.chunks()
                ? this
                : new TimedInstance(
                        problem.withCollective(problem.collective().withChunks(chunks)), timing, rule, along, against);
    }

    public Problem problem() {
        return problem;
    }

    ExactTiming timing() {
        return timing;
    }

    /** The network whose channels the paths name. */
    Network network() {
        return timing.network();
    }

    RoutingRule rule() {
        return rule;
    }

    Pieces pieces() {
        return pieces;
    }

    /** The direction from a parent to its child in a tree of sums, which is backward, or of copies. */
    Direction down(boolean backward) {
        return backward ? against : along;
    }

    /** Whether a recipe's paths pass terminals. */
    boolean bypasses(Recipe recipe) {
        return rule.passesTerminals() && recipe.isOn(Gene.BYPASS);
    }

    /** Whether a private piece may stop at terminals on its way. */
    boolean relaysPrivatePieces() {
        return problem.collective().isSized() || !rule.passesTerminals();
    }

    /** Whether the routing rule allows a transfer over these channels. */
    boolean allows(int[] channels) {
        int sender = network().from(channels[0]);
        for (int hop = 0; hop < channels.length; hop++) {
            if (!rule.mayFollow(channels[hop], hop, sender)
                    || (hop > 0 && !rule.passes(network().from(channels[hop])))) {
                return false;
            }
        }
        return true;
    }
}
