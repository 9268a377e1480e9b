package dev.lockstep.simulate.message;

import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;

/**
 * A capacity that its users share max-min fairly: none gets more than its own rate, and those that want more than is
 * left get equal shares. While the rates fit, every use takes exactly its duration.
 *
 * <p>Users of one rate advance alike, so each rate has one virtual clock, as in fair queueing. Joining and leaving take
 * O(distinct rates + log users).
 */
final class SharedResource {
    /** Rounding error, in picoseconds, that does not count as a further one. */
    private static final double TOLERANCE = 1e-3;

    /** It ends when the clock of its rate shows {@code end}. */
    private record Use(long end, Runnable whenDone) implements Comparable<Use> {
        @Override
        public int compareTo(Use other) {
            return Long.compare(end, other.end);
        }
    }

    /** The users of one rate. Their clock is a whole part and a fraction, so that it is exact at full speed. */
    private static final class RateClass {
        final long rate;
        final PriorityQueue<Use> uses = new PriorityQueue<>(2);
        long clock;
        double fraction;
        double slowdown = 1;

        RateClass(long rate) {
            this.rate = rate;
        }

        /** The time until the first use ends, at the present share. */
        long remaining() {
            long left = uses.element().end() - clock;
            return Math.max(0, slowdown == 1 ? left : (long) Math.ceil((left - fraction) * slowdown - TOLERANCE));
        }

        void advance(long elapsed) {
            if (elapsed >= remaining()) {
                clock = uses.element().end();
                fraction = 0;
            } else if (slowdown == 1) {
                clock += elapsed;
            } else {
                double progress = fraction + elapsed / slowdown;
                clock += (long) progress;
                fraction = progress % 1;
            }
        }
    }

    private final long capacity;
    private final MessageClock clock;

    /** By ascending rate. */
    private final List<RateClass> classes = new ArrayList<>(1);

    private int users;
    private long updated;
    private long alarm = Long.MAX_VALUE;

    SharedResource(long capacity, MessageClock clock) {
        this.capacity = capacity;
        this.clock = clock;
    }

    /** Begins a use that would take so long at its full rate. */
    void use(long rate, long duration, Runnable whenDone) {
        advance();
        int index = 0;
        while (index < classes.size() && classes.get(index).rate < rate) {
            index++;
        }
        if (index == classes.size() || classes.get(index).rate != rate) {
            classes.add(index, new RateClass(rate));
        }
        RateClass peers = classes.get(index);
        peers.uses.add(new Use(peers.clock + duration + (peers.fraction > 0 ? 1 : 0), whenDone));
        users++;
        share();
    }

    private void advance() {
        if (clock.now() > updated) {
            for (RateClass peers : classes) {
                peers.advance(clock.now() - updated);
            }
            updated = clock.now();
        }
    }

    /** Water-filling, from the lowest rate up. */
    private void share() {
        long left = capacity;
        int unserved = users;
        long soonest = Long.MAX_VALUE;
        for (RateClass peers : classes) {
            if (peers.rate <= left / unserved) {
                peers.slowdown = 1;
                left -= peers.rate * peers.uses.size();
                unserved -= peers.uses.size();
            } else {
                peers.slowdown = (double) peers.rate * unserved / left;
            }
            soonest = Math.min(soonest, peers.remaining());
        }
        if (users > 0 && soonest < alarm - clock.now()) {
            alarm = clock.after(soonest, this::release);
        } else if (users > 0 && alarm == Long.MAX_VALUE) {
            throw MessageClock.overflow();
        }
    }

    /** An alarm that an earlier one has replaced does nothing. One that comes too soon only sets the next. */
    private void release() {
        if (clock.now() != alarm) {
            return;
        }
        alarm = Long.MAX_VALUE;
        advance();
        List<Use> ended = new ArrayList<>(2);
        for (RateClass peers : classes) {
            while (!peers.uses.isEmpty() && peers.uses.element().end() <= peers.clock) {
                ended.add(peers.uses.remove());
            }
        }
        users -= ended.size();
        classes.removeIf(peers -> peers.uses.isEmpty());
        share();
        ended.forEach(use -> use.whenDone().run());
    }
}
