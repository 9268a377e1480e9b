package dev.lockstep.format.network;

import org.jspecify.annotations.Nullable;

/**
 * How to treat the figures of a network's links.
 *
 * @param bandwidth {@code --bandwidth} as typed, for the links that state none
 * @param latency {@code --latency} as typed, for the links that state none
 */
public record LinkOptions(
        FigureUse use, @Nullable String bandwidth, @Nullable String latency) {
    /** The figures that the network states, and no others. */
    public static LinkOptions of(FigureUse use) {
        return new LinkOptions(use, null, null);
    }
}
