package dev.lockstep.format.export.plan;

import java.util.List;
import java.util.stream.IntStream;

/** A piece of one of a rank's buffers. */
public record BufferPosition(RankBuffer buffer, int index) {
    /** The caller's two buffers, and the memory that an exported program allocates. */
    public enum RankBuffer {
        INPUT,
        OUTPUT,
        SCRATCH
    }

    BufferPosition plus(int pieces) {
        return new BufferPosition(buffer, index + pieces);
    }

    static boolean areConsecutive(List<BufferPosition> positions) {
        return IntStream.range(1, positions.size())
                .allMatch(i -> positions.get(i).equals(positions.get(0).plus(i)));
    }
}
