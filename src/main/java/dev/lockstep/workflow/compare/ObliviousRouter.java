package dev.lockstep.workflow.compare;

import dev.lockstep.network.Distances;
import dev.lockstep.network.Grid;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Kind.Payload;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Routes messages as a network would that knows nothing of the collective: in dimension order on a grid, otherwise
 * along shortest paths spread by the receiver's rank. Parallel channels are taken in turn.
 *
 * <p>A worm moves up one virtual channel at each turn that could close a cycle: after a wrap link, or from a hop away
 * from node 0 to a hop towards it. So no virtual channel has a cycle, and none leads back to a lower one. Worms with
 * virtual channels to spare begin on different ones.
 */
final class ObliviousRouter {
    private final Problem problem;
    private final Network network;
    private final Distances distances;
    private final @Nullable Grid grid;

    /** How many worms have taken each connection, at the id of its lane 0. */
    private final int[] uses;

    private int safeVcs = 1;

    ObliviousRouter(Problem problem) {
        this.problem = problem;
        network = problem.network();
        distances = network.distances();
        grid = network.grid().orElse(null);
        uses = new int[network.channels()];
    }

    boolean exists(TextbookMessage message) {
        return distances.reaches(message.sender(), message.receiver());
    }

    /** The virtual channels that the routes so far need to be free of deadlock. */
    int safeVcs() {
        return safeVcs;
    }

    /** A round becomes one step or, under store-and-forward, one for each leg of its longest path. */
    Schedule schedule(List<TextbookMessage> messages) {
        List<List<Transfer>> steps = new ArrayList<>();
        for (List<TextbookMessage> round : messages.stream()
                .collect(Collectors.groupingBy(TextbookMessage::round, TreeMap::new, Collectors.toList()))
                .values()) {
            int first = steps.size();
            for (TextbookMessage message : round) {
                int step = first;
                for (int[] leg : legs(path(message.sender(), message.receiver()))) {
                    if (step == steps.size()) {
                        steps.add(new ArrayList<>());
                    }
                    steps.get(step++).add(transfer(message, leg));
                }
            }
        }
        return new Schedule(problem, steps);
    }

    private int[] path(int sender, int receiver) {
        int[] path = new int[distances.between(sender, receiver) + 1];
        path[0] = sender;
        int choice = receiver;
        for (int hop = 1; hop < path.length; hop++) {
            int node = path[hop - 1];
            int[] nearer = nearer(node, receiver);
            if (grid != null) {
                // Halfway round a ring, odd and even nodes go opposite ways.
                choice = grid.coordinate(node, grid.nextDimension(node, receiver));
            }
            path[hop] = nearer[choice % nearer.length];
            choice /= nearer.length;
        }
        return path;
    }

    private int[] nearer(int node, int sink) {
        IntStream neighbours = grid == null
                ? IntStream.range(network.firstOut(node), network.firstOut(node + 1))
                        .map(network::to)
                : IntStream.of(
                        grid.neighbour(node, grid.nextDimension(node, sink), 1),
                        grid.neighbour(node, grid.nextDimension(node, sink), -1));
        return neighbours
                .filter(next -> next >= 0 && distances.between(next, sink) < distances.between(node, sink))
                .toArray();
    }

    private List<int[]> legs(int[] path) {
        if (problem.model().switching() != Switching.STORE_AND_FORWARD) {
            return List.of(path);
        }
        List<int[]> legs = new ArrayList<>();
        int start = 0;
        for (int end = 1; end < path.length; end++) {
            if (network.isTerminal(path[end])) {
                legs.add(Arrays.copyOfRange(path, start, end + 1));
                start = end;
            }
        }
        return legs;
    }

    private Transfer transfer(TextbookMessage message, int[] path) {
        int hops = path.length - 1;
        int[] lanes = new int[hops];
        int[] vcs = new int[hops];
        int start = 0;
        for (int end = 1; end <= hops; end++) {
            if (end == hops || changesDimension(path, end)) {
                assignVcs(path, start, end, vcs);
                start = end;
            }
        }
        for (int hop = 0; hop < hops; hop++) {
            lanes[hop] = uses[network.channel(path[hop], path[hop + 1])]++ % network.lanes(path[hop], path[hop + 1]);
        }
        int target = problem.collective().payloadOf(message.chunk()) == Payload.SHARED ? path[hops] : message.target();
        return new Transfer(path, message.origin(), target, message.chunk(), message.op(), vcs, lanes);
    }

    /** For a stretch within one dimension, or a whole path where there is no grid. */
    private void assignVcs(int[] path, int start, int end, int[] vcs) {
        int turns = 0;
        for (int hop = start; hop < end; hop++) {
            turns += hop > start && closesCycle(path[hop - 1], path[hop], path[hop + 1]) ? 1 : 0;
            vcs[hop] = turns;
        }
        safeVcs = Math.max(safeVcs, turns + 1);
        int available = problem.model().vcs();
        int worms = uses[network.channel(path[start], path[start + 1])] / network.lanes(path[start], path[start + 1]);
        int lowest = (worms + path[start]) % Math.max(1, available - turns);
        for (int hop = start; hop < end; hop++) {
            vcs[hop] = Math.min(lowest + vcs[hop], available - 1);
        }
    }

    private boolean changesDimension(int[] path, int hop) {
        return grid != null
                && grid.nextDimension(path[hop - 1], path[hop]) != grid.nextDimension(path[hop], path[hop + 1]);
    }

    private boolean closesCycle(int before, int node, int after) {
        if (grid == null) {
            return depth(node) > depth(before) && depth(node) > depth(after);
        }
        int dimension = grid.nextDimension(before, node);
        return Math.abs(grid.coordinate(before, dimension) - grid.coordinate(node, dimension)) > 1;
    }

    /** A total order of the nodes. Every cycle has a deepest node, and so a turn that costs a virtual channel. */
    private int depth(int node) {
        return distances.between(0, node) * network.nodes() + node;
    }
}
