package dev.lockstep.format.trace;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.simulate.Trace;
import dev.lockstep.simulate.Trace.Worm;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * A trace as spans of cycles on the rows of terminals and channels. Viewers want the spans of a row disjoint, so a
 * terminal or a channel gets as many rows as it has worms at once.
 */
final class Timeline {
    /** What a worm does during a span. A send lasts until its tail is delivered. */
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

    /** From {@code begin} up to {@code end}, which is later. */
    static final class Span {
        final Worm worm;
        final Activity activity;
        final RowOwner owner;
        final long begin;
        final long end;

        /** Within the owner, from 0. */
        int row;

        Span(Worm worm, Activity activity, RowOwner owner, long begin, long end) {
            this.worm = worm;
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

    /** A delivered worm, at both ends. */
    record DeliveredWorm(Span send, Span receive) {}

    final List<RowOwner> terminals;
    final List<RowOwner> channels;

    /** In the order in which they begin. */
    final List<Span> spans = new ArrayList<>();

    final List<DeliveredWorm> messages = new ArrayList<>();
    final int flits;
    private final Schedule schedule;

    /** Where the spans of worms that are stuck end. */
    private final long lastCycle;

    Timeline(Trace trace, Schedule schedule) {
        this.schedule = schedule;
        Network network = schedule.network();
        flits = trace.flits();
        lastCycle = trace.simulation().cycles() + 1;
        int highestEnd = schedule.steps().stream()
                .flatMap(List::stream)
                .mapToInt(transfer -> Math.max(transfer.sender(), transfer.receiver()))
                .max()
                .orElse(0);
        terminals = owners(false, Math.max(network.terminals(), highestEnd + 1), network::name);
        channels = owners(true, network.channels(), network::describe);
        trace.worms().stream().filter(worm -> worm.started() != Trace.NEVER).forEach(this::add);
        spans.sort(Comparator.comparingLong(span -> span.begin));
        spans.forEach(span -> span.owner.assignRow(span));
    }

    long end() {
        return spans.stream().mapToLong(span -> span.end).max().orElse(1);
    }

    Transfer transfer(Worm worm) {
        return schedule.steps().get(worm.step()).get(worm.index());
    }

    String name(int node) {
        return schedule.network().name(node);
    }

    private static List<RowOwner> owners(boolean areChannels, int count, IntFunction<String> names) {
        return IntStream.range(0, count)
                .mapToObj(id -> new RowOwner(areChannels, id, names.apply(id)))
                .toList();
    }

    private void add(Worm worm) {
        boolean arrived = worm.delivered() != Trace.NEVER;
        Activity sending = !arrived ? Activity.DEADLOCKED : worm.stall() > 0 ? Activity.STALLED : Activity.SENDING;
        RowOwner sender = terminals.get(transfer(worm).sender());
        Span send = new Span(worm, sending, sender, worm.started(), arrived ? worm.delivered() : lastCycle);
        spans.add(send);
        for (int hop = 0; hop < worm.hops() && worm.headCrossed(hop) != Trace.NEVER; hop++) {
            long end = worm.tailCrossed(hop) == Trace.NEVER ? lastCycle : worm.tailCrossed(hop) + 1;
            spans.add(new Span(worm, Activity.CARRYING, channels.get(worm.channel(hop)), worm.headCrossed(hop), end));
        }
        if (arrived) {
            RowOwner receiver = terminals.get(transfer(worm).receiver());
            Span receive = new Span(worm, Activity.RECEIVING, receiver, worm.headCrossed(worm.hops()), send.end);
            spans.add(receive);
            messages.add(new DeliveredWorm(send, receive));
        }
    }
}
