package dev.lockstep.schedule;

import java.util.List;
import java.util.stream.IntStream;

/**
 * The evidence for a flow bound: a whole length of 0 or more for each channel. The private chunks' shortest allowed
 * paths add up to some length, and a step offers the summed length of all channels, so their quotient bounds the steps.
 *
 * @param lengths by channel id
 * @param time the bound that the lengths are said to prove
 */
public record Certificate(List<Long> lengths, long time) {
    public Certificate {
        lengths = List.copyOf(lengths);
    }

    /** The time of a problem in steps. */
    public int steps() {
        return Math.toIntExact(time);
    }

    /** The channels that are at least a tenth as long as the longest; none if all are. */
    public List<Integer> bottleneck() {
        long longest = lengths.stream().mapToLong(Long::longValue).max().orElse(0);
        List<Integer> scarce = IntStream.range(0, lengths.size())
                .filter(channel -> lengths.get(channel) * 10 >= longest)
                .boxed()
                .toList();
        return scarce.size() == lengths.size() ? List.of() : scarce;
    }
}
