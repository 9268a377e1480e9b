package dev.lockstep.format.trace;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.lockstep.format.trace.TraceTimeline.Activity;
import dev.lockstep.format.trace.TraceTimeline.Delivery;
import dev.lockstep.format.trace.TraceTimeline.RowOwner;
import dev.lockstep.format.trace.TraceTimeline.Span;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Transfer;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.List;

/**
 * The JSON Trace Event Format, which Perfetto reads, with a cycle as a microsecond. The terminals are one process and
 * the channels another, a row is a thread, a span is a complete event, and a flow leads from each send to its receive.
 */
final class TraceEvents {
    private final TraceTimeline timeline;
    private final JsonGenerator json;

    /** A thread's id is this times its owner, plus its row, so that ids sort as the rows should stand. */
    private final int maxRows;

    private TraceEvents(TraceTimeline timeline, JsonGenerator json) {
        this.timeline = timeline;
        this.json = json;
        maxRows = 1 + timeline.spans.stream().mapToInt(span -> span.row).max().orElse(0);
    }

    static void write(TraceTimeline timeline, Writer out) throws IOException {
        try (JsonGenerator json =
                new JsonFactory().createGenerator(out).disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET)) {
            json.writeStartObject();
            json.writeArrayFieldStart("traceEvents");
            new TraceEvents(timeline, json).writeEvents();
            json.writeEndArray();
            json.writeEndObject();
        }
        out.write('\n');
    }

    private void writeEvents() throws IOException {
        writeNames("terminals", timeline.terminals);
        writeNames("channels", timeline.channels);
        for (Span span : timeline.spans) {
            writeSlice(span);
        }
        for (int id = 0; id < timeline.deliveries.size(); id++) {
            Delivery message = timeline.deliveries.get(id);
            writeFlow("s", id + 1, message.send());
            writeFlow("f", id + 1, message.receive());
        }
    }

    private void writeNames(String process, List<RowOwner> owners) throws IOException {
        for (RowOwner owner : owners) {
            if (owner.id == 0) {
                writeName("process_name", owner, 0, process);
            }
            for (int row = 0; row < owner.rows(); row++) {
                writeName("thread_name", owner, row, owner.rowName(row));
            }
        }
    }

    private void writeName(String of, RowOwner owner, int row, String name) throws IOException {
        begin("M", of, owner, row);
        json.writeObjectFieldStart("args");
        json.writeStringField("name", name);
        json.writeEndObject();
        json.writeEndObject();
    }

    private void writeSlice(Span span) throws IOException {
        Transfer transfer = span.message.transfer();
        String ends = timeline.terminals.get(transfer.sender()).name + " to "
                + timeline.terminals.get(transfer.receiver()).name;
        begin("X", span.activity == Activity.RECEIVING ? "receive " + ends : ends, span.owner, span.row);
        json.writeStringField("cat", span.activity.label);
        json.writeNumberField("ts", microseconds(span.begin));
        json.writeNumberField("dur", microseconds(span.end - span.begin));
        json.writeObjectFieldStart("args");
        json.writeNumberField(timeline.tagName(), span.message.tag());
        json.writeNumberField("hops", transfer.hops());
        json.writeNumberField("stall", microseconds(span.message.stall()));
        json.writeEndObject();
        json.writeEndObject();
    }

    /** {@code bp} binds the end of a flow to the slice that encloses it, rather than to the next. */
    private void writeFlow(String phase, int id, Span span) throws IOException {
        begin(phase, "worm", span.owner, span.row);
        json.writeStringField("cat", "worm");
        json.writeNumberField("id", id);
        json.writeNumberField("ts", microseconds(span.begin).add(microseconds(1).divide(BigDecimal.valueOf(2))));
        json.writeStringField("bp", "e");
        json.writeEndObject();
    }

    private BigDecimal microseconds(long ticks) {
        return BigDecimal.valueOf(ticks, timeline.model.unit() == Model.Unit.PICOSECOND ? 3 : 0);
    }

    private void begin(String phase, String name, RowOwner owner, int row) throws IOException {
        // Thread ids start above the two process ids: a thread with the id of its process counts as its main one.
        long place = owner.id + (owner.isChannel ? (long) timeline.terminals.size() : 0);
        json.writeStartObject();
        json.writeStringField("ph", phase);
        json.writeStringField("name", name);
        json.writeNumberField("pid", owner.isChannel ? 2 : 1);
        json.writeNumberField("tid", (place + 3) * maxRows + row);
    }
}
