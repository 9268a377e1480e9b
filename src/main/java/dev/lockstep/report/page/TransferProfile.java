package dev.lockstep.report.page;

import dev.lockstep.schedule.Costs;
import dev.lockstep.schedule.LoneWorm;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.schedule.TransferTimes;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;

/**
 * When a transfer uses the channels of its path, counted from its start in the unit of the model. Many transfers have
 * the same profile.
 *
 * @param flight the time until its data has arrived
 * @param rate in bytes a second; 1 unless the schedule is in bytes
 * @param bytes all that it carries; 0 unless the schedule is in bytes
 */
record TransferProfile(long flight, long rate, double bytes, List<Bar> bars) {
    /** A hop's use of its channel over a half-open interval, and of the band of its capacity between two shares. */
    record Bar(int hop, long from, long until, double bottom, double top) {
        Bar inBand(double newBottom, double newTop) {
            return new Bar(hop, from, until, newBottom, newTop);
        }
    }

    /** Each bar takes its whole channel. In bytes, a path that does not exist has no rate, and so no bars. */
    static TransferProfile of(Problem problem, Transfer transfer) {
        Model model = problem.model();
        if (model.costs() instanceof Costs.Bytes costs) {
            boolean routable = IntStream.range(0, transfer.hops())
                    .allMatch(hop -> problem.network().lanes(transfer.node(hop), transfer.node(hop + 1)) > 0);
            return routable ? inBytes(problem, transfer, costs) : new TransferProfile(1, 1, 0, List.of());
        }
        if (model.isTimed()) {
            LoneWorm worm = LoneWorm.of(problem, transfer);
            int startup = model.flitCosts().startup();
            List<Bar> bars = bars(transfer, hop -> startup + worm.head(hop), hop -> startup + worm.tail(hop) + 1);
            return new TransferProfile(startup + worm.latency(), 1, 0, bars);
        }
        return model.switching() == Switching.TDM
                ? new TransferProfile(transfer.hops() + 1L, 1, 0, bars(transfer, hop -> hop, hop -> hop + 1L))
                : new TransferProfile(1, 1, 0, bars(transfer, hop -> 0, hop -> 1));
    }

    TransferProfile withBars(List<Bar> others) {
        return new TransferProfile(flight, rate, bytes, others);
    }

    private static TransferProfile inBytes(Problem problem, Transfer transfer, Costs.Bytes costs) {
        long flight = TransferTimes.arrival(problem, transfer) - transfer.start();
        long duration = TransferTimes.duration(problem, transfer);
        IntToLongFunction entry = hop -> costs.startup() + TransferTimes.latency(problem, transfer, hop);
        List<Bar> bars = costs.holdLatency()
                ? bars(transfer, hop -> 0, hop -> flight)
                : bars(
                        transfer,
                        hop -> hop == 0 ? 0 : entry.applyAsLong(hop),
                        hop -> entry.applyAsLong(hop) + duration);
        double bytes = problem.collective().bytesOf(transfer).doubleValue();
        return new TransferProfile(flight, TransferTimes.rate(problem, transfer), bytes, bars);
    }

    private static List<Bar> bars(Transfer transfer, IntToLongFunction from, IntToLongFunction until) {
        return IntStream.range(0, transfer.hops())
                .mapToObj(hop -> new Bar(hop, from.applyAsLong(hop), until.applyAsLong(hop), 0, 1))
                .toList();
    }
}
