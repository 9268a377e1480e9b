package dev.lockstep.validate;

import dev.lockstep.validate.Violation.Rule;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.PriorityQueue;
import java.util.function.Supplier;

/** Counts all violations and keeps the earliest of each kind. Only those that are kept are put into words. */
final class ViolationCollector {
    /** The time of a violation that has none. It sorts after every real time. */
    static final long NO_TIME = Long.MAX_VALUE;

    private static final int MAX_TRANSFERS = 4_096;
    private static final Comparator<KeptViolation> ORDER = Comparator.comparingLong(KeptViolation::time)
            .thenComparing(KeptViolation::kind)
            .thenComparingLong(KeptViolation::serial);

    /** What a violation says and involves. Transfers are given by their numbers in the {@link TransferIndex}. */
    record Detail(String message, List<Integer> transfers, List<Integer> channels, List<Integer> nodes) {}

    private record KeptViolation(Rule kind, long time, long serial, Detail detail) {}

    private final TransferIndex index;
    private final Map<Rule, PriorityQueue<KeptViolation>> latestFirst = new EnumMap<>(Rule.class);
    private long count;

    ViolationCollector(TransferIndex index) {
        this.index = index;
    }

    /** Records a violation at a time, or in a step counted from 0. */
    void add(Rule kind, long time, Supplier<Detail> detail) {
        count++;
        PriorityQueue<KeptViolation> kept =
                latestFirst.computeIfAbsent(kind, unused -> new PriorityQueue<>(ORDER.reversed()));
        if (kept.size() == Verdict.MAX_PER_KIND) {
            if (kept.element().time() <= time) {
                return;
            }
            kept.remove();
        }
        kept.add(new KeptViolation(kind, time, count, detail.get()));
    }

    /** Records a violation by one transfer, where the description completes a sentence about it. */
    void addForTransfer(Rule kind, int number, Supplier<String> description, Integer... nodes) {
        add(
                kind,
                index.start(number),
                () -> new Detail(
                        "transfer " + index.describe(number) + " " + description.get(),
                        List.of(number),
                        List.of(),
                        List.of(nodes)));
    }

    Verdict verdict(long time) {
        return new Verdict(
                latestFirst.values().stream()
                        .flatMap(PriorityQueue::stream)
                        .sorted(ORDER)
                        .map(this::violation)
                        .toList(),
                count,
                time);
    }

    private Violation violation(KeptViolation entry) {
        Detail detail = entry.detail();
        boolean placed = entry.time() != NO_TIME;
        boolean timed = index.model().isTimed();
        return new Violation(
                entry.kind(),
                placed ? index.timeName(entry.time()) + ": " + detail.message() : detail.message(),
                placed && !timed ? OptionalInt.of((int) entry.time() + 1) : OptionalInt.empty(),
                placed && timed ? OptionalLong.of(entry.time()) : OptionalLong.empty(),
                detail.transfers().stream()
                        .limit(MAX_TRANSFERS)
                        .map(index::position)
                        .toList(),
                detail.channels(),
                detail.nodes());
    }
}
