package dev.lockstep.bound;

import static java.util.stream.Collectors.joining;

import dev.lockstep.input.Plural;
import dev.lockstep.network.Distances;
import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Kind;
import dev.lockstep.schedule.Model.Switching;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The counts of {@link GrowthBound} in one direction: forwards from the senders, or backwards from the receivers. */
final class InformedSet {
    private static final int MAX_SHOWN = 12;
    private static final int MAX_SOURCES = 16;

    private final BoundContext context;
    private final boolean backwards;
    private final List<Integer> sources;
    private final Set<Integer> sinks;
    private final IntUnaryOperator maxSends;
    private final IntUnaryOperator maxReceives;
    private final int pieces;
    /** The steps from a send to the first in which its receiver can pass the chunk on. */
    private final int delay;

    InformedSet(BoundContext context, boolean backwards) {
        this.context = context;
        this.backwards = backwards;
        Collective collective = context.collective();
        StepCapacity capacity = context.capacity();
        sources = backwards ? collective.receivers() : collective.senders();
        sinks = new HashSet<>(backwards ? collective.senders() : collective.receivers());
        maxSends = backwards ? capacity::maxReceives : capacity::maxSends;
        maxReceives = backwards ? capacity::maxSends : capacity::maxReceives;
        pieces = collective.chunks()
                * (collective.kind() == Kind.ALLREDUCE ? collective.blocks().size() : 1);
        delay = !slotted()
                ? 1
                : 1 + terminals().map(context.latency()::hopsFromNearest).min().orElseThrow();
    }

    Stream<Bound> lastChunksAndAllDeliveries() {
        return Stream.concat(lastChunks(), Stream.of(allDeliveries()));
    }

    /** One bound for each kind of source, and under TDM one more for each of the first few. */
    Stream<Bound> lastChunks() {
        Set<List<Integer>> seen = new HashSet<>();
        List<Integer> active =
                sources.stream().filter(source -> otherSinks(source) > 0).toList();
        return Stream.concat(
                active.stream()
                        .filter(source -> seen.add(List.of(maxSends.applyAsInt(source), otherSinks(source))))
                        .map(this::everyTerminal),
                active.stream().limit(slotted() ? MAX_SOURCES : 0).map(this::farTerminals));
    }

    private Bound everyTerminal(int source) {
        List<Long> totals = cumulativeDeliveries(Set.of(source), Long.MAX_VALUE, otherSinks(source), delay);
        String name = context.network().name(source);
        String unit = context.latency().unit();
        String reach = backwards
                ? "a sum at " + name + " can have the parts of at most "
                : "data from " + name + " can be at no more than ";
        return forLastChunk(
                source,
                totals.size(),
                unit + " by " + unit + ", " + reach
                        + series(
                                totals,
                                total -> Math.min(total + 1, context.network().terminals()))
                        + " terminals, so " + Plural.count(otherSinks(source) + 1L, "terminal") + " take "
                        + Plural.count(totals.size(), unit));
    }

    /**
     * Under TDM, count at each terminal only the slots beyond its distance from the source. An ejection takes one of
     * those and so does each wait for a port, so in them the informed set grows as it does in wormhole steps.
     */
    private Bound farTerminals(int source) {
        Distances distances = context.network().distances();
        int[] hops = sinks.stream()
                .filter(sink -> sink != source)
                .mapToInt(sink -> backwards ? distances.between(sink, source) : distances.between(source, sink))
                .sorted()
                .toArray();
        List<Long> totals = cumulativeDeliveries(Set.of(source), Long.MAX_VALUE, hops.length, 1);
        int far = 0;
        int extra = 0;
        for (int count = 1, slots = 1; count <= hops.length; count++) {
            slots += totals.get(slots - 1) < count ? 1 : 0;
            if (far == 0 || hops[hops.length - count] + slots > hops[hops.length - far] + extra) {
                far = count;
                extra = slots;
            }
        }
        int distance = hops[hops.length - far];
        return forLastChunk(
                source,
                distance + extra,
                "each slot beyond the hops lets " + (backwards ? "a sum at " : "data from ")
                        + context.network().name(source) + " cover more terminals ("
                        + series(totals.subList(0, extra), total -> total) + "), so " + Plural.count(far, "terminal")
                        + " at a distance of " + distance + " or more take " + distance + " + " + extra + " = "
                        + (distance + extra) + " slots");
    }

    /** The chunk that leaves a source last must still spread from there alone, which takes {@code steps}. */
    private Bound forLastChunk(int source, int steps, String reason) {
        int wait = Arithmetic.ceil(pieces, maxSends.applyAsInt(source)) - 1;
        String queue = ", and one of its " + context.describeChunks(pieces) + " must wait "
                + Plural.count(wait, context.latency().unit()) + " for a port, which makes " + (wait + steps);
        return new Bound("growth", wait + steps, wait == 0 ? reason : reason + queue);
    }

    /** All chunks together, while the terminals that have anything to send are still few. */
    private Bound allDeliveries() {
        long needed = pieces * sources.stream().mapToLong(this::otherSinks).sum();
        long maxPerStep = sinks.stream().mapToLong(maxReceives::applyAsInt).sum();
        if (!slotted()) {
            maxPerStep = Math.min(maxPerStep, context.capacity().maxTransfers());
        }
        List<Long> totals = cumulativeDeliveries(new HashSet<>(sources), maxPerStep, needed, delay);
        String unit = context.latency().unit();
        return new Bound(
                "growth",
                totals.size(),
                unit + " by " + unit + (backwards ? " from the end" : "") + ", the terminals that take part can make "
                        + series(totals, total -> total) + " useful transfers, so " + Plural.count(needed, "transfer")
                        + " take "
                        + Plural.count(totals.size(), unit));
    }

    /**
     * The maximum total of deliveries after each step, up to the step that reaches {@code needed}. A receiver can
     * forward a chunk {@code lag} steps after it was sent.
     */
    private List<Long> cumulativeDeliveries(Set<Integer> first, long maxPerStep, long needed, int lag) {
        long own = first.stream().mapToLong(maxSends::applyAsInt).sum();
        // Entry i becomes what the i + 1 other terminals with the most ports can send in a step.
        long[] relayed = terminals()
                .filter(terminal -> !first.contains(terminal))
                .mapToLong(terminal -> -maxSends.applyAsInt(terminal))
                .sorted()
                .map(Math::negateExact)
                .toArray();
        for (int i = 1; i < relayed.length; i++) {
            relayed[i] += relayed[i - 1];
        }
        List<Long> totals = new ArrayList<>();
        long sent = 0;
        long useful = 0;
        List<Long> informed = new ArrayList<>();
        while (useful < needed) {
            int sentIn = totals.size() - lag + 1;
            if (sentIn >= 0) {
                int relays = (int) Math.min(relayed.length, sentIn == 0 ? 0 : informed.get(sentIn - 1));
                long sends = own + (relays == 0 ? 0 : relayed[relays - 1]);
                sent += sends;
                useful += Math.min(sends, maxPerStep);
            }
            informed.add(sent);
            totals.add(useful);
        }
        return totals;
    }

    private boolean slotted() {
        return context.model().switching() == Switching.TDM;
    }

    private int otherSinks(int source) {
        return sinks.size() - (sinks.contains(source) ? 1 : 0);
    }

    private IntStream terminals() {
        return IntStream.range(0, context.network().terminals());
    }

    private static String series(List<Long> totals, LongUnaryOperator shown) {
        int skipped = Math.max(0, totals.size() - MAX_SHOWN);
        return totals.stream()
                .skip(skipped)
                .map(total -> Long.toString(shown.applyAsLong(total)))
                .collect(joining(", ", skipped > 0 ? "..., " : "", ""));
    }
}
