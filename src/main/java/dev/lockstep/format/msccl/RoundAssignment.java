package dev.lockstep.format.msccl;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.Transfer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.sat4j.core.VecInt;
import org.sat4j.minisat.SolverFactory;
import org.sat4j.specs.ContradictionException;
import org.sat4j.specs.ISolver;
import org.sat4j.specs.TimeoutException;

/**
 * Spreads the sends of one msccl step over its rounds, each of which is a step of ours.
 *
 * <p>Where each send crosses one connection, assigning a connection's sends round-robin is enough. Caps make it an edge
 * colouring, and partial sums add an order: every send reads the state before the step, so a rank must send a block no
 * later than it first receives that block. Those cases go to a SAT solver, with a variable for each send and round.
 */
final class RoundAssignment {
    private static final int MAX_CONFLICTS = 200_000;
    private static final int MAX_VARIABLES = 2_000_000;

    private final Network network;
    private final List<Transfer> sends;
    private final int rounds;

    /** The indices of the sends that cross each connection, which is known by its two nodes. */
    private final Map<List<Integer>, List<Integer>> users = new LinkedHashMap<>();

    RoundAssignment(Network network, List<Transfer> sends, int rounds) {
        this.network = network;
        this.sends = sends;
        this.rounds = rounds;
        for (int i = 0; i < sends.size(); i++) {
            Transfer send = sends.get(i);
            for (int hop = 0; hop < send.hops(); hop++) {
                users.computeIfAbsent(List.of(send.node(hop), send.node(hop + 1)), unused -> new ArrayList<>())
                        .add(i);
            }
        }
    }

    /** The sends of each round, or nothing if no such layout is found. An overfull connection stays overfull. */
    Optional<List<List<Transfer>>> layOut(boolean keepOrderOfSums) {
        int[] round = new int[sends.size()];
        if (rounds > 1 && (keepOrderOfSums || sends.stream().anyMatch(send -> send.hops() > 1))) {
            if ((long) sends.size() * rounds > MAX_VARIABLES || !solve(round, keepOrderOfSums)) {
                return Optional.empty();
            }
        } else {
            users.values()
                    .forEach(list -> IntStream.range(0, list.size()).forEach(k -> round[list.get(k)] = k % rounds));
        }
        List<List<Transfer>> steps = new ArrayList<>();
        IntStream.range(0, rounds).forEach(unused -> steps.add(new ArrayList<>()));
        IntStream.range(0, sends.size()).forEach(send -> steps.get(round[send]).add(sends.get(send)));
        return Optional.of(steps);
    }

    private boolean solve(int[] round, boolean keepOrderOfSums) {
        ISolver solver = SolverFactory.newDefault();
        solver.newVar(sends.size() * rounds);
        solver.setTimeoutOnConflicts(MAX_CONFLICTS);
        try {
            addCapacities(solver);
            if (keepOrderOfSums) {
                addOrder(solver);
            }
            if (!solver.isSatisfiable()) {
                return false;
            }
        } catch (ContradictionException | TimeoutException e) {
            return false;
        }
        IntStream.of(solver.model()).filter(v -> v > 0).forEach(v -> round[(v - 1) / rounds] = (v - 1) % rounds);
        return true;
    }

    private void addCapacities(ISolver solver) throws ContradictionException {
        for (int send = 0; send < sends.size(); send++) {
            solver.addExactly(new VecInt(upTo(send, rounds - 1)), 1);
        }
        for (Map.Entry<List<Integer>, List<Integer>> connection : users.entrySet()) {
            List<Integer> crossing = connection.getValue();
            int lanes = network.lanes(
                    connection.getKey().get(0), connection.getKey().get(1));
            int capacity = Math.max(lanes, (crossing.size() + rounds - 1) / rounds);
            for (int round = 0; round < rounds && crossing.size() > capacity; round++) {
                int at = round;
                solver.addAtMost(
                        new VecInt(crossing.stream()
                                .mapToInt(send -> variable(send, at))
                                .toArray()),
                        capacity);
            }
        }
    }

    private void addOrder(ISolver solver) throws ContradictionException {
        Map<List<Integer>, List<Integer>> readers = new LinkedHashMap<>();
        for (int i = 0; i < sends.size(); i++) {
            readers.computeIfAbsent(value(sends.get(i).sender(), sends.get(i)), unused -> new ArrayList<>())
                    .add(i);
        }
        for (int writer = 0; writer < sends.size(); writer++) {
            Transfer write = sends.get(writer);
            for (int reader : readers.getOrDefault(value(write.receiver(), write), List.of())) {
                for (int round = 0; round < rounds - 1; round++) {
                    solver.addClause(new VecInt(upTo(reader, round)).push(-variable(writer, round)));
                }
            }
        }
    }

    /** A rank's partial sum of the block that a send carries. */
    private static List<Integer> value(int rank, Transfer send) {
        return List.of(rank, send.target(), send.chunk());
    }

    /** The variables that put a send into a round up to this one. */
    private int[] upTo(int send, int last) {
        return IntStream.rangeClosed(0, last)
                .map(round -> variable(send, round))
                .toArray();
    }

    private int variable(int send, int round) {
        return send * rounds + round + 1;
    }
}
