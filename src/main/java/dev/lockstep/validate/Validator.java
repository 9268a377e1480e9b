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
        Ledger ledger = new Ledger(schedule);
        Findings findings = new Findings(ledger);
        new PathRules(ledger, findings).check();
        new Capacities(ledger, findings).check();
        boolean sums = schedule.collective().payload() == Payload.SUM;
        new Chunks(ledger, findings).forEach(sums ? new Sums(ledger, findings) : new Deliveries(ledger, findings));
        return findings.verdict();
    }
}
