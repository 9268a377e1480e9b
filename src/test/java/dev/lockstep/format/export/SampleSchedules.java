package dev.lockstep.format.export;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.format.export.plan.ChunkAddresses;
import dev.lockstep.input.Names;
import dev.lockstep.network.ChannelFigures;
import dev.lockstep.network.Network;
import dev.lockstep.network.NetworkBuilder;
import dev.lockstep.schedule.ModelOptions;
import dev.lockstep.schedule.Piece;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Problems;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.schedule.TransferTimes;
import dev.lockstep.search.Budgets;
import dev.lockstep.search.GeneticSettings;
import dev.lockstep.search.Monitor;
import dev.lockstep.search.Search;
import dev.lockstep.search.Settings;
import dev.lockstep.search.Settings.Method;
import dev.lockstep.search.Settings.Objective;
import dev.lockstep.validate.Validator;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Schedules to export, trace and draw. */
public final class SampleSchedules {
    /** Each would end or corrupt a comment, a string, a tag or a cell if it were written as it is. */
    public static final List<String> AWKWARD_NAMES =
            List.of("<script>", "</script><b>&amp;", "*/ \"%s\" ??/ \\", "=節点 ${data}, x");

    private SampleSchedules() {}

    /** A valid schedule, quickly built and not the shortest, for a line that {@link Problems#of} reads. */
    public static Schedule of(String line) {
        return of(Problems.of(line));
    }

    public static Schedule of(Problem problem) {
        Settings greedy = new Settings(
                Method.GREEDY, Objective.STEPS, Budgets.generations(1), GeneticSettings.DEFAULT, 1, 1, null, false);
        Schedule schedule = Search.run(problem, greedy, Monitor.NONE).schedule();
        assertThat(Validator.check(schedule).violations()).isEmpty();
        return schedule;
    }

    /**
     * A valid schedule in bytes on links of random figures. Each piece follows the schedule in steps of a problem in one
     * chunk, some steps late, and pieces that then share a step and a path are packed.
     */
    public static Schedule inBytes(Problem inSteps, int chunks, long bytes, RandomGenerator random) {
        Schedule pattern = of(inSteps);
        Network network = inSteps.network()
                .withFigures(channel -> new ChannelFigures(
                        random.nextInt(1, 5) * 1_000_000_000L, random.nextInt(3) * 100_000L, ChannelFigures.UNSTATED));
        Problem problem = new Problem(
                network,
                inSteps.collective().withChunks(chunks).withBytes(bytes),
                ModelOptions.NONE
                        .with("switching", Names.of(inSteps.model().switching()))
                        .resolveFor(inSteps.collective().withBytes(bytes)));
        Map<Integer, Map<List<Integer>, List<Piece>>> packs = new TreeMap<>();
        for (int chunk = 0; chunk < chunks; chunk++) {
            int delay = random.nextInt(3);
            for (int step = 0; step < pattern.steps().size(); step++) {
                for (Transfer transfer : pattern.steps().get(step)) {
                    packs.computeIfAbsent(step + delay, unused -> new LinkedHashMap<>())
                            .computeIfAbsent(
                                    IntStream.of(transfer.path()).boxed().toList(), unused -> new ArrayList<>())
                            .add(new Piece(
                                    transfer.origin(),
                                    transfer.target(),
                                    transfer.chunk() * chunks + chunk,
                                    transfer.op()));
                }
            }
        }
        return startedEarly(
                problem,
                packs.values().stream()
                        .flatMap(step -> step.entrySet().stream())
                        .map(pack -> Transfer.along(pack.getKey().stream()
                                        .mapToInt(node -> node)
                                        .toArray())
                                .carrying(pack.getValue()))
                        .toList());
    }

    /** The same for a line that {@link Problems#of} reads, with a fixed seed. */
    public static Schedule inBytes(String line, int chunks, long bytes) {
        return inBytes(Problems.of(line), chunks, bytes, new Random(1));
    }

    /** A valid schedule in cycles, whose steps lie far apart. */
    public static Schedule inCycles(String line) {
        List<List<Transfer>> steps = of(line).steps();
        return Schedule.timed(
                Problems.of(line + " --sync timed"),
                IntStream.range(0, steps.size())
                        .boxed()
                        .flatMap(step -> steps.get(step).stream()
                                .map(transfer -> transfer.withVcs(null).startingAt(200L * step)))
                        .toList());
    }

    /** Starts each transfer once those before it have left its channels and its sender's pieces have arrived. */
    private static Schedule startedEarly(Problem problem, List<Transfer> transfers) {
        ChunkAddresses addresses = new ChunkAddresses(problem.collective());
        Map<List<Object>, Long> busyUntil = new HashMap<>();
        List<Transfer> started = new ArrayList<>();
        for (Transfer transfer : transfers) {
            List<List<Object>> channels = IntStream.range(0, transfer.hops())
                    .mapToObj(hop -> List.<Object>of("channel", transfer.node(hop), transfer.node(hop + 1)))
                    .toList();
            IntFunction<Stream<List<Object>>> channelsAndPiecesAt = node -> Stream.concat(
                    channels.stream(),
                    transfer.pieces().stream().map(piece -> List.<Object>of("piece", node, addresses.address(piece))));
            Transfer timed = transfer.startingAt(channelsAndPiecesAt
                    .apply(transfer.sender())
                    .mapToLong(key -> busyUntil.getOrDefault(key, 0L))
                    .max()
                    .orElseThrow());
            channelsAndPiecesAt
                    .apply(transfer.receiver())
                    .forEach(key -> busyUntil.merge(key, TransferTimes.arrival(problem, timed), Math::max));
            started.add(timed);
        }
        return Schedule.timed(problem, started);
    }

    /** An allreduce in which two ranks swap their parts of both blocks in one step. */
    public static Schedule exchange() {
        return typed(
                "mesh:2+links:2 allreduce --switching store-and-forward",
                step(
                        Transfer.along(1, 0).carrying(1, 0, 0),
                                Transfer.along(0, 1).carrying(0, 0, 0),
                        Transfer.along(1, 0).carrying(1, 1, 0),
                                Transfer.along(0, 1).carrying(0, 1, 0)));
    }

    /** The steps as given, valid or not. */
    public static Schedule typed(String line, Transfer[]... steps) {
        return new Schedule(Problems.of(line), Stream.of(steps).map(List::of).toList());
    }

    public static Transfer[] step(Transfer... transfers) {
        return transfers;
    }

    /** Four worms round a ring that is valid with barriers and deadlocks without. */
    public static Schedule chase(String sync) {
        return typed(
                "ring:4 shift:2 --sync " + sync,
                step(Transfer.along(0, 1, 2), Transfer.along(2, 3, 0)),
                step(Transfer.along(1, 2, 3), Transfer.along(3, 0, 1)));
    }

    public static Schedule withoutLastTransfer(Schedule schedule) {
        List<List<Transfer>> steps = new ArrayList<>(schedule.steps());
        List<Transfer> last = steps.remove(steps.size() - 1);
        steps.add(last.subList(0, last.size() - 1));
        return new Schedule(schedule.problem(), steps);
    }

    /** An all-to-all on a ring of the {@link #AWKWARD_NAMES}. */
    public static Schedule awkward() {
        NetworkBuilder ring = new NetworkBuilder("</title><i>*/.edges");
        AWKWARD_NAMES.forEach(ring::addTerminal);
        for (int node = 0; node < AWKWARD_NAMES.size(); node++) {
            ring.addLink(node, (node + 1) % AWKWARD_NAMES.size());
        }
        Network network = ring.build();
        return of(Problems.of(network, "alltoall"));
    }
}
