package dev.lockstep.schedule;

import java.util.List;

/**
 * The evidence for a flow bound: a whole length of 0 or more for each channel. The private chunks' shortest allowed
 * paths add up to some length, and a step offers the summed length of all channels, so their quotient bounds the steps.
 *
 * @param lengths by channel id
 * @param steps the bound that the lengths are said to prove
 */
public record Certificate(List<Long> lengths, int steps) {
    public Certificate {
        lengths = List.copyOf(lengths);
    }
}
