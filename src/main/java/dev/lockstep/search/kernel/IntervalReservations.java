package dev.lockstep.search.kernel;

import dev.lockstep.schedule.Effort;
import org.jspecify.annotations.Nullable;

/**
 * Reservations in exact time, as a {@link UsageProfile} for each resource, so that memory follows the transfers and not their
 * length. One transfer at a time is {@linkplain #select selected}, and then fitted, claimed or released.
 */
public final class IntervalReservations {
    private static final int WORK_PER_CLAIM = 25;
    private static final int WORK_PER_LOOK = 2;

    private final ExactTiming timing;
    private final boolean mirrored;
    private final Effort effort;
    private final @Nullable UsageProfile[] profiles;
    private final Claims claims = new Claims();

    /** With {@code mirrored}, the clock runs backwards: a transfer starts with its arrival. The work is charged to an effort. */
    public IntervalReservations(ExactTiming timing, boolean mirrored, Effort effort) {
        this.timing = timing;
        this.mirrored = mirrored;
        this.effort = effort;
        profiles = new UsageProfile[timing.resources()];
    }

    public IntervalReservations select(int[] channels, long duration) {
        timing.claims(channels, duration, claims);
        if (mirrored) {
            claims.mirror(timing.latency(channels) + duration);
        }
        effort.spend((long) WORK_PER_CLAIM * (1 + claims.size()));
        return this;
    }

    /** The earliest start, from some time on, at which all claims fit. */
    public long earliestFit(long release) {
        long start = release;
        for (int i = 0, fitting = 0; fitting < claims.size(); i = i + 1 == claims.size() ? 0 : i + 1) {
            UsageProfile profile = profile(i);
            long limit = timing.capacity(claims.resource(i)) - claims.amount(i);
            long fit =
                    profile.earliest(start + claims.from(i), claims.until(i) - claims.from(i), limit) - claims.from(i);
            fitting = fit > start ? 1 : fitting + 1;
            start = fit;
            effort.spend(WORK_PER_CLAIM + WORK_PER_LOOK * profile.takeLooks());
        }
        return start;
    }

    /** The same without the gaps that lie further back than so many changes of some resource, which bounds the work. */
    public long recentFit(long release, int changes) {
        long start = release;
        for (int i = 0; i < claims.size(); i++) {
            start = Math.max(start + claims.from(i), profile(i).startOfLast(changes)) - claims.from(i);
        }
        return earliestFit(start);
    }

    public void claim(long start) {
        add(start, 1);
    }

    public void release(long start) {
        add(start, -1);
    }

    private void add(long start, int sign) {
        for (int i = 0; i < claims.size(); i++) {
            profile(i).add(start + claims.from(i), start + claims.until(i), sign * claims.amount(i));
        }
        effort.spend(2L * WORK_PER_CLAIM * claims.size());
    }

    private UsageProfile profile(int claim) {
        UsageProfile known = profiles[claims.resource(claim)];
        if (known == null) {
            known = new UsageProfile();
            profiles[claims.resource(claim)] = known;
        }
        return known;
    }
}
