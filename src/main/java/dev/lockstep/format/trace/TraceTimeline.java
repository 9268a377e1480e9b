package dev.lockstep.format.trace;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * A run as spans on the rows of terminals and channels. Viewers want the spans of a row disjoint, so a terminal or a
 * channel gets as many rows as it has messages at once. Time is in ticks: cycles or, for bytes, nanoseconds.
 */
final class TraceTimeline {
    /** What a message does during a span. A send lasts until all of it is delivered. */
    enum Activity {
        SENDING("Sending"),
        STALLED("Sending with a stall"),
        DEADLOCKED("Never delivered"),
        RECEIVING("Receiving"),
        CARRYING("Carrying a worm");

        final String label;

        Activity(String label) {
            this.label = label;
        }
    }

    /**
     * A transfer as it ran.
     *
     * @param tag its step or, in a timed schedule, its place in the order of the starts; from 1
     * @param size in flits or bytes
     * @param departed when its first data left the sender
     */
    record TracedMessage(Transfer transfer, int tag, long size, long departed, long stall) {}

    /** From {@code begin} up to {@code end}, which is later. */
    static final class Span {
        final TracedMessage message;
        final Activity activity;
        final RowOwner owner;
        final long begin;
        final long end;

        /** Within the owner, from 0. */
        int row;

        Span(TracedMessage message, Activity activity, RowOwner owner, long begin, long end) {
            this.message = message;
            this.activity = activity;
            this.owner = owner;
            this.begin = begin;
            this.end = Math.max(end, begin + 1);
        }
    }

    /** A terminal or a channel. */
    static final class RowOwner {
        final boolean isChannel;
        final int id;
        final String name;
        private final List<Long> rowFreeFrom = new ArrayList<>(List.of(0L));

        RowOwner(boolean isChannel, int id, String name) {
            this.isChannel = isChannel;
            this.id = id;
            this.name = name;
        }

        int rows() {
            return rowFreeFrom.size();
        }

        boolean isIdle() {
            return rowFreeFrom.get(0) == 0;
        }

        String rowName(int row) {
            return row == 0 ? name : name + " (" + (row + 1) + ")";
        }

        /** Spans must come in the order in which they begin. */
        private void assignRow(Span span) {
            while (span.row < rows() && rowFreeFrom.get(span.row) > span.begin) {
                span.row++;
            }
            if (span.row == rows()) {
                rowFreeFrom.add(span.end);
            }
            rowFreeFrom.set(span.row, span.end);
        }
    }

    /** A delivered message, at both ends. */
    record Delivery(Span send, Span receive) {}

    final Model model;
    final List<RowOwner> terminals;
    final List<RowOwner> channels;

    /** In the order in which they begin, once {@link #assignRows} has run. */
    final List<Span> spans = new ArrayList<>();

    final List<Delivery> deliveries = new ArrayList<>();

    /** An empty timeline, with the channels of the network that the run used. */
    TraceTimeline(Schedule schedule, Network network) {
        model = schedule.model();
        int highestEnd = schedule.stream()
                .mapToInt(transfer -> Math.max(transfer.sender(), transfer.receiver()))
                .max()
                .orElse(0);
        terminals = owners(false, Math.max(network.terminals(), highestEnd + 1), network::name);
        channels = owners(true, network.channels(), network::describe);
    }

    void addCarrying(TracedMessage message, int channel, long begin, long end) {
        spans.add(new Span(message, Activity.CARRYING, channels.get(channel), begin, end));
    }

    void addUndelivered(TracedMessage message, long started, long end) {
        spans.add(new Span(message, Activity.DEADLOCKED, terminals.get(message.transfer.sender()), started, end));
    }

    void addDelivered(TracedMessage message, long started, long arriving, long delivered) {
        Activity sending = message.stall > 0 ? Activity.STALLED : Activity.SENDING;
        Span send = new Span(message, sending, terminals.get(message.transfer.sender()), started, delivered);
        Span receive =
                new Span(message, Activity.RECEIVING, terminals.get(message.transfer.receiver()), arriving, send.end);
        spans.add(send);
        spans.add(receive);
        deliveries.add(new Delivery(send, receive));
    }

    TraceTimeline assignRows() {
        spans.sort(Comparator.comparingLong(span -> span.begin));
        spans.forEach(span -> span.owner.assignRow(span));
        return this;
    }

    long end() {
        return spans.stream().mapToLong(span -> span.end).max().orElse(1);
    }

    /** What the tag of a message counts. */
    String tagName() {
        return model.isTimed() ? "transfer" : "step";
    }

    private static List<RowOwner> owners(boolean areChannels, int count, IntFunction<String> names) {
        return IntStream.range(0, count)
                .mapToObj(id -> new RowOwner(areChannels, id, names.apply(id)))
                .toList();
    }
}
