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
        TransferIndex ledger = new TransferIndex(schedule);
        ViolationCollector findings = new ViolationCollector(ledger);
        new PathCheck(ledger, findings).check();
        new CapacityCheck(ledger, findings).check();
        boolean sums = schedule.collective().payload() == Payload.SUM;
        new ChunkIndex(ledger, findings)
                .forEach(sums ? new ReductionCheck(ledger, findings) : new DeliveryCheck(ledger, findings));
        return findings.verdict();
    }
}
