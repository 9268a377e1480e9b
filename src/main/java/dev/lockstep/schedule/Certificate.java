package dev.lockstep.schedule;

import java.util.List;
import java.util.stream.IntStream;

/**
 * The evidence for a flow bound: a whole length of 0 or more for each channel. The private chunks' shortest allowed
 * paths add up to some length, and each channel offers its own for every chunk that it can pass, which bounds the time.
 * Under store-and-forward with limited ports, a path also has the lengths of the ports at each terminal on it.
 *
 * @param lengths by channel id
 * @param sendLengths by terminal, the length of each port by which it sends; empty if all are 0
 * @param receiveLengths the same for the ports by which it receives
 * @param time the bound that the lengths are said to prove
 */
public record Certificate(List<Long> lengths, List<Long> sendLengths, List<Long> receiveLengths, long time) {

    public Certificate {
        lengths = List.copyOf(lengths);
        sendLengths = List.copyOf(sendLengths);
        receiveLengths = List.copyOf(receiveLengths);
    }

    /** With no lengths on ports. */
    public Certificate(List<Long> lengths, long time) {
        this(lengths, List.of(), List.of(), time);
    }

    public Certificate withTime(long other) {
        return new Certificate(lengths, sendLengths, receiveLengths, other);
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
