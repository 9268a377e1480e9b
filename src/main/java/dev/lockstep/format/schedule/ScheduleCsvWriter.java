package dev.lockstep.format.schedule;

import dev.lockstep.format.CellSplitter;
import dev.lockstep.format.Csv;
import dev.lockstep.input.Names;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Kind.Payload;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Piece;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.schedule.TransferTimes;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A schedule as a table with a transfer a row: the source routes of each node, in order of time. A packed
 * transfer has a row for each piece. */
public final class ScheduleCsvWriter {
    private record TransferRow(long when, Transfer transfer) {}

    private ScheduleCsvWriter() {}

    public static void write(Schedule schedule, Writer out) throws IOException {
        Network network = schedule.network();
        TransferDefaults defaults = new TransferDefaults(network, schedule.collective());

        List<String> words = network.names().stream().map(CellSplitter::word).toList();
        boolean timed = schedule.model().isTimed();
        List<String> header = new ArrayList<>(
                List.of("node", timed ? "start" : "step", "path", "origin", "target", "chunk", "op", "vcs", "lanes"));
        if (timed) {
            header.addAll(List.of("arrival", "unit", "transfer"));
        }
        Csv.write(out, header);
        int number = 0;
        for (TransferRow row : rows(schedule, defaults)) {
            Transfer transfer = row.transfer();
            List<Object> times = timed
                    ? List.of(
                            TransferTimes.arrival(schedule.problem(), transfer),
                            FileUnit.of(schedule.collective()),
                            ++number)
                    : List.of();
            for (Piece piece : transfer.pieces()) {
                Payload payload = schedule.collective().payloadOf(piece.chunk());
                List<Object> cells = new ArrayList<>(List.of(
                        network.name(transfer.sender()),
                        row.when(),
                        IntStream.of(transfer.path()).mapToObj(words::get).collect(Collectors.joining(" ")),
                        payload == Payload.SUM ? "" : network.name(piece.origin()),
                        payload == Payload.SHARED ? "" : network.name(piece.target()),
                        piece.chunk(),
                        payload == Payload.SUM ? Names.of(piece.op()) : "",
                        defaults.needsVcs(transfer, schedule.model()) ? byHop(transfer, transfer::vc) : "",
                        defaults.needsLanes(transfer) ? byHop(transfer, transfer::lane) : ""));
                cells.addAll(times);
                Csv.write(out, cells);
            }
        }
    }

    /** By node, unless that could change what the schedule means. */
    private static List<TransferRow> rows(Schedule schedule, TransferDefaults defaults) {
        List<TransferRow> rows = new ArrayList<>();
        for (int step = 0; step < schedule.steps().size(); step++) {
            for (Transfer transfer : schedule.steps().get(step)) {
                rows.add(new TransferRow(schedule.model().isTimed() ? transfer.start() : step + 1, transfer));
            }
        }
        if (!dependsOnOrder(schedule, defaults)) {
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

    /** Transfers take free lanes, and in cycles free ports, in the order of the schedule. */
    private static boolean dependsOnOrder(Schedule schedule, TransferDefaults defaults) {
        Model model = schedule.model();
        Set<Boolean> statesLanes = schedule.stream()
                .filter(defaults::hasChoiceOfLanes)
                .map(Transfer::hasLanes)
                .collect(Collectors.toSet());
        return switch (model.unit()) {
            case STEP -> statesLanes.size() > 1;
            case CYCLE -> statesLanes.contains(false) || (model.ports() > 1 && !model.allPorts());
            case PICOSECOND -> false;
        };
    }
}
