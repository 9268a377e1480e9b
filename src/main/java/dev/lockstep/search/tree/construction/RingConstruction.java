package dev.lockstep.search.tree.construction;

import static dev.lockstep.search.kernel.Tuning.TUNING;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.Effort;
import dev.lockstep.search.kernel.Construction;
import dev.lockstep.search.kernel.PartialSchedule;
import dev.lockstep.search.kernel.SearchSpace;
import dev.lockstep.search.tree.TreeDemands;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * The ring algorithm, for terminals that can take in only one chunk a step. Each passes on what it got in the step before,
 * round a ring through them all whose legs share no channel. The ring is a {@link HamiltonianCycle} if one is found.
 * Otherwise it goes on to the nearest terminal not yet visited, and starts again when it gets stuck. Where a hop takes a
 * slot, a chunk can go on only two slots after it left, so the ring turns one way in even slots and the other way in odd.
 */
record RingConstruction(PathChoice paths) implements Construction {
    /** Every member must own an equal share of the chunks. As the first construction, it must also be as short as any. */
    @Override
    public Optional<PartialSchedule> build(SearchSpace space, int toBeat, SplittableRandom random, Effort effort) {
        TreeDemands trees = TreeDemands.in(space);
        int[] members = IntStream.range(0, space.network().terminals())
                .filter(terminal -> trees.mustReach(0, trees.isBackward(0), terminal))
                .toArray();
        int[] rooted = StepEstimates.treesRootedAt(trees);
        int steps = trees.pieces()
                - trees.pieces() / Math.max(1, members.length)
                + space.timing().hopDelay();
        boolean suits = members.length > 1
                && !trees.problem().collective().isCombined()
                && Arrays.stream(members).allMatch(member -> (long) rooted[member] * members.length == trees.pieces())
                && (toBeat == UNBEATEN ? steps <= StepEstimates.minSteps(trees) : steps < toBeat);
        if (!suits) {
            return Optional.empty();
        }
        Ring ring = new Ring(space, paths, members, random);
        return ring.followCycle(effort.split(effort.left() / 2)) || ring.followNearest(effort)
                ? Optional.of(ring.circulate())
                : Optional.empty();
    }

    private static final class Ring {
        private final SearchSpace space;
        private final PathChoice paths;
        private final TreeBuilder builder;
        private final int[] members;
        private final SplittableRandom random;

        /** The members, each followed by the one that it gets its chunks from. */
        private final int[] order;

        /** By position: the channels that lead to the next member. */
        private final int[][] legs;

        Ring(SearchSpace space, PathChoice paths, int[] members, SplittableRandom random) {
            this.space = space;
            this.paths = paths;
            this.members = members;
            this.random = random;
            builder = new TreeBuilder(space, paths);
            order = new int[members.length];
            legs = new int[members.length][];
        }

        boolean followCycle(Effort effort) {
            int[] cycle = new HamiltonianCycle(builder.network, members, random)
                    .find(effort)
                    .orElse(new int[0]);
            for (int i = 0; i < cycle.length; i++) {
                order[i] = cycle[i];
                legs[i] = hop(cycle[i], cycle[(i + 1) % cycle.length]);
            }
            return cycle.length > 0;
        }

        private int[] hop(int child, int parent) {
            Network network = builder.network;
            return new int[] {builder.backward ? network.channel(child, parent) : network.channel(parent, child)};
        }

        /** Each try has a step of its own in a scratch builder, and so finds all cells free. */
        boolean followNearest(Effort effort) {
            TreeBuilder scratch = new TreeBuilder(space, paths);
            FreePathSearch search = new FreePathSearch(scratch, random);
            boolean closed = false;
            for (int step = 0;
                    builder.timing.hopDelay() == 0
                            && step < TUNING.constructions().ringTries()
                            && !closed
                            && !effort.exhausted();
                    step++) {
                long before = search.looks();
                closed = tryRing(scratch, search, step);
                effort.spend(FreePathSearch.WORK_PER_CHANNEL * (search.looks() - before));
            }
            return closed;
        }

        private boolean tryRing(TreeBuilder scratch, FreePathSearch search, int step) {
            BitSet visited = new BitSet();
            int[] path = new int[builder.network.nodes()];
            order[0] = members[random.nextInt(members.length)];
            for (int i = 0; i < order.length; i++) {
                boolean last = i + 1 == order.length;
                visited.set(order[i]);
                search.start(scratch.up, order[i], step);
                int next = search.next(
                        found -> last ? found == order[0] : builder.mustReach(0, found) && !visited.get(found));
                if (next == FreePathSearch.NONE) {
                    return false;
                }
                legs[i] = Arrays.copyOf(path, search.trace(next, path));
                scratch.add(0, order[i], step, legs[i], legs[i].length);
                order[(i + 1) % order.length] = next;
            }
            return true;
        }

        PartialSchedule circulate() {
            int[] positions = new int[builder.terminals];
            for (int i = 0; i < order.length; i++) {
                positions[order[i]] = i;
            }
            boolean alternates = builder.timing.hopDelay() > 0;
            int[] sent = new int[builder.terminals];
            for (int chunk = 0; chunk < builder.chunks; chunk++) {
                int root = builder.trees.root(chunk);
                for (int leg = 1; leg < order.length; leg++) {
                    boolean turned = alternates && leg % 2 == 0;
                    int away = alternates ? (leg + 1) / 2 : leg;
                    int position = Math.floorMod(positions[root] + (turned ? away : -away), order.length);
                    int[] path = turned
                            ? hop(order[position], order[Math.floorMod(position - 1, order.length)])
                            : legs[position];
                    builder.add(chunk, order[position], sent[root]++, path, path.length);
                }
            }
            return builder.finish();
        }
    }
}
