package dev.lockstep.input;

import java.util.Locale;

/** The sizes past which input is refused. They keep a run within a 2 GB heap. */
public enum Limit {
    NODES(4_096, "nodes", "use a smaller network"),
    CHANNELS(262_144, "channels", "use a smaller network or fewer parallel links"),
    DELIVERIES(2_200_000, "deliveries", "use a smaller network, or fewer senders, receivers or chunks"),
    HOPS(24_000_000, "hops on shortest paths", "use a smaller network, or fewer senders, receivers or chunks"),
    PIECES(24_000_000, "pieces in packed transfers", "use a smaller network, or fewer senders, receivers or chunks"),
    TRANSFERS(4_500_000, "transfers", "use a smaller network, or fewer senders, receivers or chunks");

    private final int max;
    private final String unit;
    private final String advice;

    Limit(int max, String unit, String advice) {
        this.max = max;
        this.unit = unit;
        this.advice = advice;
    }

    public int max() {
        return max;
    }

    /** Refuses a count past the limit. It is a double so that callers can multiply sizes without overflow. */
    public void check(String subject, double count) {
        if (count > max) {
            String size = count < 1e15 ? String.format(Locale.ROOT, "%,.0f", count) : "too many";
            throw new InputException(String.format(
                    Locale.ROOT, "%s has %s %s and the limit is %,d: %s", subject, size, unit, max, advice));
        }
    }
}
