package dev.lockstep.validate;

import dev.lockstep.input.InputException;
import dev.lockstep.input.Quantities;
import dev.lockstep.network.ChannelFigures;
import dev.lockstep.schedule.Costs;
import dev.lockstep.schedule.DurationCache;
import java.math.BigInteger;
import org.apache.commons.math3.fraction.BigFraction;

/** The rate of each transfer of a schedule in bytes, and when it uses its channels and ports, in picoseconds. */
final class ByteTimetable {
    private static final BigInteger SECOND = BigInteger.valueOf(Quantities.PICOSECONDS_PER_SECOND);
    private static final BigInteger LONGEST = BigInteger.valueOf(Quantities.MAX_PICOSECONDS);

    private final TransferIndex index;
    private final HopIndex hops;
    private final Costs.Bytes costs;
    private final long[] rates;
    private final long[] durations;
    private final long[] arrivals;

    /** By the position of a hop: when the first byte enters its channel. */
    private final long[] entries;

    /** A hop that the network lacks takes no time. A time that could overflow is refused. */
    ByteTimetable(TransferIndex index, HopIndex hops) {
        this.index = index;
        this.hops = hops;
        costs = index.model().byteCosts();
        rates = new long[index.size()];
        durations = new long[index.size()];
        arrivals = new long[index.size()];
        entries = new long[hops.size()];
        DurationCache known = new DurationCache(index.collective(), ByteTimetable::duration);
        for (int number = 0; number < index.size(); number++) {
            long time = later(index.start(number), costs.startup());
            rates[number] = Long.MAX_VALUE;
            for (int hop = 0; hop < hops.hops(number); hop++) {
                entries[hops.position(number, hop)] = time;
                if (hops.channel(number, hop) != HopIndex.MISSING) {
                    ChannelFigures figures = index.network().figures(hops.channel(number, hop));
                    rates[number] = Math.min(rates[number], figures.bandwidth());
                    time = later(time, figures.latency());
                }
            }
            durations[number] = known.duration(index.transfer(number), rates[number]);
            arrivals[number] = later(time, durations[number]);
        }
    }

    long arrival(int number) {
        return arrivals[number];
    }

    /** In bytes a second. */
    long rate(int number) {
        return rates[number];
    }

    /** The use of a hop's channel. Hop -1 is the sender's port, and the hop after the last is the receiver's. */
    Claim claim(int number, int hop) {
        if (costs.holdLatency()) {
            return new Claim(number, hop, index.start(number), arrivals[number]);
        }
        if (hop <= 0) {
            return new Claim(
                    number, hop, index.start(number), index.start(number) + costs.startup() + durations[number]);
        }
        long from =
                hop == hops.hops(number) ? arrivals[number] - durations[number] : entries[hops.position(number, hop)];
        return new Claim(number, hop, from, from + durations[number]);
    }

    private static long duration(BigFraction bytes, long rate) {
        BigInteger[] whole = bytes.getNumerator()
                .multiply(SECOND)
                .divideAndRemainder(bytes.getDenominator().multiply(BigInteger.valueOf(rate)));
        return whole[0].min(LONGEST).longValueExact() + whole[1].signum();
    }

    private static long later(long time, long delay) {
        if (time >= Quantities.MAX_PICOSECONDS - delay) {
            throw new InputException("a transfer would arrive after more than 13 days, the longest time that Lockstep"
                    + " counts: use an earlier start, a smaller size or a higher bandwidth");
        }
        return time + delay;
    }
}
