package dev.lockstep.schedule;

import dev.lockstep.input.Quantities;
import dev.lockstep.network.ChannelFigures;
import dev.lockstep.network.Network;
import java.math.BigInteger;
import java.util.stream.Stream;
import org.apache.commons.math3.fraction.BigFraction;

/** The rates, durations and arrivals of a timed problem's transfers, in its unit. Their paths must exist. */
public final class TransferTimes {
    private TransferTimes() {}

    /** When a transfer's data has arrived, if nothing holds it up. */
    public static long arrival(Problem problem, Transfer transfer) {
        Model model = problem.model();
        return model.costs() instanceof Costs.Bytes
                ? firstArrival(problem, transfer) + duration(problem, transfer)
                : transfer.start()
                        + model.flitCosts().startup()
                        + LoneWorm.of(problem, transfer).latency();
    }

    /** The latest arrival of some transfers, or 0. */
    static long lastArrival(Problem problem, Stream<Transfer> transfers) {
        DurationCache known = new DurationCache(problem.collective(), TransferTimes::duration);
        return transfers
                .mapToLong(transfer -> problem.collective().isSized()
                        ? firstArrival(problem, transfer) + known.duration(transfer, rate(problem, transfer))
                        : arrival(problem, transfer))
                .max()
                .orElse(0);
    }

    /** When the first byte of a transfer reaches its receiver. */
    private static long firstArrival(Problem problem, Transfer transfer) {
        return transfer.start() + problem.model().byteCosts().startup() + latency(problem, transfer, transfer.hops());
    }

    /** The lowest bandwidth on the path of a transfer in bytes. */
    public static long rate(Problem problem, Transfer transfer) {
        long rate = Quantities.MAX_BYTES;
        for (int hop = 0; hop < transfer.hops(); hop++) {
            rate = Math.min(rate, figures(problem, transfer, hop).bandwidth());
        }
        return rate;
    }

    /** The summed latencies of so many first hops of a transfer in bytes. */
    public static long latency(Problem problem, Transfer transfer, int hops) {
        long latency = 0;
        for (int hop = 0; hop < hops; hop++) {
            latency += figures(problem, transfer, hop).latency();
        }
        return latency;
    }

    /** Its bytes over its rate, rounded up to a picosecond. */
    public static long duration(Problem problem, Transfer transfer) {
        Collective collective = problem.collective();
        return duration(collective.bytesOf(transfer), rate(problem, transfer));
    }

    /** The picoseconds that so many bytes take at a rate, rounded up. */
    public static long duration(BigFraction bytes, long rate) {
        BigInteger divisor = bytes.getDenominator().multiply(BigInteger.valueOf(rate));
        return bytes.getNumerator()
                .multiply(BigInteger.valueOf(Quantities.PICOSECONDS_PER_SECOND))
                .add(divisor)
                .subtract(BigInteger.ONE)
                .divide(divisor)
                .longValueExact();
    }

    private static ChannelFigures figures(Problem problem, Transfer transfer, int hop) {
        Network merged = problem.network().merged();
        return merged.figures(merged.channel(transfer.node(hop), transfer.node(hop + 1)));
    }
}
