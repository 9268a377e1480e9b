package dev.lockstep.search.tree.construction;

import dev.lockstep.graph.MinHeap;
import dev.lockstep.schedule.Effort;
import dev.lockstep.search.kernel.Construction;
import dev.lockstep.search.kernel.PartialSchedule;
import dev.lockstep.search.kernel.SearchSpace;
import dev.lockstep.search.tree.Direction;
import dev.lockstep.search.tree.TreeDemands;
import java.util.Optional;
import java.util.SplittableRandom;

/**
 * The construction for few chunks that cross any path in one step. It works from the last step to the first: the terminals
 * that must have a chunk by the end of a step are gathered into clusters, each served by one of its members, and only those
 * members remain for the step before. Paths so come out short where they are many and long where they are few.
 */
record ClusterConstruction(PathChoice paths) implements Construction {
    private static final int JOINED = Integer.MAX_VALUE;
    private static final int TIE_BITS = 12;

    @Override
    public Optional<PartialSchedule> build(SearchSpace space, int toBeat, SplittableRandom random, Effort effort) {
        boolean suits = space.widestRule().passesTerminals()
                && space.timing().crossesInOneStep()
                && TreeDemands.in(space).pieces() <= space.network().terminals() / 2;
        return suits ? new Clusters(new TreeBuilder(space, paths), random).run(effort) : Optional.empty();
    }

    private static final class Clusters {
        private final TreeBuilder builder;
        private final FreePathSearch search;
        private final SplittableRandom random;
        private final MinHeap farthest = new MinHeap(Integer.SIZE);
        private final int[] path;

        /** By chunk, then terminal: the first round in which it may join a cluster. */
        private final int[][] freeFrom;

        private int missing;
        private int round;

        Clusters(TreeBuilder builder, SplittableRandom random) {
            this.builder = builder;
            this.random = random;
            search = new FreePathSearch(builder, random);
            path = new int[builder.network.nodes()];
            freeFrom = new int[builder.chunks][builder.terminals];
            for (int demand = 0; demand < builder.trees.count(); demand++) {
                boolean required = builder.trees.isRequired(demand);
                freeFrom[builder.trees.tree(demand)][builder.trees.terminal(demand)] = required ? 0 : JOINED;
                missing += required ? 1 : 0;
            }
        }

        Optional<PartialSchedule> run(Effort effort) {
            for (; missing > 0; round++) {
                for (int chunk = 0; chunk < builder.chunks; chunk++) {
                    long before = search.looks();
                    cluster(chunk);
                    effort.spend(FreePathSearch.WORK_PER_CHANNEL * (search.looks() - before + builder.terminals));
                    if (effort.exhausted()) {
                        return Optional.empty();
                    }
                }
            }
            builder.reverseSteps();
            return Optional.of(builder.finish());
        }

        /** Sweeps from the far side to the root, so that few terminals are stranded between finished clusters. */
        private void cluster(int chunk) {
            int root = builder.trees.root(chunk);
            serveNearest(chunk, root);
            for (int terminal = 0; terminal < builder.terminals; terminal++) {
                if (freeFrom[chunk][terminal] <= round) {
                    long nearness = (long) path.length - builder.up.distance(terminal, root);
                    farthest.push(nearness << TIE_BITS | random.nextInt(1 << TIE_BITS), terminal);
                }
            }
            while (!farthest.isEmpty()) {
                int terminal = farthest.pop();
                int head = freeFrom[chunk][terminal] <= round
                        ? nearestFree(builder.up, terminal, chunk)
                        : FreePathSearch.NONE;
                if (head != FreePathSearch.NONE) {
                    join(chunk, terminal, search.trace(head, path));
                    freeFrom[chunk][head] = round + 1;
                    serveNearest(chunk, head);
                }
            }
        }

        private void serveNearest(int chunk, int head) {
            for (int member = nearestFree(builder.down, head, chunk);
                    member != FreePathSearch.NONE;
                    member = nearestFree(builder.down, head, chunk)) {
                join(chunk, member, search.trace(member, path));
            }
        }

        private int nearestFree(Direction direction, int terminal, int chunk) {
            search.start(direction, terminal, round);
            return search.next(found -> freeFrom[chunk][found] <= round);
        }

        private void join(int chunk, int member, int hops) {
            builder.add(chunk, member, round, path, hops);
            freeFrom[chunk][member] = JOINED;
            missing--;
        }
    }
}
