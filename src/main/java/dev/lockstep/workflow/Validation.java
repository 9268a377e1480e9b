package dev.lockstep.workflow;

import dev.lockstep.bound.Bounds;
import dev.lockstep.format.ScheduleFile;
import dev.lockstep.input.Names;
import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.Certificate;
import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.TimeFormat;
import dev.lockstep.validate.CertificateChecker;
import dev.lockstep.validate.CertificateChecker.Recheck;
import dev.lockstep.validate.Validator;
import dev.lockstep.validate.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The judgement of a schedule file. Nothing that the file says about itself is trusted: the bound is worked out again,
 * or follows from a certificate that has been rechecked.
 *
 * @param verdict on the schedule, and then on the certificate
 * @param bound the best bound that was proven here; null unless the schedule itself is valid
 * @param claimed the file's own bound where it is higher than that, as an exhaustive one may be, and the schedule does
 *     not refute it; it has not been rechecked
 * @param overall the bound or, for a placed schedule, one that holds for every placement
 */
public record Validation(
        Schedule schedule,
        Verdict verdict,
        CertificateStatus certificate,
        @Nullable Bound bound,
        @Nullable Bound claimed,
        @Nullable Bound overall) {
    private static final long FLOW_EFFORT = 1_000 * Effort.MILLISECOND;

    private Validation(
            Schedule schedule,
            Verdict verdict,
            CertificateStatus certificate,
            @Nullable Bound bound,
            @Nullable Bound claimed) {
        this(
                schedule,
                verdict,
                certificate,
                bound,
                claimed,
                bound == null ? null : overallBound(schedule.problem(), bound));
    }

    /** A problem's own bound or, if its ranks have been placed, one that holds for every placement. */
    public static Bound overallBound(Problem problem, Bound own) {
        return problem.collective().isPlaced() && Bounds.dependsOnPlacement(problem)
                ? Bounds.anyPlacement(problem, () -> false)
                : own;
    }

    /** What became of the file's certificate. */
    public enum CertificateStatus {
        NONE,
        VERIFIED,
        REJECTED,
        /** It holds for the problem that the file states, and not for the one that overrides it. */
        OTHER_MODEL;

        @Override
        public String toString() {
            return Names.of(this);
        }
    }

    /** Judges a file under the model that it states. */
    public static Validation of(ScheduleFile file) {
        return of(file, () -> file);
    }

    /**
     * Judges a file whose model, network or collective may have been overridden.
     *
     * @param asWritten the same file without overrides; asked for only to tell a false certificate from one for
     *     another model
     */
    public static Validation of(ScheduleFile file, Supplier<ScheduleFile> asWritten) {
        Schedule schedule = file.schedule();
        Verdict verdict = Validator.check(schedule);
        Recheck recheck = recheck(file);
        Bound bound = verdict.valid()
                ? prove(schedule.problem(), verdict.time(), recheck == null ? null : recheck.bound())
                : null;
        if (recheck == null) {
            return new Validation(schedule, verdict, CertificateStatus.NONE, bound, claim(file, verdict.time(), bound));
        }
        if (recheck.verdict().valid()) {
            return new Validation(
                    schedule, verdict, CertificateStatus.VERIFIED, bound, claim(file, verdict.time(), bound));
        }
        Recheck stated = recheck(asWritten.get());
        return stated != null && stated.verdict().valid()
                ? new Validation(schedule, verdict, CertificateStatus.OTHER_MODEL, bound, null)
                : new Validation(schedule, verdict.and(recheck.verdict()), CertificateStatus.REJECTED, bound, null);
    }

    public boolean valid() {
        return verdict.valid();
    }

    /** The steps or slots, or the last arrival of a timed schedule. */
    public long time() {
        return verdict.time();
    }

    /** Whether the time equals a bound that was proven here, for every placement if it has one. A claim does not count. */
    public boolean optimal() {
        return valid() && overall != null && overall.time() == time();
    }

    /** A flow bound stands on its certificate alone, which must therefore prove all of it. */
    private static @Nullable Recheck recheck(ScheduleFile file) {
        Bound stated = file.bound();
        Certificate certificate = stated == null ? null : stated.certificate();
        if (stated == null || certificate == null) {
            return null;
        }
        long time = Math.max(certificate.time(), stated.kind().equals("flow") ? stated.time() : 0);
        return CertificateChecker.check(file.schedule().problem(), certificate.withTime(time));
    }

    private static Bound prove(Problem problem, long time, @Nullable Bound certified) {

        List<Bound> bounds = new ArrayList<>(Bounds.counting(problem, time));
        if (certified != null) {
            bounds.add(certified);
        }
        if (Bounds.best(bounds).time() < time) {
            Bounds.flow(problem, time, Effort.of(FLOW_EFFORT)).ifPresent(bounds::add);
        }
        Bound best = Bounds.best(bounds);
        if (best.time() > time) {
            throw new IllegalStateException("a valid schedule of " + TimeFormat.text(problem.model(), time)
                    + " contradicts the bound: " + best.reason());
        }
        return best;
    }

    private static @Nullable Bound claim(ScheduleFile file, long time, @Nullable Bound proven) {
        Bound stated = file.bound();
        boolean open = stated != null && proven != null && stated.time() > proven.time() && stated.time() <= time;
        return open ? stated : null;
    }
}
