package dev.lockstep.simulate.engine;

import java.util.Arrays;

/** A timing wheel: a list of events for each of the next few cycles. */
final class TimingWheel {
    private final IntList[] slots;

    TimingWheel(int maxDelay) {
        slots = new IntList[2 * Integer.highestOneBit(maxDelay)];
        Arrays.setAll(slots, slot -> new IntList());
    }

    IntList at(long cycle) {
        return slots[(int) cycle & (slots.length - 1)];
    }

    boolean isEmpty() {
        for (IntList slot : slots) {
            if (slot.size > 0) {
                return false;
            }
        }
        return true;
    }
}
