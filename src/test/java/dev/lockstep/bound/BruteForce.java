package dev.lockstep.bound;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Kind;
import dev.lockstep.schedule.Kind.Payload;
import dev.lockstep.schedule.Model.Duplex;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Problem;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The optimum of a tiny problem by enumeration, with no code of the bounds, the prover or the validator. Chunks meet
 * only in the cells (resource, step) that they claim. So it lists, for each chunk, the claims of every way to deliver
 * it, and then tries every combination. A shared or private chunk is treated as a sum with one part.
 */
public final class BruteForce {
    private static final class TooLarge extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    /** The parts on their way to a terminal, as a bit mask. */
    private record Write(int arrival, int receiver, int parts) {}

    /** The parts that each terminal holds, and the writes in flight. */
    private record State(List<Integer> values, List<Write> inFlight) {}

    private final Problem problem;
    private final Network network;
    private final Walks walks;
    private final int lag;
    private final int resources;
    private int steps;
    private long work;

    private BruteForce(Problem problem, long work) {
        this.problem = problem;
        this.work = work;
        network = problem.network();
        walks = new Walks(problem, () -> spend(20));
        lag = problem.model().switching() == Switching.TDM ? 1 : 0;
        resources = network.channels() + 2 * network.terminals();
    }

    /** The least steps, or nothing if that takes more than {@code work} elementary operations. */
    public static OptionalInt optimum(Problem problem, long work) {
        BruteForce force = new BruteForce(problem, work);
        try {
            while (!force.combine(force.plansOfEachChunk(), new byte[force.steps * force.resources])) {
                force.steps++;
            }
            return OptionalInt.of(force.steps);
        } catch (TooLarge gaveUp) {
            return OptionalInt.empty();
        }
    }

    private List<List<byte[]>> plansOfEachChunk() {
        Collective collective = problem.collective();
        List<List<byte[]>> all = new ArrayList<>();
        if (collective.payload() == Payload.PRIVATE) {
            collective.forEachPair((from, to, pieces) -> {
                List<byte[]> plans = new ArrayList<>();
                for (List<Integer> journey : walks.between(from, to, steps)) {
                    plans(List.of(from), List.of(to), walks.transfersOf(journey))
                            .forEach(plan -> keep(plans, plan));
                }
                all.addAll(Collections.nCopies(pieces, plans));
            });
            return all;
        }
        List<List<Integer>> paths = walks.transfers(steps);
        boolean shared = collective.payload() == Payload.SHARED;
        boolean toAll = shared || collective.kind() == Kind.ALLREDUCE;
        for (int owner : shared ? collective.senders() : collective.blocks()) {
            List<byte[]> plans = plans(
                    shared ? List.of(owner) : collective.senders(),
                    toAll ? collective.receivers() : List.of(owner),
                    paths);
            all.addAll(Collections.nCopies(collective.chunks(), plans));
        }
        return all;
    }

    /** The claims of all ways to bring every holder's part to every needer, but for those that contain another. */
    private List<byte[]> plans(List<Integer> holders, List<Integer> needers, List<List<Integer>> paths) {
        List<Integer> start = IntStream.range(0, network.terminals())
                .mapToObj(terminal -> holders.contains(terminal) ? 1 << terminal : 0)
                .toList();
        int whole = start.stream().mapToInt(Integer::intValue).sum();
        Map<State, List<byte[]>> open = new LinkedHashMap<>();
        open.put(new State(start, List.of()), List.of(new byte[steps * resources]));
        for (int step = 0; step < steps; step++) {
            for (List<Integer> path : paths) {
                if (step + lag * path.size() < steps) {
                    open = maybeSend(open, path, step, holders.size() == 1);
                }
            }
            open = applyWrites(open, step);
        }
        List<byte[]> plans = new ArrayList<>();
        open.forEach((state, claims) -> {
            if (needers.stream().allMatch(needer -> state.values().get(needer) == whole)) {
                claims.forEach(plan -> keep(plans, plan));
            }
        });
        return plans;
    }

    private Map<State, List<byte[]>> maybeSend(
            Map<State, List<byte[]>> open, List<Integer> path, int step, boolean onePart) {
        int sender = network.from(path.get(0));
        int receiver = network.to(path.get(path.size() - 1));
        byte[] cells = cells(path, sender, receiver, step);
        Map<State, List<byte[]>> next = new LinkedHashMap<>();
        open.forEach((state, claims) -> next.put(state, new ArrayList<>(claims)));
        open.forEach((state, claims) -> {
            spend(20);
            boolean served = state.values().get(receiver) != 0
                    || state.inFlight().stream().anyMatch(write -> write.receiver() == receiver);
            if (state.values().get(sender) == 0 || (onePart && served)) {
                return;
            }
            Write write =
                    new Write(step + lag * path.size(), receiver, state.values().get(sender));
            State sent = new State(
                    state.values(),
                    Stream.concat(state.inFlight().stream(), Stream.of(write))
                            .sorted(Comparator.comparingInt(Write::hashCode))
                            .toList());
            claims.stream()
                    .filter(plan -> fit(plan, cells))
                    .forEach(plan -> keep(next.computeIfAbsent(sent, unused -> new ArrayList<>()), sum(plan, cells)));
        });
        return next;
    }

    private Map<State, List<byte[]>> applyWrites(Map<State, List<byte[]>> open, int step) {
        Map<State, List<byte[]>> next = new LinkedHashMap<>();
        open.forEach((state, claims) -> {
            spend(100);
            List<Write> later = state.inFlight().stream()
                    .filter(write -> write.arrival() > step)
                    .toList();
            for (List<Integer> values : outcomes(state, step, 0)) {
                List<byte[]> plans = next.computeIfAbsent(new State(values, later), unused -> new ArrayList<>());
                claims.forEach(plan -> keep(plans, plan));
            }
        });
        return next;
    }

    /** The values from a terminal on: writes add up unless they share a part, and a lone one may replace instead. */
    private List<List<Integer>> outcomes(State state, int step, int terminal) {
        if (terminal == network.terminals()) {
            return List.of(List.of());
        }
        List<Integer> arriving = state.inFlight().stream()
                .filter(write -> write.arrival() == step && write.receiver() == terminal)
                .map(Write::parts)
                .toList();
        int own = state.values().get(terminal);
        int union = arriving.stream().reduce(own, (one, other) -> one | other);
        List<Integer> options = new ArrayList<>(arriving.size() == 1 ? arriving : List.of());
        if (union == arriving.stream().reduce(own, Integer::sum)) {
            options.add(union);
        }
        return outcomes(state, step, terminal + 1).stream()
                .flatMap(rest -> options.stream()
                        .distinct()
                        .map(value ->
                                Stream.concat(Stream.of(value), rest.stream()).toList()))
                .toList();
    }

    private byte[] cells(List<Integer> path, int sender, int receiver, int step) {
        byte[] cells = new byte[steps * resources];
        for (int hop = 0; hop < path.size(); hop++) {
            int channel = path.get(hop);
            int oncoming = problem.model().duplex() == Duplex.HALF ? network.opposite(channel) : -1;
            cells[(step + lag * hop) * resources + Math.max(channel, oncoming)]++;
        }
        if (!problem.model().allPorts()) {
            cells[step * resources + network.channels() + 2 * sender]++;
            cells[(step + lag * path.size()) * resources + network.channels() + 2 * receiver + 1]++;
        }
        return cells;
    }

    /** Whether each chunk has a plan such that all fit beside what is taken. The chunk with the fewest goes first. */
    private boolean combine(List<List<byte[]>> chunks, byte[] taken) {
        List<List<byte[]>> left = chunks.stream()
                .map(plans -> plans.stream().filter(plan -> fit(taken, plan)).toList())
                .sorted(Comparator.comparingInt(List::size))
                .toList();
        return left.isEmpty()
                || left.get(0).stream().anyMatch(plan -> combine(left.subList(1, left.size()), sum(taken, plan)));
    }

    private boolean fit(byte[] one, byte[] other) {
        spend(10);
        for (int cell = 0; cell < one.length; cell++) {
            int load = one[cell] + other[cell];
            if (load > 1
                    && (cell % resources < network.channels()
                            || load > problem.model().ports())) {
                return false;
            }
        }
        return true;
    }

    private void keep(List<byte[]> plans, byte[] plan) {
        spend(10 + 2L * plans.size());
        if (plans.stream().noneMatch(kept -> within(kept, plan))) {
            plans.removeIf(kept -> within(plan, kept));
            plans.add(plan);
        }
    }

    private static boolean within(byte[] lesser, byte[] greater) {
        int cell = 0;
        while (cell < lesser.length && lesser[cell] <= greater[cell]) {
            cell++;
        }
        return cell == lesser.length;
    }

    private static byte[] sum(byte[] one, byte[] other) {
        byte[] sum = one.clone();
        for (int cell = 0; cell < sum.length; cell++) {
            sum[cell] += other[cell];
        }
        return sum;
    }

    private void spend(long operations) {
        work -= operations;
        if (work < 0) {
            throw new TooLarge();
        }
    }
}
