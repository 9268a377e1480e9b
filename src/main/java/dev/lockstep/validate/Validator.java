package dev.lockstep.validate;

import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Schedule;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/**
 * Checks a schedule against every rule of its model, in three passes: each transfer by itself, each channel and port
 * through time, each chunk from its origin to its receivers. Memory is linear in the hops, and so is the time but for
 * the sorting of a timed schedule's claims.
 */
public final class Validator {
    private Validator() {}

    /** A timed schedule whose times could overflow is refused. */
    public static Verdict check(Schedule schedule) {
        TransferIndex index = new TransferIndex(schedule);
        ViolationCollector violations = new ViolationCollector(index);
        new PathCheck(index, violations).check();
        IntToLongFunction arrivals = checkCapacities(index, violations);
        ReductionCheck sums = new ReductionCheck(index, arrivals, violations);
        DeliveryCheck deliveries = new DeliveryCheck(index, arrivals, violations);
        new ChunkIndex(index, violations)
                .forEach((chunk, transfers, copies) ->
                        (chunk.origin() == ChunkIndex.ANY ? sums : deliveries).check(chunk, transfers, copies));
        return violations.verdict(
                schedule.model().isTimed()
                        ? IntStream.range(0, index.size())
                                .mapToLong(arrivals)
                                .max()
                                .orElse(0)
                        : schedule.length());
    }

    /**
     * Whether the worms of a valid schedule in cycles cannot deadlock, however late any of them starts: the channel
     * dependency graph has no cycle. The virtual channels of a channel count as one if some hop on it states none.
     */
    public static boolean isDeadlockFree(Schedule schedule) {
        TransferIndex index = new TransferIndex(schedule);
        return DeadlockCheck.ofWorms(index, assignLanes(index)).isAcyclic();
    }

    /** A schedule in cycles in which every transfer states the lanes that it takes. A missing one is -1. */
    public static Schedule withStatedLanes(Schedule schedule) {
        TransferIndex index = new TransferIndex(schedule);
        HopIndex hops = assignLanes(index);
        return Schedule.timed(
                schedule.problem(),
                IntStream.range(0, index.size())
                        .mapToObj(number -> index.transfer(number)
                                .withLanes(IntStream.range(0, hops.hops(number))
                                        .map(hop -> hops.channel(number, hop))
                                        .map(channel -> channel == HopIndex.MISSING
                                                ? -1
                                                : index.network().lane(channel))
                                        .toArray()))
                        .toList());
    }

    /** Returns the arrival of each transfer. */
    private static IntToLongFunction checkCapacities(TransferIndex index, ViolationCollector violations) {
        if (!index.model().isTimed()) {
            new CapacityCheck(index, violations).check();
            return index::lastStep;
        }
        HopIndex hops = new HopIndex(index);
        if (index.model().unit() == Model.Unit.CYCLE) {
            WormTimetable timetable = new WormTimetable(index, hops);
            new WormClaimCheck(index, hops, timetable, violations).check();
            return timetable::arrival;
        }
        ByteTimetable timetable = new ByteTimetable(index, hops);
        new RateCheck(index, hops, timetable, violations).check();
        return timetable::arrival;
    }

    private static HopIndex assignLanes(TransferIndex index) {
        HopIndex hops = new HopIndex(index);
        if (index.network().merged().channels() < index.network().channels()) {
            new WormClaimCheck(index, hops, new WormTimetable(index, hops), new ViolationCollector(index))
                    .assignLanes();
        }
        return hops;
    }
}
