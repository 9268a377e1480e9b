package dev.lockstep.format.schedule;

import dev.lockstep.format.CellSplitter;
import dev.lockstep.format.Csv;
import dev.lockstep.input.Names;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Kind.Payload;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A schedule as a table with a transfer a row: the source routes of each node, step by step. */
public final class ScheduleCsvWriter {
    private record TransferRow(int step, Transfer transfer) {}

    private ScheduleCsvWriter() {}

    public static void write(Schedule schedule, Writer out) throws IOException {
        Network network = schedule.network();
        TransferDefaults defaults = new TransferDefaults(network, schedule.collective());
        Payload payload = schedule.collective().payload();
        List<String> words = network.names().stream().map(CellSplitter::word).toList();
        Csv.write(out, "node", "step", "path", "origin", "target", "chunk", "op", "vcs", "lanes");
        for (TransferRow row : rows(schedule, defaults)) {
            Transfer transfer = row.transfer();
            Csv.write(
                    out,
                    network.name(transfer.sender()),
                    row.step(),
                    IntStream.of(transfer.path()).mapToObj(words::get).collect(Collectors.joining(" ")),
                    payload == Payload.SUM ? "" : network.name(transfer.origin()),
                    payload == Payload.SHARED ? "" : network.name(transfer.target()),
                    transfer.chunk(),
                    payload == Payload.SUM ? Names.of(transfer.op()) : "",
                    defaults.needsVcs(transfer, schedule.model()) ? byHop(transfer, transfer::vc) : "",
                    defaults.needsLanes(transfer) ? byHop(transfer, transfer::lane) : "");
        }
    }

    /** By node, unless some transfers state their lanes and others do not: then the order in a step has a meaning. */
    private static List<TransferRow> rows(Schedule schedule, TransferDefaults defaults) {
        List<TransferRow> rows = new ArrayList<>();
        for (int step = 0; step < schedule.steps().size(); step++) {
            for (Transfer transfer : schedule.steps().get(step)) {
                rows.add(new TransferRow(step + 1, transfer));
            }
        }
        long waysOfChoosingLanes = rows.stream()
                .map(TransferRow::transfer)
                .filter(defaults::hasChoiceOfLanes)
                .map(Transfer::hasLanes)
                .distinct()
                .count();
        if (waysOfChoosingLanes < 2) {
            rows.sort(Comparator.comparingInt(row -> row.transfer().sender()));
        }
        return rows;
    }

    private static String byHop(Transfer transfer, IntUnaryOperator value) {
        return IntStream.range(0, transfer.hops())
                .map(value)
                .mapToObj(Integer::toString)
                .collect(Collectors.joining(" "));
    }
}
