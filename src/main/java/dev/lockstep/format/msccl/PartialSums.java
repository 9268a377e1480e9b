package dev.lockstep.format.msccl;

import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Transfer;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Whose contributions each rank holds of each piece of a reduction. In msccl-tools a send only ever adds to them. */
public final class PartialSums {
    private final Collective collective;

    /** By rank, block and piece. */
    private final Map<List<Integer>, BitSet> sums = new HashMap<>();

    public PartialSums(Collective collective) {
        this.collective = collective;
    }

    public boolean receiverHoldsAny(Transfer send) {
        return !sum(send.receiver(), send).isEmpty();
    }

    /** Whether a send includes every contribution that its receiver holds. */
    public boolean covers(Transfer send) {
        return sum(send.receiver(), send).stream().allMatch(sum(send.sender(), send)::get);
    }

    /** Whether a send includes some of the contributions that its receiver holds, and not all. */
    public boolean overlaps(Transfer send) {
        return sum(send.receiver(), send).intersects(sum(send.sender(), send)) && !covers(send);
    }

    /** Carries out the sends of a step, which all read the state before it. */
    public void applyStep(List<Transfer> step) {
        List<BitSet> sent = step.stream()
                .map(send -> (BitSet) sum(send.sender(), send).clone())
                .toList();
        for (int i = 0; i < step.size(); i++) {
            sum(step.get(i).receiver(), step.get(i)).or(sent.get(i));
        }
    }

    private BitSet sum(int rank, Transfer send) {
        return sums.computeIfAbsent(List.of(rank, send.target(), send.chunk()), unused -> {
            BitSet own = new BitSet();
            own.set(rank, collective.senders().contains(rank));
            return own;
        });
    }
}
