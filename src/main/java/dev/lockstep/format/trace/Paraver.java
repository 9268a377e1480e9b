package dev.lockstep.format.trace;

import static java.util.stream.Collectors.joining;

import dev.lockstep.format.trace.TraceTimeline.Activity;
import dev.lockstep.format.trace.TraceTimeline.Delivery;
import dev.lockstep.format.trace.TraceTimeline.RowOwner;
import dev.lockstep.format.trace.TraceTimeline.Span;
import dev.lockstep.input.InputException;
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
import org.apache.commons.lang3.StringUtils;

/**
 * The three files of a Paraver trace, with a tick as a nanosecond. The terminals are the tasks of application 1 and
 * the channels those of application 2; their rows are threads.
 */
final class Paraver {
    /** Paraver numbers the objects of a level, here the threads, with 16 bits. */
    private static final int MAX_OBJECTS = 65_535;

    private static final int STATE = 1;
    private static final int EVENT = 2;
    private static final int COMMUNICATION = 3;
    private static final int STEP_EVENT = 1;
    private static final List<String> COLOURS =
            List.of("{31,111,208}", "{240,140,0}", "{214,32,42}", "{26,152,80}", "{120,130,145}");

    /** A line of the trace, formatted only when it is written. */
    private record TraceRecord(long time, int type, Supplier<String> text) {}

    private final TraceTimeline timeline;
    private final List<RowOwner> channels;

    /** By channel: its task, from 1. */
    private final int[] channelTasks;

    /** Leaves out the idle channels if the rows would otherwise be too many, and refuses a run that still has too many. */
    Paraver(TraceTimeline timeline) {
        this.timeline = timeline;
        boolean allFit = rows(timeline.terminals) + rows(timeline.channels) <= MAX_OBJECTS;
        channels = timeline.channels.stream()
                .filter(channel -> allFit || channel.id == 0 || !channel.isIdle())
                .toList();
        long rows = rows(timeline.terminals) + rows(channels);
        if (rows > MAX_OBJECTS) {
            throw new InputException(String.format(
                    Locale.ROOT,
                    "this run needs %,d rows for its terminals and channels, and Paraver opens at most %,d:"
                            + " end the trace's name in .json, for Perfetto",
                    rows,
                    MAX_OBJECTS));
        }
        channelTasks = new int[timeline.channels.size()];
        for (int task = 0; task < channels.size(); task++) {
            channelTasks[channels.get(task).id] = task + 1;
        }
    }

    /** The {@code .prv} file: a header, then the records by time, and within a time by descending type. */
    void writeRecords(Writer out) throws IOException {
        String date = LocalDateTime.now(ZoneId.systemDefault())
                .format(DateTimeFormatter.ofPattern("dd/MM/yyyy 'at' HH:mm", Locale.ROOT));
        out.write("#Paraver (" + date + "):" + timeline.end() + "_ns:1(1):2:" + application(timeline.terminals) + ":"
                + application(channels) + "\n");
        List<TraceRecord> lines = new ArrayList<>();
        for (Span span : timeline.spans) {
            lines.add(new TraceRecord(span.begin, STATE, () -> state(span)));
            lines.add(new TraceRecord(span.begin, EVENT, () -> stepEvent(span, span.begin, span.message.tag())));
            lines.add(new TraceRecord(span.end, EVENT, () -> stepEvent(span, span.end, 0)));
        }
        timeline.deliveries.forEach(message ->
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
        out.write("\nEVENT_TYPE\n0 " + STEP_EVENT + " " + StringUtils.capitalize(timeline.tagName())
                + " of the schedule\n");
    }

    /** The {@code .row} file: the names of applications, tasks and threads. */
    void writeRows(Writer out) throws IOException {
        List<RowOwner> owners =
                Stream.concat(timeline.terminals.stream(), channels.stream()).toList();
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

    private static long rows(List<RowOwner> owners) {
        return owners.stream().mapToLong(RowOwner::rows).sum();
    }

    private static String application(List<RowOwner> tasks) {
        return tasks.stream().map(task -> task.rows() + ":1").collect(joining(",", tasks.size() + "(", ")"));
    }

    /** No CPU, then the application, task and thread, each from 1. */
    private String thread(Span span) {
        return "0:" + (span.owner.isChannel ? "2:" + channelTasks[span.owner.id] : "1:" + (span.owner.id + 1)) + ":"
                + (span.row + 1);
    }

    private static int number(Activity activity) {
        return List.of(Activity.values()).indexOf(activity) + 1;
    }

    private String state(Span span) {
        return thread(span) + ":" + span.begin + ":" + span.end + ":" + number(span.activity);
    }

    private String stepEvent(Span span, long time, int value) {
        return thread(span) + ":" + time + ":" + STEP_EVENT + ":" + value;
    }

    /** Each end has a logical and a physical time. */
    private String communication(Delivery message) {
        Span send = message.send();
        Span receive = message.receive();
        return thread(send) + ":" + send.begin + ":" + send.message.departed() + ":" + thread(receive) + ":"
                + receive.end + ":" + receive.end + ":" + send.message.size() + ":" + send.message.tag();
    }
}
