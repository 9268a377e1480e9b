package dev.lockstep.format.trace;

import static java.util.stream.Collectors.joining;

import dev.lockstep.format.trace.Timeline.Activity;
import dev.lockstep.format.trace.Timeline.DeliveredWorm;
import dev.lockstep.format.trace.Timeline.RowOwner;
import dev.lockstep.format.trace.Timeline.Span;
import java.io.IOException;
import java.io.Writer;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The three files of a Paraver trace, with a cycle as a nanosecond. The terminals are the tasks of application 1 and
 * the channels those of application 2; their rows are threads.
 */
record Paraver(Timeline timeline) {
    private static final int STATE = 1;
    private static final int EVENT = 2;
    private static final int COMMUNICATION = 3;
    private static final int STEP_EVENT = 1;
    private static final List<String> COLOURS =
            List.of("{31,111,208}", "{240,140,0}", "{214,32,42}", "{26,152,80}", "{120,130,145}");

    /** A line of the trace, formatted only when it is written. */
    private record TraceRecord(long time, int type, Supplier<String> text) {}

    /** The {@code .prv} file: a header, then the records by time, and within a time by descending type. */
    void writeRecords(Writer out) throws IOException {
        String date = LocalDateTime.now(ZoneId.systemDefault())
                .format(DateTimeFormatter.ofPattern("dd/MM/yyyy 'at' HH:mm", Locale.ROOT));
        out.write("#Paraver (" + date + "):" + timeline.end() + "_ns:1(1):2:" + application(timeline.terminals) + ":"
                + application(timeline.channels) + "\n");
        List<TraceRecord> lines = new ArrayList<>();
        for (Span span : timeline.spans) {
            lines.add(new TraceRecord(span.begin, STATE, () -> state(span)));
            lines.add(new TraceRecord(span.begin, EVENT, () -> stepEvent(span, span.begin, span.worm.step() + 1)));
            lines.add(new TraceRecord(span.end, EVENT, () -> stepEvent(span, span.end, 0)));
        }
        timeline.messages.forEach(message ->
                lines.add(new TraceRecord(message.send().begin, COMMUNICATION, () -> communication(message))));
        lines.sort(Comparator.comparingLong(TraceRecord::time).thenComparingInt(line -> -line.type()));
        for (TraceRecord line : lines) {
            out.write(line.type() + ":" + line.text().get() + "\n");
        }
    }

    /** The {@code .pcf} file: the names and colours of states, and the name of the event. */
    void writeLabels(Writer out) throws IOException {
        out.write("DEFAULT_OPTIONS\n\nLEVEL THREAD\nUNITS NANOSEC\n\nDEFAULT_SEMANTIC\n\nTHREAD_FUNC State As Is\n");
        out.write("\nSTATES\n0 Idle\n");
        for (Activity activity : Activity.values()) {
            out.write(number(activity) + " " + activity.label + "\n");
        }
        out.write("\nSTATES_COLOR\n0 {238,241,245}\n");
        for (int i = 0; i < COLOURS.size(); i++) {
            out.write((i + 1) + " " + COLOURS.get(i) + "\n");
        }
        out.write("\nEVENT_TYPE\n0 " + STEP_EVENT + " Step of the schedule\n");
    }

    /** The {@code .row} file: the names of applications, tasks and threads. */
    void writeRows(Writer out) throws IOException {
        List<RowOwner> owners = Stream.concat(timeline.terminals.stream(), timeline.channels.stream())
                .toList();
        writeLevel(out, "APPL", List.of("terminals", "channels"));
        writeLevel(out, "TASK", owners.stream().map(owner -> owner.name).toList());
        writeLevel(
                out,
                "THREAD",
                owners.stream()
                        .flatMap(owner -> IntStream.range(0, owner.rows()).mapToObj(owner::rowName))
                        .toList());
    }

    private static void writeLevel(Writer out, String level, List<String> names) throws IOException {
        out.write("LEVEL " + level + " SIZE " + names.size() + "\n");
        for (String name : names) {
            out.write(name.replaceAll("\\R", " ") + "\n");
        }
        out.write("\n");
    }

    private static String application(List<RowOwner> tasks) {
        return tasks.stream().map(task -> task.rows() + ":1").collect(joining(",", tasks.size() + "(", ")"));
    }

    /** No CPU, then the application, task and thread, each from 1. */
    private static String thread(Span span) {
        return "0:" + (span.owner.isChannel ? 2 : 1) + ":" + (span.owner.id + 1) + ":" + (span.row + 1);
    }

    private static int number(Activity activity) {
        return List.of(Activity.values()).indexOf(activity) + 1;
    }

    private static String state(Span span) {
        return thread(span) + ":" + span.begin + ":" + span.end + ":" + number(span.activity);
    }

    private static String stepEvent(Span span, long time, int value) {
        return thread(span) + ":" + time + ":" + STEP_EVENT + ":" + value;
    }

    /** Each end has a logical and a physical time. The size is in flits, and the tag is the step. */
    private String communication(DeliveredWorm message) {
        Span send = message.send();
        Span receive = message.receive();
        return thread(send) + ":" + send.begin + ":" + send.worm.headCrossed(-1) + ":" + thread(receive) + ":"
                + receive.end + ":" + receive.end + ":" + timeline.flits + ":" + (send.worm.step() + 1);
    }
}
