package dev.lockstep.search.list;

import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongUnaryOperator;
import org.apache.commons.lang3.ArrayUtils;

/** The distinct paths that one construction has used. */
final class PathTable {
    private final TimedInstance instance;
    private final Map<IntBuffer, TimedPath> paths = new HashMap<>();
    private final Map<Long, LongUnaryOperator> durationsByRate = new HashMap<>();

    PathTable(TimedInstance instance) {
        this.instance = instance;
    }

    /** The array must not change afterwards. */
    TimedPath of(int... channels) {
        return paths.computeIfAbsent(
                IntBuffer.wrap(channels),
                key -> new TimedPath(paths.size(), channels, instance.timing(), durations(channels)));
    }

    /** The path over some channels of a list that leads away from the root of a tree, or towards it. */
    TimedPath of(int[] channels, int from, int to, boolean reversed) {
        int[] part = Arrays.copyOfRange(channels, from, to);
        if (reversed) {
            ArrayUtils.reverse(part);
        }
        return of(part);
    }

    private LongUnaryOperator durations(int[] channels) {
        long rate = Long.MAX_VALUE;
        for (int channel : channels) {
            rate = Math.min(rate, instance.network().figures(channel).bandwidth());
        }
        return durationsByRate.computeIfAbsent(
                rate,
                key -> instance.timing().duration(channels, instance.pieces().unitBytes()));
    }
}
