package dev.lockstep.search.kernel;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Removes steps from a partial schedule, with the routes that use them, and closes the gaps. */
public final class StepEditor {
    private static final int DROPPED = -1;

    private StepEditor() {}

    /** Keeps so many base steps: those worth the most or, so that pinned routes stay in their steps, the first. */
    public static PartialSchedule cut(PartialSchedule schedule, int kept, SplittableRandom random) {
        if (schedule.space().timing().isInTicks()) {
            return trim(schedule, kept, random);
        }
        double[] values = schedule.space().demands().stepValues(loads(schedule), random);
        boolean pinned = schedule.penalties().pinCount() > 0;
        int[] numbers = new int[values.length];
        IntStream.range(0, values.length)
                .boxed()
                .sorted(Comparator.comparingDouble(step -> pinned ? -step : values[step]))
                .limit(values.length - kept)
                .forEach(step -> numbers[step] = DROPPED);
        return PartialSchedule.unchecked(
                schedule.space().withMaxHops(List.of()), renumber(schedule, numbers), schedule.penalties(), kept);
    }

    /** A transfer takes many ticks, so these can only go at the beginning or at the end, whichever is worth less. */
    private static PartialSchedule trim(PartialSchedule schedule, int kept, SplittableRandom random) {
        double[] values = schedule.space().demands().stepValues(new int[2], random);
        int early = values[0] < values[1] ? schedule.baseSteps() - kept : 0;
        RouteTable routes = schedule.routes().edited(route -> {
            route.shift(0, -early);
            return route.start() >= 0 && schedule.space().timing().end(route) < kept;
        });
        return PartialSchedule.unchecked(schedule.space(), routes, schedule.penalties(), kept);
    }

    /** Drops the idle steps of a complete schedule. */
    static PartialSchedule compact(PartialSchedule schedule) {
        if (schedule.space().timing().isInTicks()) {
            int[] ticks = {1};
            schedule.routes()
                    .forEach(route -> ticks[0] =
                            Math.max(ticks[0], schedule.space().timing().end(route) + 1));
            return new PartialSchedule(schedule.space(), schedule.routes(), schedule.penalties(), ticks[0], 0, 0);
        }
        int[] numbers = Arrays.stream(loads(schedule))
                .map(load -> load == 0 ? DROPPED : 0)
                .toArray();
        int busy =
                (int) Arrays.stream(numbers).filter(number -> number != DROPPED).count();
        if (busy == numbers.length || schedule.space().timing().granularity() > 1) {
            return schedule;
        }
        return new PartialSchedule(
                schedule.space().withMaxHops(List.of()), renumber(schedule, numbers), schedule.penalties(), busy, 0, 0);
    }

    /** By step: its claims and deliveries. */
    private static int[] loads(PartialSchedule schedule) {
        Timing timing = schedule.space().timing();
        int[] loads = new int[schedule.baseSteps()];
        schedule.routes().forEach(route -> {
            loads[timing.end(route)]++;
            for (int i = 0; i < route.size(); i++) {
                loads[route.time(i)]++;
            }
        });
        return loads;
    }

    private static RouteTable renumber(PartialSchedule schedule, int[] numbers) {
        for (int step = 0, kept = 0; step < numbers.length; step++) {
            numbers[step] = numbers[step] == DROPPED ? DROPPED : kept++;
        }
        Timing timing = schedule.space().timing();
        return schedule.routes().edited(route -> {
            boolean survives = numbers[timing.end(route)] != DROPPED;
            for (int i = 0; survives && i < route.size(); i++) {
                route.set(i, route.element(i), numbers[route.time(i)]);
                survives = route.time(i) != DROPPED;
            }
            return survives;
        });
    }
}
