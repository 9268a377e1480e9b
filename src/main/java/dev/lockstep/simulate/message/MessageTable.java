package dev.lockstep.simulate.message;

import dev.lockstep.input.InputException;
import dev.lockstep.input.Quantities;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.DurationCache;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Transfer;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import org.apache.commons.math3.fraction.BigFraction;

/** The channels, rate and times that each transfer has when it runs alone. Channels are those of the merged network. */
final class MessageTable {

    private final List<Transfer> transfers;
    private final Network network;
    private final long startup;

    /** The hops of all messages, one message after another. */
    private final int[] channels;

    private final int[] firstHop;
    private final long[] rates;
    private final long[] durations;
    private final long[] latencies;

    MessageTable(Problem problem, List<Transfer> transfers) {
        this.transfers = transfers;
        network = problem.network().merged();
        startup = problem.model().byteCosts().startup();
        channels = new int[transfers.stream().mapToInt(Transfer::hops).sum()];
        firstHop = new int[transfers.size() + 1];
        rates = new long[transfers.size()];
        durations = new long[transfers.size()];
        latencies = new long[transfers.size()];
        DurationCache known = new DurationCache(problem.collective(), MessageTable::picoseconds);
        for (int message = 0; message < transfers.size(); message++) {
            resolvePath(message);
            durations[message] = known.duration(transfers.get(message), rates[message]);
        }
    }

    int size() {
        return transfers.size();
    }

    Transfer transfer(int message) {
        return transfers.get(message);
    }

    int channel(int message, int hop) {
        return channels[firstHop[message] + hop];
    }

    long rate(int message) {
        return rates[message];
    }

    long duration(int message) {
        return durations[message];
    }

    /** That of the whole path. */
    long latency(int message) {
        return latencies[message];
    }

    /** From its start to its arrival. */
    long timeAlone(int message) {
        return startup + latencies[message] + durations[message];
    }

    /** The arrival that its own start promises. */
    long plannedArrival(int message) {
        return transfers.get(message).start() + timeAlone(message);
    }

    private void resolvePath(int message) {
        Transfer transfer = transfers.get(message);
        if (transfer.hops() == 0) {
            throw refusal(transfer, "has a path of one node");
        }
        firstHop[message + 1] = firstHop[message] + transfer.hops();
        rates[message] = Long.MAX_VALUE;
        for (int hop = 0; hop < transfer.hops(); hop++) {
            int channel = network.channel(transfer.node(hop), transfer.node(hop + 1));
            if (channel < 0) {
                throw refusal(
                        transfer,
                        "needs a channel " + network.name(transfer.node(hop)) + "->"
                                + network.name(transfer.node(hop + 1)) + ", which " + network + " lacks");
            }
            channels[firstHop[message] + hop] = channel;
            rates[message] = Math.min(rates[message], network.figures(channel).bandwidth());
            latencies[message] += network.figures(channel).latency();
            if (latencies[message] > Quantities.MAX_PICOSECONDS) {
                throw MessageClock.overflow();
            }
        }
    }

    private InputException refusal(Transfer transfer, String fault) {
        return new InputException("the transfer that leaves '" + network.name(transfer.sender()) + "' at "
                + Quantities.formatTime(transfer.start()) + " " + fault + ": mend its path");
    }

    private static long picoseconds(BigFraction bytes, long rate) {
        BigDecimal exact = new BigDecimal(bytes.getNumerator())
                .multiply(BigDecimal.valueOf(Quantities.PICOSECONDS_PER_SECOND))
                .divide(
                        new BigDecimal(bytes.getDenominator()).multiply(BigDecimal.valueOf(rate)),
                        0,
                        RoundingMode.CEILING);
        if (exact.compareTo(BigDecimal.valueOf(Quantities.MAX_PICOSECONDS)) > 0) {
            throw MessageClock.overflow();
        }
        return exact.longValue();
    }
}
