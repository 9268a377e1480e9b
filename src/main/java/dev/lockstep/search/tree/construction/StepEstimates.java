package dev.lockstep.search.tree.construction;

import dev.lockstep.search.tree.Direction;
import dev.lockstep.search.tree.TreeDemands;
import dev.lockstep.search.tree.TreeProblem;
import java.util.stream.IntStream;

/** Quick counts of the steps that trees of one direction need. They tell a construction when to stop, and prove nothing. */
final class StepEstimates {
    private StepEstimates() {}

    static int minSteps(TreeDemands trees) {
        return Math.max(intakeSteps(trees), growthSteps(trees));
    }

    /** By terminal: how many trees have their root there. */
    static int[] treesRootedAt(TreeDemands trees) {
        int[] rooted = new int[trees.problem().terminals()];
        for (int tree = 0; tree < trees.pieces(); tree++) {
            rooted[trees.root(tree)]++;
        }
        return rooted;
    }

    /** The steps that the busiest terminal needs to take in its chunks. */
    static int intakeSteps(TreeDemands trees) {
        TreeProblem problem = trees.problem();
        boolean backward = trees.isBackward(0);
        int[] wants = new int[problem.terminals()];
        for (int demand = 0; demand < trees.count(); demand++) {
            wants[trees.terminal(demand)] += trees.isRequired(demand) ? 1 : 0;
        }
        int steps = 0;
        for (int terminal = 0; terminal < wants.length; terminal++) {
            int wanted = wants[terminal];
            if (wanted > 0) {
                steps = Math.max(
                        steps,
                        (wanted - 1) / problem.up(backward).capacity(terminal)
                                + problem.timing().latency(1));
            }
        }
        return steps;
    }

    /** The steps that the first chunk needs if everyone who has it sends on all channels. */
    private static int growthSteps(TreeDemands trees) {
        TreeProblem problem = trees.problem();
        Direction down = problem.down(trees.isBackward(0));
        int widest = IntStream.range(0, problem.terminals())
                .map(down::capacity)
                .max()
                .orElseThrow();
        long needed = IntStream.range(0, problem.terminals())
                .filter(trees::isRequired)
                .count();
        int steps = 0;
        for (long informed = 0; informed < needed; steps++) {
            informed += informed * widest + down.capacity(trees.root(0));
        }
        return steps;
    }
}
