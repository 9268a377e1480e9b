package dev.lockstep.format.schedule;

import dev.lockstep.format.Json;
import dev.lockstep.format.ScheduleFile;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Bound;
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
    private final TransferDefaults defaults;
    private final String[] names;
    private final StringBuilder line = new StringBuilder();

    private ScheduleWriter(Schedule schedule, Writer out) {
        this.out = out;
        defaults = new TransferDefaults(schedule.network(), schedule.collective());
        names = new String[schedule.network().nodes()];
        Arrays.setAll(names, node -> Json.write(ProblemJson.name(schedule.network(), node)));
    }

    static void write(ScheduleFile file, Writer out) throws IOException {
        ScheduleWriter writer = new ScheduleWriter(file.schedule(), out);
        out.write("{\n");
        writer.head(file);
        writer.steps(file.schedule().steps());
        out.write("}\n");
    }

    private void head(ScheduleFile file) throws IOException {
        Network network = file.schedule().network();
        member("format", Json.write(ScheduleFile.FORMAT));
        member("version", Json.write(ScheduleFile.VERSION));
        member("network", network.spec().map(Json::write).orElseGet(() -> overLines(ProblemJson.of(network))));
        member("collective", Json.write(ProblemJson.of(file.schedule().collective(), network)));
        member("model", Json.write(ProblemJson.of(file.schedule().model())));
        Bound bound = file.bound();
        if (bound != null) {
            member("bound", overLines(BoundJson.of(bound, network)));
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
                line.setLength(0);
                line.append(beforeTransfer);
                append(transfer);
                out.append(line);
                beforeTransfer = ",\n      ";
            }
            out.write(step.isEmpty() ? "]" : "\n    ]");
            beforeStep = ",\n    [";
        }
        out.write("\n  ]\n");
    }

    private void append(Transfer transfer) {
        line.append("{\"path\": [").append(names[transfer.sender()]);
        for (int hop = 1; hop <= transfer.hops(); hop++) {
            line.append(", ").append(names[transfer.node(hop)]);
        }
        line.append(']');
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
        if (defaults.needsVcs(transfer)) {
            appendByHop("vcs", transfer.hops(), transfer::vc);
        }
        if (defaults.needsLanes(transfer)) {
            appendByHop("lanes", transfer.hops(), transfer::lane);
        }
        line.append('}');
    }

    private void appendByHop(String key, int hops, IntUnaryOperator value) {
        line.append(", \"").append(key).append("\": [");
        for (int hop = 0; hop < hops; hop++) {
            line.append(hop == 0 ? "" : ", ").append(value.applyAsInt(hop));
        }
        line.append(']');
    }
}
