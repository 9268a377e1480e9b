package dev.lockstep.simulate;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;

/** The plain model's terminals. A worm that is ready takes the lowest free port, pays its start-up there, and leaves. */
final class PlainTerminals {
    /** The cycle of a worm that still waits for others. */
    static final long NOT_YET = Long.MAX_VALUE;

    private record Occupant(PlainWorm worm, long paid) {}

    private PlainTerminals() {}

    /** Runs until nothing can move any more. */
    static void run(PlainNetwork network, List<PlainWorm> worms, int startup, ToLongFunction<PlainWorm> ready) {
        List<PlainWorm> waiting = new ArrayList<>(worms);
        Map<PlainWire, Occupant> occupants = new HashMap<>();
        boolean more = true;
        while (more || !network.quiet()) {
            network.arrive();
            occupants.values().removeIf(occupant -> occupant.worm().injected >= 0);
            more = false;
            for (PlainWorm worm : List.copyOf(waiting)) {
                long cycle = ready.applyAsLong(worm);
                more |= cycle > network.now && cycle != NOT_YET;
                for (PlainWire port : network.portsFor(worm)) {
                    if (cycle <= network.now && !occupants.containsKey(port) && waiting.remove(worm)) {
                        occupants.put(port, new Occupant(worm, network.now + startup));
                    }
                }
            }
            for (Map.Entry<PlainWire, Occupant> entry : occupants.entrySet()) {
                more |= entry.getValue().paid() >= network.now;
                if (entry.getValue().paid() == network.now) {
                    entry.getKey().sending = entry.getValue().worm();
                }
            }
            network.decide();
        }
    }
}
