package dev.lockstep.simulate;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.Schedule;
import java.util.List;

/** A cycle of worms, in which each waits for a virtual channel that the next one holds. */
public record Deadlock(List<WaitingTransfer> waits) {
    public Deadlock {
        waits = List.copyOf(waits);
    }

    /**
     * One worm of the cycle.
     *
     * @param step the step of its transfer, from 0
     * @param index the place of its transfer in that step, from 0
     * @param holds the channel that the worm before it waits for
     * @param waitsFor the channel that its head cannot enter
     */
    public record WaitingTransfer(int step, int index, int holds, int holdsVc, int waitsFor, int waitsForVc) {
        /** Such as {@code step 2, transfer 1}. */
        public String position(Schedule schedule) {
            return ChannelResolver.describePosition(schedule, step, index);
        }

        /** Such as {@code holds 0->1 (VC 0) and waits for 1->2 (VC 0)}. */
        public String describe(Network network) {
            return "holds " + network.describe(holds) + " (VC " + holdsVc + ") and waits for "
                    + network.describe(waitsFor) + " (VC " + waitsForVc + ")";
        }
    }
}
