package dev.lockstep.validate;

import dev.lockstep.schedule.Kind.Payload;
import dev.lockstep.schedule.Schedule;

/**
 * Checks a schedule against every rule of its model, in three passes: each transfer by itself, each step for its
 * channels and ports, each chunk from its origin to its receivers. Time and memory are linear in the hops.
 */
public final class Validator {
    private Validator() {}

    public static Verdict check(Schedule schedule) {
        TransferIndex index = new TransferIndex(schedule);
        ViolationCollector violations = new ViolationCollector(index);
        new PathCheck(index, violations).check();
        new CapacityCheck(index, violations).check();
        boolean sums = schedule.collective().payload() == Payload.SUM;
        new ChunkIndex(index, violations)
                .forEach(sums ? new ReductionCheck(index, violations) : new DeliveryCheck(index, violations));
        return violations.verdict();
    }
}
