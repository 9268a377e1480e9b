package dev.lockstep.bound;

import dev.lockstep.bound.capacity.DelaySearch;
import dev.lockstep.bound.capacity.Ports;
import dev.lockstep.bound.capacity.Throughput.Periodic;
import dev.lockstep.bound.capacity.Traversal;
import dev.lockstep.input.Plural;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.function.LongUnaryOperator;
import java.util.stream.Stream;

/**
 * The counts of {@link GrowthBound} in one direction: forwards from the senders, or backwards from the receivers. Each
 * terminal sends at the best pace that any has, from the moment at which it is informed.
 */
final class InformedSet {
    private static final int MAX_SHOWN = 5;
    private static final int MAX_SOURCES = 16;
    private static final int EFFORT_PER_EVENT = 100;

    /** The most deliveries that can have arrived by a time. */
    private record Total(long time, long deliveries) {}

    /** The ports of the terminals that were informed at one time, and the number and the time of their next send. */
    private record Cohort(long informed, long ports, long index, long next) {}

    private final BoundContext context;
    private final Wording wording;
    private final Traversal direction;
    private final Effort effort;
    private final List<Integer> sources;
    private final Set<Integer> sinks;
    private final List<Ports> ports;
    private final Periodic pace;
    private final int pieces;
    private final long overhead;
    /** The least time from the start of a transfer until its receiver can pass the chunk on. */
    private final long latency;

    InformedSet(BoundContext context, Traversal direction, Effort effort) {
        this.context = context;
        this.direction = direction;
        this.effort = effort;
        wording = context.wording();
        Collective collective = context.collective();
        sources = backwards() ? collective.receivers() : collective.senders();
        sinks = new HashSet<>(backwards() ? collective.senders() : collective.receivers());
        ports = context.terminals()
                .mapToObj(terminal -> context.resources().transfers(terminal, direction))
                .toList();
        pace = fastest(ports);
        pieces = collective.chunks()
                * (collective.kind() == Kind.ALLREDUCE ? collective.blocks().size() : 1);
        overhead = context.resources().overhead();
        latency = overhead + context.minHopDelay() * minHopsBetweenTerminals();
    }

    private static Periodic fastest(List<Ports> ports) {
        return ports.stream()
                .filter(each -> each.count() > 0)
                .map(Ports::pace)
                .reduce(Periodic::orFaster)
                .orElseThrow();
    }

    /** One if two terminals are neighbours, and otherwise two. */
    private int minHopsBetweenTerminals() {
        Network network = context.network();
        return context.channels()
                        .anyMatch(channel ->
                                network.isTerminal(network.from(channel)) && network.isTerminal(network.to(channel)))
                ? 1
                : 2;
    }

    /** One bound for each kind of source, and where hops take time one more for each of the first few. */
    Stream<Bound> lastChunks() {
        if (pace.gap() == 0 || overhead == 0) {
            return Stream.empty();
        }
        Set<List<Integer>> seen = new HashSet<>();
        List<Integer> active =
                sources.stream().filter(source -> otherSinks(source) > 0).toList();
        boolean hopsTakeTime =
                context.channels().anyMatch(channel -> context.resources().hopDelay(channel) > 0);
        return Stream.concat(
                active.stream()
                        .filter(source -> seen.add(List.of(ports.get(source).count(), otherSinks(source))))
                        .takeWhile(unused -> !effort.exhausted())
                        .map(this::everyTerminal),
                active.stream()
                        .limit(hopsTakeTime ? MAX_SOURCES : 0)
                        .takeWhile(unused -> !effort.exhausted())
                        .map(this::farTerminals));
    }

    private Bound everyTerminal(int source) {
        List<Total> totals = grow(Set.of(source), otherSinks(source), latency);
        long time = totals.get(totals.size() - 1).time();
        String name = context.network().name(source);
        return forLastChunk(
                source,
                time,
                (backwards()
                                ? "a sum at " + name + " can have the parts of at most "
                                : "data from " + name + " can be at no more than ")
                        + series(
                                totals,
                                total -> Math.min(total + 1, context.network().terminals()),
                                "terminal")
                        + ", so " + Plural.count(otherSinks(source) + 1L, "terminal") + " take " + wording.time(time));
    }

    /**
     * Counts at each terminal only the time beyond the delay of its shortest path from the source. Each transfer adds
     * at least its overhead to that, and so does each wait for a port, so in that time the informed set grows as it
     * would if hops took none.
     */
    private Bound farTerminals(int source) {
        DelaySearch search = context.hopDelays(direction, effort);
        search.startAt(source, 0);
        long[] delays = sinks.stream()
                .filter(sink -> sink != source)
                .mapToLong(search::to)
                .sorted()
                .toArray();
        List<Total> totals = grow(Set.of(source), delays.length, overhead);
        long far = 0;
        long distance = 0;
        long extra = 0;
        long before = 0;
        for (Total total : totals) {
            long delay = delays[(int) (delays.length - 1 - before)];
            if (delay + total.time() > distance + extra) {
                far = before + 1;
                distance = delay;
                extra = total.time();
            }
            before = total.deliveries();
        }
        String name = context.network().name(source);
        return forLastChunk(
                source,
                distance + extra,
                "even if hops took no time, "
                        + (backwards()
                                ? "a sum at " + name + " would collect from "
                                : "data from " + name + " would reach ")
                        + Plural.count(far, "terminal") + " only after " + wording.time(extra) + ", and so many are "
                        + wording.time(distance) + " of hops away or more: " + wording.total(distance) + " + "
                        + wording.total(extra) + " = " + wording.time(distance + extra));
    }

    /** The chunk that leaves a source last must still spread from there alone, which takes {@code time}. */
    private Bound forLastChunk(int source, long time, String reason) {
        long wait = context.countsTransfers() && ports.get(source).pace().gap() < Long.MAX_VALUE / 4 / pieces
                ? ports.get(source).spread(pieces)
                : 0;
        String queue = ", and one of its " + Plural.count(pieces, wording.noun(backwards())) + " must wait "
                + wording.time(wait) + " for a port, which makes " + wording.total(wait + time);
        return new Bound("growth", wait + time, wait == 0 ? reason : reason + queue);
    }

    /** All chunks together: few terminals have anything to send at first, and the receivers' ports limit the rest. */
    Stream<Bound> allDeliveries() {
        if (context.collective().isSized() || effort.exhausted()) {
            return Stream.empty();
        }
        long needed = pieces * sources.stream().mapToLong(this::otherSinks).sum();
        Ports arrivals = arrivals();
        List<Total> totals = grow(new HashSet<>(sources), needed, latency);
        int last = 0;
        long time = 0;
        for (int i = 0; i < totals.size(); i++) {
            long end = totals.get(i).time()
                    + arrivals.spread(needed - (i == 0 ? 0 : totals.get(i - 1).deliveries()));
            if (end > time) {
                time = end;
                last = i;
            }
        }
        boolean capped = time > totals.get(last).time();
        String start = last == 0
                ? "no transfer ends in less than " + wording.time(latency)
                : "the terminals that take part can make no more than "
                        + series(totals.subList(0, capped ? last : last + 1), total -> total, "transfer");
        return Stream.of(new Bound(
                "growth",
                time,
                (backwards() ? "counted from the end, " : "") + start
                        + (capped ? ", and then " + Plural.count(arrivals.count(), "transfer") + " at a time" : "")
                        + ", so " + Plural.count(needed, "transfer") + " take " + wording.time(time)));
    }

    /** The ports of all sinks together. */
    private Ports arrivals() {
        List<Ports> each = sinks.stream()
                .map(sink -> context.resources().transfers(sink, direction.opposite()))
                .toList();
        int count = each.stream().mapToInt(Ports::count).sum();
        if (context.halfDuplex() && context.minHopDelay() == 0) {
            // A transfer takes a link at its sender and a link at its receiver, in one step.
            Network network = context.network();
            int linkEnds = context.channels()
                    .filter(channel -> context.resourceOf(channel) == channel)
                    .map(channel -> (network.isTerminal(network.from(channel)) ? 1 : 0)
                            + (network.isTerminal(network.to(channel)) ? 1 : 0))
                    .sum();
            count = Math.min(count, linkEnds / 2);
        }
        return new Ports(count, fastest(each));
    }

    /** The totals at each time of an arrival, up to the one that reaches {@code needed}, if a transfer takes {@code lag}. */
    private List<Total> grow(Set<Integer> first, long needed, long lag) {
        int[] relays = context.terminals()
                .filter(terminal -> !first.contains(terminal))
                .map(terminal -> ports.get(terminal).count())
                .sorted()
                .toArray();
        int uninformed = relays.length;
        PriorityQueue<Cohort> cohorts = new PriorityQueue<>(Comparator.comparingLong(Cohort::next));
        cohorts.add(new Cohort(
                0, first.stream().mapToLong(source -> ports.get(source).count()).sum(), 0, 0));
        List<Total> totals = new ArrayList<>();
        for (long sent = 0; sent < needed; ) {
            long time = cohorts.element().next();
            while (cohorts.element().next() == time) {
                Cohort cohort = cohorts.remove();
                sent += cohort.ports();
                long index = cohort.index() + 1;
                cohorts.add(
                        new Cohort(cohort.informed(), cohort.ports(), index, cohort.informed() + pace.offset(index)));
                effort.spend(EFFORT_PER_EVENT);
            }
            totals.add(new Total(time + lag, sent));
            long joining = 0;
            while (uninformed > 0 && relays.length - uninformed < sent) {
                joining += relays[--uninformed];
            }
            if (joining > 0) {
                cohorts.add(new Cohort(time + lag, joining, 0, time + lag));
            }
        }
        effort.spend((long) EFFORT_PER_EVENT * relays.length);
        return totals;
    }

    private boolean backwards() {
        return direction == Traversal.BACKWARD;
    }

    private int otherSinks(int source) {
        return sinks.size() - (sinks.contains(source) ? 1 : 0);
    }

    /** The last few totals, as in {@code 3 terminals after 1 step, 13 after 2 and 63 after 3}. */
    private String series(List<Total> totals, LongUnaryOperator shown, String noun) {
        StringBuilder text = new StringBuilder();
        for (int i = Math.max(0, totals.size() - MAX_SHOWN); i < totals.size(); i++) {
            long count = shown.applyAsLong(totals.get(i).deliveries());
            long time = totals.get(i).time();
            text.append(
                    text.isEmpty()
                            ? Plural.count(count, noun) + " after " + wording.time(time)
                            : (i == totals.size() - 1 ? " and " : ", ") + Wording.number(count) + " after "
                                    + wording.total(time));
        }
        return text.toString();
    }
}
