package dev.lockstep.simulate.message;

import dev.lockstep.input.InputException;
import dev.lockstep.input.Quantities;
import java.util.PriorityQueue;

/** The present time in picoseconds, and the actions that are due later. */
final class MessageClock {
    private record Action(long time, int rank, Runnable body) implements Comparable<Action> {
        @Override
        public int compareTo(Action other) {
            return time == other.time ? Integer.compare(rank, other.rank) : Long.compare(time, other.time);
        }
    }

    private final PriorityQueue<Action> actions = new PriorityQueue<>();

    /** Apart from the others, so that a million distant starts do not slow the few actions that are near. */
    private final PriorityQueue<Action> starts = new PriorityQueue<>();

    private long now;

    static InputException overflow() {
        return new InputException(
                "the transfers would take more than 13 days: use a smaller --size or a higher bandwidth");
    }

    long now() {
        return now;
    }

    /** Runs an action after a delay, and returns its time. */
    long after(long delay, Runnable action) {
        if (delay > Quantities.MAX_PICOSECONDS - now) {
            throw overflow();
        }
        actions.add(new Action(now + delay, -1, action));
        return now + delay;
    }

    /** Starts a message, no earlier than a time. Starts follow the other actions of their time, lowest message first. */
    void start(long earliest, int message, Runnable action) {
        if (earliest > Quantities.MAX_PICOSECONDS) {
            throw overflow();
        }
        starts.add(new Action(Math.max(now, earliest), message, action));
    }

    void runToEnd() {
        while (!actions.isEmpty() || !starts.isEmpty()) {
            boolean startIsNext =
                    actions.isEmpty() || (!starts.isEmpty() && starts.element().compareTo(actions.element()) < 0);
            Action next = (startIsNext ? starts : actions).remove();
            now = next.time();
            next.body().run();
        }
    }
}
