package dev.lockstep.search.list;

import dev.lockstep.schedule.Effort;
import dev.lockstep.search.kernel.IntervalReservations;
import dev.lockstep.search.tree.Pieces;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A small allreduce, with all pieces in every transfer. The terminals merge into ever larger clusters, and after each
 * merge every member has its cluster's sum: it either gets the sum of each other part and adds them to its own, or gets a
 * copy from a member that has done so. With a radix of 2 and a path between any two terminals, this is recursive doubling.
 */
final class ExchangeConstruction {
    private record Send(TimedPath path, boolean copy, long round) {}

    /** A way for a terminal to get its cluster's sum. */
    private record Option(List<TimedPath> paths, boolean copy, double time) {}

    private final TimedInstance instance;
    private final Pieces bundle;
    private final long units;
    private final Recipe recipe;
    private final SplittableRandom random;
    private final Effort effort;
    private final IntervalReservations reservations;

    /** By sender, then receiver: the fastest path. */
    private final @Nullable TimedPath[][] fastest;

    /** By terminal: when it has the sum of its cluster. */
    private long[] ready;

    private final List<Send> sends = new ArrayList<>();
    private long round;

    ExchangeConstruction(
            TimedInstance instance, List<TimedPath> paths, Recipe recipe, SplittableRandom random, Effort effort) {
        this.instance = instance;
        this.recipe = recipe;
        this.random = random;
        this.effort = effort;
        bundle = instance.pieces().bundle();
        units = bundle.units(0);
        reservations = new IntervalReservations(instance.timing(), false, effort);
        ready = new long[instance.network().terminals()];
        fastest = new TimedPath[ready.length][ready.length];
        for (TimedPath path : paths) {
            TimedPath known = fastest[path.sender][path.receiver];
            fastest[path.sender][path.receiver] = known == null || path.span(units) < known.span(units) ? path : known;
        }
    }

    Optional<Timetable> build() {
        List<List<Integer>> clusters =
                bundle.block(0).senders().stream().map(List::of).toList();
        for (int level = 0; clusters.size() > 1; level++) {
            int radix = recipe.count(level == 0 ? Gene.FIRST_RADIX : level == 1 ? Gene.SECOND_RADIX : Gene.LATER_RADIX);
            List<List<List<Integer>>> groups = group(clusters, radix);
            if (groups.size() == clusters.size() || !mergeAll(groups)) {
                return Optional.empty();
            }
            clusters = groups.stream()
                    .map(parts -> parts.stream().flatMap(List::stream).toList())
                    .toList();
        }
        return SerialScheduler.ofDraft(draft(), effort);
    }

    /** Each cluster in turn that is still alone takes in those nearest to all of its group, while they are equally near. */
    private List<List<List<Integer>>> group(List<List<Integer>> clusters, int radix) {
        List<List<Integer>> alone = new ArrayList<>(clusters);
        if (random.nextDouble() < recipe.get(Gene.NOISE)) {
            Collections.shuffle(alone, new Random(random.nextLong()));
        }
        List<List<List<Integer>>> groups = new ArrayList<>();
        while (!alone.isEmpty()) {
            List<List<Integer>> group = new ArrayList<>(List.of(alone.remove(0)));
            List<Double> distances = new ArrayList<>(Collections.nCopies(alone.size(), 0.0));
            for (double limit = Double.MAX_VALUE; group.size() < radix && !alone.isEmpty() && !effort.exhausted(); ) {
                List<Integer> last = group.get(group.size() - 1);
                for (int i = 0; i < alone.size(); i++) {
                    distances.set(
                            i, Math.max(distances.get(i), distance(last, alone.get(i)) + distance(alone.get(i), last)));
                }
                int nearest = distances.indexOf(Collections.min(distances));
                if (distances.get(nearest) > limit) {
                    break;
                }
                limit = Math.min(limit, recipe.get(Gene.SPREAD) * distances.remove(nearest));
                group.add(alone.remove(nearest));
            }
            groups.add(group);
        }
        return groups;
    }

    /** The mean time in which a terminal hears from a cluster. One with no path from there counts as twice the slowest. */
    private double distance(List<Integer> senders, List<Integer> receivers) {
        DoubleSummaryStatistics times = receivers.stream()
                .flatMap(receiver -> senders.stream()
                        .map(sender -> fastest[sender][receiver])
                        .filter(Objects::nonNull)
                        .map(path -> (double) path.span(units))
                        .min(Double::compare)
                        .stream())
                .mapToDouble(time -> time)
                .summaryStatistics();
        effort.spend(200 + 20L * senders.size() * receivers.size());
        return times.getCount() == 0
                ? Double.POSITIVE_INFINITY
                : (times.getSum() + 2 * times.getMax() * (receivers.size() - times.getCount())) / receivers.size();
    }

    private boolean mergeAll(List<List<List<Integer>>> groups) {
        long[] merged = ready.clone();
        long exchangeRound = ++round;
        boolean done = groups.stream()
                .filter(parts -> parts.size() > 1)
                .allMatch(parts -> merge(parts, merged, exchangeRound));
        ready = merged;
        return done;
    }

    /** The member that can have the sum soonest gets it next. */
    private boolean merge(List<List<Integer>> parts, long[] merged, long exchangeRound) {
        List<Integer> waiting =
                new ArrayList<>(parts.stream().flatMap(List::stream).toList());
        List<Integer> served = new ArrayList<>();
        TimeHeap pending = new TimeHeap(ready.length);
        waiting.forEach(member -> pending.offer(member, 0));
        while (!pending.isEmpty() && !effort.exhausted()) {
            int member = pending.pop();
            Option option = bestOption(member, parts, served, merged);
            if (Double.isInfinite(option.time()) || pending.defer(member, option.time())) {
                continue;
            }
            for (TimedPath path : option.paths()) {
                long start = fit(path, option.copy() ? merged : ready);
                reservations.claim(start);
                merged[member] = Math.max(merged[member], start + path.span(units));
                sends.add(new Send(path, option.copy(), option.copy() ? ++round : exchangeRound));
            }
            served.add(member);
            waiting.remove(Integer.valueOf(member));
            for (int other : waiting) {
                TimedPath path = fastest[member][other];
                if (path != null) {
                    pending.offer(other, copyTime(path, merged[member]));
                }
            }
        }
        return waiting.isEmpty();
    }

    private Option bestOption(int member, List<List<Integer>> parts, List<Integer> served, long[] merged) {
        List<TimedPath> sums = new ArrayList<>();
        double time = ready[member];
        for (List<Integer> part : parts) {
            if (!part.contains(member)) {
                TimedPath path = soonest(part, member, ready);
                time = path == null
                        ? Double.POSITIVE_INFINITY
                        : Math.max(time, fit(path, ready) + (double) path.span(units));
                Optional.ofNullable(path).ifPresent(sums::add);
            }
        }
        TimedPath copy = soonest(served, member, merged);
        double copied = copy == null ? Double.POSITIVE_INFINITY : copyTime(copy, fit(copy, merged));
        return copy != null && copied < time ? new Option(List.of(copy), true, copied) : new Option(sums, false, time);
    }

    private double copyTime(TimedPath path, long start) {
        return (start + (double) path.span(units)) * (1 - recipe.get(Gene.COPY_BIAS));
    }

    private @Nullable TimedPath soonest(List<Integer> senders, int receiver, long[] readyAt) {
        TimedPath soonest = null;
        long minArrival = Long.MAX_VALUE;
        for (int sender : senders) {
            TimedPath path = fastest[sender][receiver];
            long arrival = path == null ? Long.MAX_VALUE : fit(path, readyAt) + path.span(units);
            soonest = arrival < minArrival ? path : soonest;
            minArrival = Math.min(minArrival, arrival);
        }
        return soonest;
    }

    private long fit(TimedPath path, long[] readyAt) {
        return reservations.select(path.channels, path.duration(units)).earliestFit(readyAt[path.sender]);
    }

    /** The sends without those whose data a copy replaces before anyone has used it. */
    private Timetable draft() {
        boolean[] used = new boolean[ready.length];
        Arrays.fill(used, true);
        List<Send> kept = new ArrayList<>();
        for (List<Send> together : sends.stream()
                .collect(Collectors.groupingBy(Send::round, TreeMap::new, Collectors.toList()))
                .descendingMap()
                .values()) {
            List<Send> useful =
                    together.stream().filter(send -> used[send.path().receiver]).toList();
            useful.stream().filter(Send::copy).forEach(send -> used[send.path().receiver] = false);
            useful.forEach(send -> used[send.path().sender] = true);
            kept.addAll(useful);
        }
        Timetable.Builder builder = new Timetable.Builder(instance, bundle);
        kept.forEach(send -> builder.leg(0, send.copy()).transfer(send.path(), send.round()));
        return builder.build();
    }
}
