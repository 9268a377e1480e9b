package dev.lockstep.format.trace;

import dev.lockstep.input.InputException;
import dev.lockstep.input.Plural;
import dev.lockstep.input.Quantities;
import java.util.Arrays;
import java.util.stream.LongStream;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/**
 * What some lines of a Paraver trace say of its traffic: the messages, each at the logical time of its send, and the
 * times at which a rank enters a collective call. Every record is checked, and parsing stops at the first fault.
 */
public final class RecordBlock {
    /** Extrae's event for MPI's collective calls. Its value names the call, and is 0 on return. */
    private static final long COLLECTIVE_CALL = 50_000_002;

    private static final long MAX_MESSAGE_BYTES = 1_000_000_000_000L;
    private static final int MAX_DIGITS = 18;

    /** A record's type, and the places of its fields. An event has pairs of type and value after its time. */
    private static final int STATE = 1;

    private static final int EVENT = 2;
    private static final int COMMUNICATION = 3;
    private static final int GLOBAL_COMMUNICATION = 4;
    private static final int APPLICATION = 2;
    private static final int TIME = 5;
    private static final int RECEIVING_APPLICATION = 8;
    private static final int RECEIVE_TIME = 12;
    private static final int SIZE = 13;

    /** Takes a message's time in ticks, its ranks and its bytes. */
    @FunctionalInterface
    public interface MessageVisitor {
        void visit(long time, int sender, int receiver, long bytes);
    }

    private final ParaverHeader header;
    private final byte[] text;
    private int at;
    private long[] fields = new long[64];

    /** Four entries for each message, as a {@link MessageVisitor} takes them. */
    private long[] messages = new long[256];

    private int messageEnd;
    private final LongStream.Builder collectiveCalls = LongStream.builder();

    /** The lines that were read, a faulty one included. */
    int lines;

    @Nullable
    InputException fault;

    /** The times of the first and the last message or collective call. */
    long firstTraffic = Long.MAX_VALUE;

    long lastTraffic = -1;

    /** The latest time in any record, and in a state. */
    long lastTime;

    long lastStateEnd;

    /** The text ends in a line feed. */
    RecordBlock(ParaverHeader header, byte[] text) {
        this.header = header;
        this.text = text;
        try {
            while (at < text.length) {
                lines++;
                readLine();
            }
        } catch (InputException e) {
            fault = e;
        }
    }

    public void forEachMessage(MessageVisitor visitor) {
        for (int i = 0; i < messageEnd; i += 4) {
            visitor.visit(messages[i], (int) messages[i + 1], (int) messages[i + 2], messages[i + 3]);
        }
    }

    /** Their times. It may be called once. */
    public LongStream collectiveCalls() {
        return collectiveCalls.build();
    }

    int bytes() {
        return text.length;
    }

    /** Comments and the lines that define communicators are passed over. */
    private void readLine() {
        skipBlanks();
        if (text[at] == '#' || ((text[at] == 'c' || text[at] == 'i') && text[at + 1] == ':')) {
            at = ArrayUtils.indexOf(text, (byte) '\n', at);
        } else if (text[at] != '\n') {
            readRecord(readFields());
        }
        at++;
    }

    private void skipBlanks() {
        while (text[at] == '\r' || text[at] == ' ' || text[at] == '\t') {
            at++;
        }
    }

    /** Returns their number. A figure too long for a long, as the value of an event may be, becomes the greatest. */
    private int readFields() {
        byte[] bytes = text;
        int next = at;
        int count = 0;
        do {
            boolean negative = bytes[next] == '-';
            int first = negative ? ++next : next;
            long value = 0;
            for (int digit = bytes[next] - '0'; digit >= 0 && digit <= 9; digit = bytes[++next] - '0') {
                value = 10 * value + digit;
            }
            if (next == first) {
                throw notANumber(count + 1);
            }
            if (count == fields.length) {
                fields = Arrays.copyOf(fields, 2 * count);
            }
            fields[count++] = next - first > MAX_DIGITS ? Long.MAX_VALUE : negative ? -value : value;
        } while (bytes[next++] == ':');
        at = next - 1;
        skipBlanks();
        if (bytes[at] != '\n') {
            throw notANumber(count);
        }
        return count;
    }

    private static InputException notANumber(int field) {
        return new InputException(
                "field " + field + " is no whole number, and a record is whole numbers apart by colons");
    }

    private void readRecord(int count) {
        if (fields[0] == STATE) {
            requireFields(count == 8, "a state has 8 fields", count);
            lastStateEnd = Math.max(lastStateEnd, time(TIME + 1));
        } else if (fields[0] == EVENT) {
            requireFields(count >= 8 && count % 2 == 0, "an event has 6 fields and pairs of type and value", count);
            for (int type = TIME + 1; type < count; type += 2) {
                if (fields[type] == COLLECTIVE_CALL && fields[type + 1] != 0) {
                    collectiveCalls.add(trafficTime());
                }
            }
        } else if (fields[0] == COMMUNICATION) {
            requireFields(count == 15, "a communication has 15 fields", count);
            addMessage();
        } else if (fields[0] == GLOBAL_COMMUNICATION) {
            return;
        } else {
            throw new InputException("no record has the type " + fields[0]);
        }
        time(TIME);
    }

    private static void requireFields(boolean right, String rule, int count) {
        if (!right) {
            throw new InputException(rule + ", and this line has " + Plural.count(count, "field"));
        }
    }

    private void addMessage() {
        if (fields[SIZE] < 0 || fields[SIZE] > MAX_MESSAGE_BYTES) {
            throw new InputException("the size of a message, field " + (SIZE + 1) + ", must be from 0 to "
                    + Quantities.formatBytes(MAX_MESSAGE_BYTES));
        }
        time(RECEIVE_TIME);
        if (messageEnd == messages.length) {
            messages = Arrays.copyOf(messages, 4 * messageEnd);
        }
        messages[messageEnd] = trafficTime();
        messages[messageEnd + 1] = header.rank(fields[APPLICATION], fields[APPLICATION + 1]);
        messages[messageEnd + 2] = header.rank(fields[RECEIVING_APPLICATION], fields[RECEIVING_APPLICATION + 1]);
        messages[messageEnd + 3] = fields[SIZE];
        messageEnd += 4;
    }

    /** A little past the end is let through, since tools that cut a trace keep the messages that cross the cut. */
    private long trafficTime() {
        long time = time(TIME);
        if (time > header.duration() + header.duration() / 4) {
            throw new InputException(
                    "the time in field " + (TIME + 1) + " is far past the header's end, " + header.duration());
        }
        firstTraffic = Math.min(firstTraffic, time);
        lastTraffic = Math.max(lastTraffic, time);
        return time;
    }

    private long time(int field) {
        if (fields[field] < 0) {
            throw new InputException("the time in field " + (field + 1) + " is negative");
        }
        lastTime = Math.max(lastTime, fields[field]);
        return fields[field];
    }
}
