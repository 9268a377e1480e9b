package dev.lockstep.schedule;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.Model.Switching;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A sequence of steps, each a set of transfers, for a problem. Nothing here says that it is valid. In a timed schedule a
 * step is the transfers that have the same {@linkplain Transfer#start start}, and the starts ascend.
 */
public record Schedule(Problem problem, List<List<Transfer>> steps) {
    public Schedule {
        steps = steps.stream().map(List::copyOf).toList();
    }

    /** A timed schedule. Transfers with the same start keep their order. */
    public static Schedule timed(Problem problem, List<Transfer> transfers) {
        List<List<Transfer>> steps = new ArrayList<>();
        long start = 0;
        for (Transfer transfer : transfers.stream()
                .sorted(Comparator.comparingLong(Transfer::start))
                .toList()) {
            if (steps.isEmpty() || transfer.start() > start) {
                steps.add(new ArrayList<>());
            }
            start = transfer.start();
            steps.get(steps.size() - 1).add(transfer);
        }
        return new Schedule(problem, steps);
    }

    /** Every transfer, step after step. */
    public Stream<Transfer> stream() {
        return steps.stream().flatMap(List::stream);
    }

    /** The {@link #length} or, in a timed schedule whose paths exist, the last arrival. It takes a pass over the transfers. */
    public long time() {
        return model().isTimed() ? TransferTimes.lastArrival(problem, stream()) : length();
    }

    public Network network() {
        return problem.network();
    }

    public Collective collective() {
        return problem.collective();
    }

    public Model model() {
        return problem.model();
    }

    public Schedule withModel(Model other) {
        return new Schedule(problem.withModel(other), steps);
    }

    /** The number of steps. Under TDM it is the number of slots up to and including the last ejection. */
    public int length() {
        if (model().isTimed()) {
            throw new IllegalStateException("a timed schedule has a time, and no length in steps");
        }
        if (model().switching() != Switching.TDM) {
            return steps.size();
        }
        int slots = 0;
        for (int slot = 0; slot < steps.size(); slot++) {
            for (Transfer transfer : steps.get(slot)) {
                slots = Math.max(slots, slot + transfer.hops() + 1);
            }
        }
        return slots;
    }

    public int transfers() {
        return steps.stream().mapToInt(List::size).sum();
    }

    /**
     * How many transfers an earlier schedule over the same node ids lacks in that step or, if they are timed, at any time.
     * Lanes and VCs do not count.
     */
    public int changesFrom(Schedule earlier) {
        if (model().isTimed()) {
            return unmatched(stream(), earlier.stream());
        }
        return IntStream.range(0, steps.size())
                .map(step -> unmatched(
                        steps.get(step).stream(),
                        step < earlier.steps.size() ? earlier.steps.get(step).stream() : Stream.empty()))
                .sum();
    }

    private static int unmatched(Stream<Transfer> transfers, Stream<Transfer> others) {
        Map<Transfer, Integer> surplus = new HashMap<>();
        transfers.forEach(transfer -> surplus.merge(bare(transfer), 1, Integer::sum));
        others.forEach(transfer -> surplus.merge(bare(transfer), -1, Integer::sum));
        return surplus.values().stream().mapToInt(count -> Math.max(0, count)).sum();
    }

    private static Transfer bare(Transfer transfer) {
        return transfer.withVcs(null).withLanes(null).startingAt(0);
    }
}
