package dev.lockstep.search.tree.construction;

import static dev.lockstep.search.kernel.Tuning.TUNING;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.Effort;
import java.util.Arrays;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Looks for a Hamiltonian cycle among some terminals, over links that run both count. A path grows to the neighbour
 * with the fewest free neighbours. When it is stuck, its end is joined to a node further back and the loop so made is turned
 * round, which gives it a new end (a rotation).
 */
final class HamiltonianCycle {
    private static final int OFF_PATH = -1;
    private static final int WORK_PER_MOVE = 50;

    private final SplittableRandom random;
    private final int[][] neighbours;
    private final int[] path;
    private final int[] positions;
    private int length;

    /** The members ascend. */
    HamiltonianCycle(Network network, int[] members, SplittableRandom random) {
        this.random = random;
        neighbours = new int[network.terminals()][];
        for (int member : members) {
            neighbours[member] = IntStream.range(network.firstOut(member), network.firstOut(member + 1))
                    .map(network::to)
                    .filter(other -> network.channel(other, member) >= 0 && Arrays.binarySearch(members, other) >= 0)
                    .distinct()
                    .toArray();
        }
        path = new int[members.length];
        positions = new int[network.terminals()];
        Arrays.fill(positions, OFF_PATH);
        boolean possible = Arrays.stream(members).allMatch(member -> neighbours[member].length > 1);
        if (possible) {
            append(members[random.nextInt(members.length)]);
        }
    }

    /** The members in the order of a cycle, if one turns up. */
    Optional<int[]> find(Effort effort) {
        for (int move = 0;
                length > 0 && move < TUNING.constructions().cycleMovesPerNode() * path.length && !effort.exhausted();
                move++) {
            int[] next = neighbours[path[length - 1]];
            if (length == path.length && Arrays.binarySearch(next, path[0]) >= 0) {
                return Optional.of(path);
            }
            if (!extend(next)) {
                // Now and then the other end gets its turn.
                int from = random.nextInt(8) == 0 ? 0 : positions[next[random.nextInt(next.length)]] + 1;
                reverseFrom(from);
                effort.spend(length - from);
            }
            effort.spend(WORK_PER_MOVE);
        }
        return Optional.empty();
    }

    private boolean extend(int[] candidates) {
        int best = OFF_PATH;
        for (int candidate : candidates) {
            if (positions[candidate] == OFF_PATH
                    && (best == OFF_PATH || freeNeighbours(candidate) < freeNeighbours(best))) {
                best = candidate;
            }
        }
        if (best != OFF_PATH) {
            append(best);
        }
        return best != OFF_PATH;
    }

    private int freeNeighbours(int node) {
        int count = 0;
        for (int next : neighbours[node]) {
            count += positions[next] == OFF_PATH ? 1 : 0;
        }
        return count;
    }

    private void append(int node) {
        positions[node] = length;
        path[length++] = node;
    }

    private void reverseFrom(int from) {
        for (int low = from, high = length - 1; low < high; low++, high--) {
            int node = path[low];
            path[low] = path[high];
            path[high] = node;
            positions[path[low]] = low;
            positions[node] = high;
        }
    }
}
