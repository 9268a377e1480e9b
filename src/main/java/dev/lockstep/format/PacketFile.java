package dev.lockstep.format;

import dev.lockstep.format.Csv.CsvRow;
import dev.lockstep.input.InputException;
import dev.lockstep.input.Names;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.RouterConfig;
import dev.lockstep.simulate.traffic.Packet;
import dev.lockstep.simulate.traffic.TrafficSimulator;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Reads a table of timed packets: a cycle, a source, a destination and, if it is not the usual one, a length. */
public final class PacketFile {
    private static final List<String> REQUIRED = List.of("cycle", "source", "destination");
    private static final String[] COLUMNS = {
        "cycle cycles time timestamp start",
        "source src from sender",
        "destination dst dest to receiver target",
        "flits length size"
    };

    private PacketFile() {}

    public static List<Packet> read(Path file, Network network, int defaultFlits, Consumer<String> notes) {
        List<CsvRow> rows = Csv.read(file);
        NamedColumns columns = NamedColumns.byHeader(rows, COLUMNS)
                .map(found -> found.skipTitles(file, notes))
                .orElseGet(() -> unheaded(file, network, rows, notes));
        for (String column : REQUIRED) {
            if (!columns.has(column)) {
                throw new InputException(file + " has no column '" + column
                        + "': head the columns cycle, source, destination and, if you wish, flits");
            }
        }
        if (columns.body().isEmpty()) {
            throw new InputException(
                    file + " lists no packets: write a cycle, a source and a destination on each line");
        }
        if (!columns.has("flits") && !columns.unknownHeadings().isEmpty()) {
            throw new InputException(file + ": the column '"
                    + columns.unknownHeadings().get(0)
                    + "' is unknown and none is called flits: call it flits, or add that column");
        }
        List<Packet> packets = new ArrayList<>();
        for (CsvRow row : columns.body()) {
            row.within(file, () -> packets.add(packet(network, columns, row, defaultFlits)));
        }
        return packets;
    }

    /** A row at the top that holds no cycle and names no node is a title, or a header in another language. */
    private static NamedColumns unheaded(Path file, Network network, List<CsvRow> rows, Consumer<String> notes) {
        List<CsvRow> body = rows.stream()
                .dropWhile(row -> !CellSplitter.isInteger(row.cell(0))
                        && network.find(row.cell(1)) < 0
                        && network.find(row.cell(2)) < 0)
                .toList();
        if (!body.isEmpty() && body.size() < rows.size()) {
            notes.accept(file + ": the packets begin on line " + body.get(0).line()
                    + ", and the columns are taken as cycle, source, destination, flits");
        }
        return NamedColumns.inOrder(body, COLUMNS);
    }

    private static Packet packet(Network network, NamedColumns columns, CsvRow row, int defaultFlits) {
        if (REQUIRED.stream().anyMatch(column -> columns.cell(row, column).isEmpty())
                || !columns.surplus(row).isEmpty()) {
            throw new InputException("'" + String.join(" ", row.cells())
                    + "' is no packet: write a cycle, a source, a destination and, if you wish, the flits");
        }
        String flits = Csv.plainDigits(columns.cell(row, "flits"));
        return new Packet(
                Names.number("a cycle", Csv.plainDigits(columns.cell(row, "cycle")), 0, TrafficSimulator.MAX_CYCLES),
                terminal(network, columns.cell(row, "source")),
                terminal(network, columns.cell(row, "destination")),
                flits.isEmpty() ? defaultFlits : Names.number("a packet's flits", flits, 1, RouterConfig.MAX_FLITS));
    }

    private static int terminal(Network network, String cell) {
        return Packet.terminal(network, CellSplitter.nodeName(network, cell));
    }
}
