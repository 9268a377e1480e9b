package dev.lockstep.format.export;

import dev.lockstep.format.Json;
import dev.lockstep.format.export.plan.ChunkAddresses;
import dev.lockstep.format.msccl.PartialSums;
import dev.lockstep.format.msccl.TopologyWriter;
import dev.lockstep.input.InputException;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Kind;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes a store-and-forward schedule as an algorithm of msccl-tools. */
final class MscclAlgorithm {
    private static final String REMEDY = "evolve one with --switching store-and-forward";

    private final Schedule schedule;
    private final Network network;
    private final Collective collective;
    private final ChunkAddresses chunks;
    private final List<List<Transfer>> steps;

    /** Refuses a schedule that the format cannot express. */
    MscclAlgorithm(Schedule schedule) {
        this.schedule = schedule;
        network = schedule.network();
        collective = schedule.collective();
        if (!collective.hasEqualPieces()) {
            throw new InputException("msccl-tools has one kind and one size of chunk, and " + collective
                    + " has parts or sizes of its own: use --to mpi");
        }
        chunks = new ChunkAddresses(collective);
        if (schedule.model().switching() == Switching.TDM) {
            throw new InputException("msccl-tools has no clock slots, and this is a tdm schedule: " + REMEDY);
        }
        schedule.steps().forEach(step -> step.forEach(this::requireOneSend));
        steps = MscclSteps.of(schedule, chunks);
    }

    /** The format has no copy: a send only ever gives its receiver more parts of a sum. */
    void warn(Consumer<String> notes) {
        if (collective.payload() != Kind.Payload.SUM) {
            return;
        }
        notes.accept(
                "do not pass this file to 'msccl ncclize', which adds where a reduction copies and so gives wrong sums,"
                        + " and rejects a rank that sends and receives one block in one step: use --to "
                        + (MscclXml.takes(schedule) ? "msccl-xml" : "mpi"));
        PartialSums sums = new PartialSums(collective);
        for (int step = 0; step < steps.size(); step++) {
            if (steps.get(step).stream().anyMatch(sums::overlaps)) {
                notes.accept("in step " + (step + 1)
                        + " two partial sums overlap, since msccl-tools discards none: its own check passes, but"
                        + " 'lockstep validate' will count a part twice");
                return;
            }
            sums.applyStep(steps.get(step));
        }
    }

    void write(Writer out) throws IOException {
        List<Integer> rounds = MscclSteps.rounds(schedule, steps);
        Map<String, @Nullable Object> instance = object("instance");
        instance.put("steps", steps.size());
        instance.put(
                "extra_rounds", rounds.stream().mapToInt(count -> count - 1).sum());
        instance.put("chunks", collective.chunks());
        instance.put("pipeline", null);
        instance.put("extra_memory", null);
        instance.put("allow_exchange", false);
        Map<String, @Nullable Object> algorithm = object("algorithm");
        algorithm.put("name", name() + "-" + network.label() + "-steps=" + steps.size());
        algorithm.put("instance", instance);
        algorithm.put("input_map", addressesByRank(ChunkAddresses.AddressRange::holders));
        algorithm.put("output_map", addressesByRank(ChunkAddresses.AddressRange::destinations));
        algorithm.put(
                "steps",
                IntStream.range(0, steps.size())
                        .mapToObj(i -> step(steps.get(i), rounds.get(i)))
                        .toList());
        algorithm.put("collective", collective());
        algorithm.put("topology", TopologyWriter.of(network, schedule.model()));
        out.write(Json.write(algorithm));
        out.write('\n');
    }

    private static Map<String, @Nullable Object> object(String type) {
        Map<String, @Nullable Object> object = new LinkedHashMap<>();
        object.put("msccl_type", type);
        return object;
    }

    private Map<String, @Nullable Object> step(List<Transfer> transfers, int rounds) {
        Map<String, @Nullable Object> step = object("step");
        step.put("rounds", rounds);
        step.put(
                "sends",
                transfers.stream()
                        .map(send -> List.of(MscclSteps.address(send, chunks), send.sender(), send.receiver()))
                        .toList());
        return step;
    }

    private Map<Integer, List<Integer>> addressesByRank(Function<ChunkAddresses.AddressRange, List<Integer>> ranks) {
        Map<Integer, List<Integer>> addresses = new TreeMap<>();
        int[][] byRank = chunks.byRank(network.terminals(), ranks);
        IntStream.range(0, byRank.length)
                .filter(rank -> byRank[rank].length > 0)
                .forEach(rank ->
                        addresses.put(rank, IntStream.of(byRank[rank]).boxed().toList()));
        return addresses;
    }

    /** The collective stays unsplit, and each part of a sum is a chunk of its own at the block's address. */
    private Map<String, @Nullable Object> collective() {
        List<Map<String, @Nullable Object>> unsplit = new ArrayList<>();
        for (ChunkAddresses.AddressRange range : chunks.ranges()) {
            range.addresses()
                    .filter(address -> address % collective.chunks() == 0)
                    .forEach(address -> range.holders()
                            .forEach(holder -> unsplit.add(chunk(holder, range, address / collective.chunks()))));
        }
        Map<String, @Nullable Object> object = object("collective");
        object.put("name", name());
        object.put("nodes", network.terminals());
        object.put("chunks", unsplit);
        object.put("triggers", Map.of());
        object.put("runtime_name", runtimeName());
        return object;
    }

    private static Map<String, @Nullable Object> chunk(int holder, ChunkAddresses.AddressRange range, int address) {
        Map<String, @Nullable Object> chunk = object("chunk");
        chunk.put("pre", List.of(holder));
        chunk.put("post", range.destinations());
        chunk.put("addr", address);
        return chunk;
    }

    private String name() {
        String word = collective.kind().name();
        String title = collective.kind() == Kind.REDUCE_SCATTER
                ? "ReduceScatter"
                : word.charAt(0) + word.substring(1).toLowerCase(Locale.ROOT);
        return title + "(n=" + network.terminals() + (collective.root() < 0 ? "" : ",root=" + collective.root()) + ")";
    }

    /** The name by which the MSCCL runtime picks an algorithm, which it does only for collectives of all ranks. */
    private String runtimeName() {

        return MscclXml.takes(schedule) ? Templates.identifier(schedule) : "custom";
    }

    private void requireOneSend(Transfer transfer) {
        IntStream.range(1, transfer.hops())
                .map(transfer::node)
                .filter(network::isTerminal)
                .findFirst()
                .ifPresent(passed -> {
                    throw new InputException("a send of msccl-tools ends at the next terminal, but the transfer from '"
                            + network.name(transfer.sender()) + "' to '" + network.name(transfer.receiver())
                            + "' passes through '" + network.name(passed) + "': " + REMEDY);
                });
    }
}
