package dev.lockstep.search.list;

import dev.lockstep.graph.MinHeap;
import dev.lockstep.schedule.Effort;
import dev.lockstep.search.kernel.ExactTiming;
import dev.lockstep.search.kernel.IntervalReservations;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * The parallel scheme of list scheduling, for a draft of trees with one leg a transfer. The path that can start soonest
 * sends its most urgent leg, and packs in others that are waiting. A leg is urgent if much comes after it or its chunk is
 * early; a path is urgent if its channels have much left to carry.
 */
final class Dispatcher {
    private final Timetable draft;
    private final Dependencies dependencies;
    private final Effort effort;
    private final IntervalReservations reservations;
    private final Timetable.Builder result;
    private final List<PathQueue> queues = new ArrayList<>();
    private final TimeHeap pending;
    private final long[] releases;
    private final int[] awaited;

    /** By leg, from 0 to 1. */
    private final double[] urgencies;

    /** By channel: the size of the legs not yet sent, over its bandwidth. */
    private final double[] loads;

    private final double maxLoad;
    private final double patience;
    private final double balance;
    private final PackingLimit limit;

    /** The legs of one path whose data is on its way, by its arrival; and those whose data is there, by urgency. */
    private static final class PathQueue {
        final MinHeap expected = TimeHeap.plain();
        final MinHeap ready = TimeHeap.plain();
        long earliest;
    }

    /** The chunks are spread over the time that the timetable is expected to take. */
    Dispatcher(Timetable draft, long expectedTime, Recipe recipe, SplittableRandom random, Effort effort) {
        this.draft = draft;
        this.effort = effort;
        TimedInstance instance = draft.instance();
        dependencies = Dependencies.ofDraft(draft);
        effort.spend(600L * draft.size());
        reservations = new IntervalReservations(instance.timing(), false, effort);
        result = new Timetable.Builder(instance);
        releases = new long[draft.size()];
        awaited = new int[draft.size()];
        loads = new double[instance.network().channels()];
        for (int leg = 0; leg < draft.size(); leg++) {
            dependencies.forEachWaiting(leg, waiting -> awaited[waiting]++);
            addLoad(leg, 1);
            while (queues.size() <= draft.path(leg).id) {
                queues.add(new PathQueue());
            }
        }
        pending = new TimeHeap(queues.size());
        maxLoad = Arrays.stream(loads).max().orElse(0) + Double.MIN_NORMAL;
        double meanSpan = IntStream.range(0, draft.size())
                .mapToLong(draft::span)
                .average()
                .orElse(1);
        urgencies = urgencies(
                recipe.get(Gene.DEPTH_FIRST) * draft.pieces().chunks() / expectedTime,
                recipe.get(Gene.STAGGER) / draft.pieces().count(),
                recipe.get(Gene.NOISE),
                random);
        patience = recipe.get(Gene.PATIENCE) * meanSpan;
        balance = recipe.get(Gene.BALANCE);
        limit = new PackingLimit(instance, recipe, expectedTime);
    }

    private double[] urgencies(double tailWeight, double stagger, double noise, SplittableRandom random) {
        double[] tails = new double[draft.size()];
        double[] values = new double[tails.length];
        int[] order = draft.order();
        for (int i = order.length - 1; i >= 0; i--) {
            int leg = order[i];
            dependencies.forEachWaiting(leg, waiting -> tails[leg] = Math.max(tails[leg], tails[waiting]));
            tails[leg] += draft.span(leg);
            values[leg] = tailWeight * (tails[leg] + noise * random.nextDouble() * draft.span(leg))
                    - draft.pieces().chunk(draft.piece(leg))
                    - stagger * draft.piece(leg);
        }
        DoubleSummaryStatistics range = Arrays.stream(values).summaryStatistics();
        Arrays.setAll(
                values, leg -> (values[leg] - range.getMin()) / (range.getMax() - range.getMin() + Double.MIN_NORMAL));
        return values;
    }

    /** Empty if the effort runs out. */
    Optional<Timetable> run() {
        for (int leg = 0; leg < draft.size(); leg++) {
            if (awaited[leg] == 0) {
                expect(leg);
            }
        }
        while (!pending.isEmpty()) {
            if (effort.exhausted()) {
                return Optional.empty();
            }
            int id = pending.pop();
            PathQueue queue = queues.get(id);
            admit(queue, queue.ready.isEmpty() ? releases[queue.expected.peek()] : 0);
            int first = queue.ready.peek();
            TimedPath path = draft.path(first);
            admit(
                    queue,
                    reservations.select(path.channels, draft.duration(first)).earliestFit(queue.earliest));
            effort.spend(100);
            if (!pending.defer(id, queue.earliest + patience * (1 - urgency(queue.ready.peek())))) {
                send(queue, path);
            }
        }
        return Optional.of(result.build());
    }

    private void expect(int leg) {
        PathQueue queue = queues.get(draft.path(leg).id);
        queue.expected.push(TimeHeap.key((double) releases[leg]), leg);
        pending.offer(draft.path(leg).id, Math.max(releases[leg], queue.earliest) + patience * (1 - urgency(leg)));
    }

    /** Lets a path start no sooner than some time, and makes ready the legs whose data is there by then. */
    private void admit(PathQueue queue, long time) {
        queue.earliest = Math.max(queue.earliest, time);
        while (!queue.expected.isEmpty() && releases[queue.expected.peek()] <= queue.earliest) {
            int leg = queue.expected.pop();
            queue.ready.push(TimeHeap.key(1 - urgencies[leg]), leg);
        }
    }

    private double urgency(int leg) {
        int[] channels = draft.path(leg).channels;
        double highest = 0;
        for (int channel : channels) {
            highest = Math.max(highest, loads[channel]);
        }
        double load = (2 * highest + loads[channels[0]] + loads[channels[channels.length - 1]]) / (4 * maxLoad);
        return balance * load + (1 - balance) * urgencies[leg];
    }

    private void send(PathQueue queue, TimedPath path) {
        List<Integer> packed = new ArrayList<>();
        long units = 0;
        for (long maxUnits = limit.units(path); units < maxUnits && !queue.ready.isEmpty(); ) {
            int leg = queue.ready.pop();
            packed.add(leg);
            units += draft.pieces().units(draft.piece(leg));
            result.leg(draft.piece(leg), draft.isCopy(leg));
            addLoad(leg, -1);
        }
        long start = reservations.select(path.channels, path.duration(units)).earliestFit(queue.earliest);
        reservations.claim(start);
        result.transfer(path, start);
        long arrival = start + path.span(units);
        for (int leg : packed) {
            dependencies.forEachWaiting(leg, waiting -> {
                releases[waiting] = Math.max(releases[waiting], arrival);
                if (--awaited[waiting] == 0) {
                    expect(waiting);
                }
            });
        }
        effort.spend(300L * packed.size());
        if (!queue.ready.isEmpty() || !queue.expected.isEmpty()) {
            pending.offer(
                    path.id, (double) Math.max(start, queue.ready.isEmpty() ? releases[queue.expected.peek()] : 0));
        }
    }

    private void addLoad(int leg, int sign) {
        ExactTiming timing = draft.instance().timing();
        for (int channel : draft.path(leg).channels) {
            loads[channel] += sign * draft.pieces().units(draft.piece(leg)) * timing.slowness(channel);
        }
    }
}
