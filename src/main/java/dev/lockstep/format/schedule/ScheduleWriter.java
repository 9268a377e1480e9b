package dev.lockstep.format.schedule;

import dev.lockstep.format.Json;
import dev.lockstep.format.ScheduleFile;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Costs;
import dev.lockstep.schedule.Kind.Payload;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Piece;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.schedule.Transfer.Op;
import java.io.IOException;
import java.io.Writer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;

/** Streams a schedule file: one transfer a line, without the keys that have their defaults. */
final class ScheduleWriter {
    private final Writer out;
    private final Model model;
    private final TransferDefaults defaults;
    private final String[] names;
    private final StringBuilder line = new StringBuilder();

    private ScheduleWriter(Schedule schedule, Writer out) {
        this.out = out;
        model = schedule.model();
        defaults = new TransferDefaults(schedule.network(), schedule.collective());
        names = new String[schedule.network().nodes()];
        Arrays.setAll(names, node -> Json.write(NetworkJson.name(schedule.network(), node)));
    }

    static void write(ScheduleFile file, Writer out) throws IOException {
        ScheduleWriter writer = new ScheduleWriter(file.schedule(), out);
        out.write("{\n");
        writer.head(file);
        if (file.schedule().model().isTimed()) {
            writer.transfers(file.schedule().steps());
        } else {
            writer.steps(file.schedule().steps());
        }
        out.write("}\n");
    }

    private void head(ScheduleFile file) throws IOException {
        Network network = file.schedule().network();
        Collective collective = file.schedule().collective();
        FileUnit unit = model.isTimed() ? FileUnit.of(collective) : NetworkJson.latencyUnit(network);
        member("format", Json.write(ScheduleFile.FORMAT));
        member(
                "version",
                Json.write(
                        model.isTimed() || network.hasFigures() || !CollectiveJson.fitsVersion1(collective) ? 2 : 1));
        member("network", network.spec().map(Json::write).orElseGet(() -> overLines(NetworkJson.of(network, unit))));
        if (!collective.label().isEmpty()) {
            member(CollectiveJson.LABEL, Json.write(collective.label()));
        }
        member("collective", Json.write(CollectiveJson.of(collective, network)));
        if (collective.isPlaced()) {
            member(CollectiveJson.PLACEMENT, Json.write(CollectiveJson.placement(collective, network)));
        }
        member("model", Json.write(ModelJson.of(model)));
        if (!model.isTimed() && !model.costs().equals(Costs.Flits.DEFAULT)) {
            member(ModelJson.STEP_COSTS, Json.write(ModelJson.costs(model)));
        }
        if (unit != null) {
            member("unit", Json.write(unit));
        }
        Bound bound = file.bound();
        if (bound != null) {
            member("bound", overLines(BoundJson.of(bound, file.schedule().problem())));
        }
        if (!file.about().isEmpty()) {
            member("about", overLines(file.about()));
        }
    }

    private void member(String key, String json) throws IOException {
        out.write("  \"" + key + "\": " + json + ",\n");
    }

    private static String overLines(Map<String, Object> object) {
        List<String> members = object.entrySet().stream()
                .map(member -> "    " + Json.write(member.getKey()) + ": " + Json.write(member.getValue()))
                .toList();
        return "{\n" + String.join(",\n", members) + "\n  }";
    }

    private void steps(List<List<Transfer>> steps) throws IOException {
        out.write("  \"steps\": [");
        String beforeStep = "\n    [";
        for (List<Transfer> step : steps) {
            out.write(beforeStep);
            String beforeTransfer = "\n      ";
            for (Transfer transfer : step) {
                write(beforeTransfer, transfer);
                beforeTransfer = ",\n      ";
            }
            out.write(step.isEmpty() ? "]" : "\n    ]");
            beforeStep = ",\n    [";
        }
        out.write("\n  ]\n");
    }

    private void transfers(List<List<Transfer>> byStart) throws IOException {
        out.write("  \"transfers\": [");
        String before = "\n    ";
        for (List<Transfer> together : byStart) {
            for (Transfer transfer : together) {
                write(before, transfer);
                before = ",\n    ";
            }
        }
        out.write("\n  ]\n");
    }

    private void write(String before, Transfer transfer) throws IOException {
        line.setLength(0);
        line.append(before).append('{');
        if (model.isTimed()) {
            line.append("\"start\": ").append(transfer.start()).append(", ");
        }
        line.append("\"path\": [").append(names[transfer.sender()]);
        for (int hop = 1; hop <= transfer.hops(); hop++) {
            line.append(", ").append(names[transfer.node(hop)]);
        }
        line.append(']');
        if (transfer.isPacked()) {
            appendPieces(transfer.pieces());
        } else {
            appendOnlyPiece(transfer);
        }
        if (defaults.needsVcs(transfer, model)) {
            appendByHop("vcs", transfer.hops(), transfer::vc);
        }
        if (defaults.needsLanes(transfer)) {
            appendByHop("lanes", transfer.hops(), transfer::lane);
        }
        out.append(line.append('}'));
    }

    private void appendOnlyPiece(Transfer transfer) {
        if (defaults.needsOrigin(transfer)) {
            line.append(", \"origin\": ").append(names[transfer.origin()]);
        }
        if (defaults.needsTarget(transfer)) {
            line.append(", \"target\": ").append(names[transfer.target()]);
        }
        if (transfer.chunk() != 0) {
            line.append(", \"chunk\": ").append(transfer.chunk());
        }
        if (transfer.op() == Op.COPY) {
            line.append(", \"op\": \"copy\"");
        }
    }

    /** Each piece states all that identifies it. */
    private void appendPieces(List<Piece> pieces) {

        String before = ", \"pieces\": [{";
        for (Piece piece : pieces) {
            Payload payload = defaults.collective().payloadOf(piece.chunk());
            line.append(before);
            if (payload != Payload.SUM) {
                line.append("\"origin\": ").append(names[piece.origin()]).append(", ");
            }
            if (payload != Payload.SHARED) {
                line.append("\"target\": ").append(names[piece.target()]).append(", ");
            }
            line.append("\"chunk\": ").append(piece.chunk());
            if (payload == Payload.SUM) {
                line.append(piece.op() == Op.COPY ? ", \"op\": \"copy\"" : ", \"op\": \"sum\"");
            }
            before = "}, {";
        }
        line.append("}]");
    }

    private void appendByHop(String key, int hops, IntUnaryOperator value) {
        line.append(", \"").append(key).append("\": [");
        for (int hop = 0; hop < hops; hop++) {
            line.append(hop == 0 ? "" : ", ").append(value.applyAsInt(hop));
        }
        line.append(']');
    }
}
