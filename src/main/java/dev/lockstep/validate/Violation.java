package dev.lockstep.validate;

import dev.lockstep.input.Names;
import java.util.List;
import java.util.OptionalInt;
import java.util.OptionalLong;

/**
 * One broken rule.
 *
 * @param message one line that stands alone: it names the step or time, the channel or node, and the transfers
 * @param step counted from 1; empty for a fault of the whole schedule, and in a timed schedule
 * @param time in a timed schedule, in its unit; empty for a fault of the whole schedule
 * @param transfers those involved; only the first if there are very many
 * @param channels channel ids, in bytes those of the merged network; for a deadlock, the cycle in order, in which
 *     transfer i leads from channel i to the next
 * @param nodes node ids
 */
public record Violation(
        Rule kind,
        String message,
        OptionalInt step,
        OptionalLong time,
        List<TransferPosition> transfers,
        List<Integer> channels,
        List<Integer> nodes) {

    /** The rules, in the order in which a step's violations are listed. */
    public enum Rule {
        START,
        ENDPOINT,
        MISSING_CHANNEL,
        MISSING_LANE,
        VC,
        ROUTING,
        SWITCHING,
        PACKING,
        CONGESTION,
        PORTS,
        UNKNOWN_CHUNK,
        NOT_HELD,
        DOUBLE_COUNT,
        WRITE_CONFLICT,
        UNDELIVERED,
        DEADLOCK,
        CERTIFICATE;

        /** The name that users see, such as {@code missing-channel}. */
        @Override
        public String toString() {
            return Names.of(this);
        }
    }

    /** The transfer {@code schedule.steps().get(step).get(index)}. Both count from 0. */
    public record TransferPosition(int step, int index) {}

    public Violation {
        transfers = List.copyOf(transfers);
        channels = List.copyOf(channels);
        nodes = List.copyOf(nodes);
    }

    /** A violation with no place in the schedule. */
    public Violation(Rule kind, String message) {
        this(kind, message, OptionalInt.empty(), OptionalLong.empty(), List.of(), List.of(), List.of());
    }
}
