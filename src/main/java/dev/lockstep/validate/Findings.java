package dev.lockstep.validate;

import dev.lockstep.validate.Violation.Kind;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.PriorityQueue;
import java.util.function.Supplier;

/** Counts all violations and keeps the earliest of each kind. Only those that are kept are put into words. */
final class Findings {
    /** The step of a violation that belongs to none. It sorts after every real step. */
    static final int NO_STEP = Integer.MAX_VALUE;

    private static final int MAX_TRANSFERS = 4_096;
    private static final Comparator<Entry> ORDER =
            Comparator.comparingInt(Entry::step).thenComparing(Entry::kind).thenComparingLong(Entry::serial);

    /** What a violation says and involves. Transfers are given by their numbers in the {@link Ledger}. */
    record Detail(String message, List<Integer> transfers, List<Integer> channels, List<Integer> nodes) {}

    private record Entry(Kind kind, int step, long serial, Detail detail) {}

    private final Ledger ledger;
    private final Map<Kind, PriorityQueue<Entry>> latestFirst = new EnumMap<>(Kind.class);
    private long count;

    Findings(Ledger ledger) {
        this.ledger = ledger;
    }

    /** Notes a violation in a step, counted from 0. */
    void add(Kind kind, int step, Supplier<Detail> detail) {
        count++;
        PriorityQueue<Entry> kept = latestFirst.computeIfAbsent(kind, unused -> new PriorityQueue<>(ORDER.reversed()));
        if (kept.size() == Verdict.MAX_OF_A_KIND) {
            if (kept.element().step() <= step) {
                return;
            }
            kept.remove();
        }
        kept.add(new Entry(kind, step, count, detail.get()));
    }

    /** Notes a violation by one transfer, where the complaint completes a sentence about it. */
    void blame(Kind kind, int number, Supplier<String> complaint, Integer... nodes) {
        add(
                kind,
                ledger.step(number),
                () -> new Detail(
                        "transfer " + ledger.describe(number) + " " + complaint.get(),
                        List.of(number),
                        List.of(),
                        List.of(nodes)));
    }

    Verdict verdict() {
        return new Verdict(
                latestFirst.values().stream()
                        .flatMap(PriorityQueue::stream)
                        .sorted(ORDER)
                        .map(this::violation)
                        .toList(),
                count);
    }

    private Violation violation(Entry entry) {
        Detail detail = entry.detail();
        boolean placed = entry.step() != NO_STEP;
        return new Violation(
                entry.kind(),
                placed ? ledger.stepName(entry.step()) + ": " + detail.message() : detail.message(),
                placed ? OptionalInt.of(entry.step() + 1) : OptionalInt.empty(),
                detail.transfers().stream()
                        .limit(MAX_TRANSFERS)
                        .map(ledger::place)
                        .toList(),
                detail.channels(),
                detail.nodes());
    }
}
