package dev.lockstep.format.export;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/** The limits of the MSCCL runtime, by their names in Azure/msccl-executor-nccl at c6f6b36, in its default build. */
enum MscclLimit {
    RANKS("MAX_SUBS", 1_024, "ranks"),
    ELEMENTS("MAX_NODES", 4_095, "XML elements for one GPU"),
    STEPS("MSCCL_MAX_NUM_STEPS", 64, "steps in a thread block"),
    CHANNELS("MAXCHANNELS", 32, "channels"),
    AWAITED_BLOCKS("the 8 bits of dependentBid", 128, "thread blocks that others can wait for"),
    OFFSETS("the 16 bits of srcOffset", 32_768, "pieces in a buffer");

    /** MSCCL_MAX_NUM_THREAD_BLOCKS_PER_CHANNEL, which a layout keeps by taking more channels. */
    static final int BLOCKS_PER_CHANNEL = 32;

    private final String source;
    private final int max;
    private final String what;

    MscclLimit(String source, int max, String what) {
        this.source = source;
        this.max = max;
        this.what = what;
    }

    int max() {
        return max;
    }

    /** The first limit that a layout exceeds, in words. */
    static Optional<String> exceededBy(MscclLayout layout) {
        return Arrays.stream(values())
                .filter(limit -> limit.usedBy(layout) > limit.max)
                .findFirst()
                .map(limit -> String.format(
                        Locale.ROOT,
                        "it needs %,d %s, and the MSCCL runtime takes %,d (%s)",
                        limit.usedBy(layout),
                        limit.what,
                        limit.max,
                        limit.source));
    }

    private int usedBy(MscclLayout layout) {
        int ranks = layout.gpus().size();
        return switch (this) {
            case RANKS -> ranks;
            case ELEMENTS ->
                1
                        + ranks
                        + most(layout, gpu -> gpu.blocks().size() + lengths(gpu).sum());
            case STEPS -> most(layout, gpu -> lengths(gpu).max().orElse(0));
            case CHANNELS -> layout.channels();
            case AWAITED_BLOCKS ->
                most(
                        layout,
                        gpu -> gpu.awaited().stream()
                                .mapToInt(step -> gpu.id(step).block() + 1)
                                .max()
                                .orElse(0));
            case OFFSETS ->
                Math.max(
                        layout.piecesPerLoop(),
                        IntStream.range(0, ranks).map(layout::scratch).max().orElse(0));
        };
    }

    private static int most(MscclLayout layout, ToIntFunction<MscclGpu> figure) {
        return layout.gpus().stream().mapToInt(figure).max().orElse(0);
    }

    private static IntStream lengths(MscclGpu gpu) {
        return IntStream.range(0, gpu.blocks().size())
                .map(block -> gpu.steps(block).size());
    }
}
