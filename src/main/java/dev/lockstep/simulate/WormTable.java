package dev.lockstep.simulate;

import dev.lockstep.schedule.LoneWorm;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.simulate.engine.LinkLatencies;
import java.util.Arrays;
import java.util.List;

/**
 * The transfers of some consecutive steps, numbered in order, with the cycles of their events. An event that has not
 * happened is -1.
 */
final class WormTable {
    /** A hop that takes any free virtual channel. */
    static final int ANY_VC = -1;

    final Transfer[] transfers;
    final int[] steps;

    /** When the start-up ends, if no other worm keeps it from its port. Latency counts from here. */
    final long[] created;

    /** When the tail left the sender. */
    final long[] injected;

    final long[] delivered;

    /** The worm whose injection or delivery let the sender begin this one, or -1. */
    final int[] causes;

    private final int[] firstHops;
    private final int[] channels;
    private final int[] firstOfStep;
    private final int firstStep;
    private final LinkLatencies links;
    private final boolean timed;

    /** By hop: the virtual channel chosen where a timed schedule states none. Empty if none was chosen. */
    private byte[] chosenVcs = {};

    /** Takes the steps from one up to another, whose channels are listed worm after worm. */
    WormTable(Schedule schedule, int firstStep, int endStep, int[] channels, LinkLatencies links) {
        this.links = links;
        timed = schedule.model().isTimed();
        this.channels = channels;
        this.firstStep = firstStep;
        List<List<Transfer>> part = schedule.steps().subList(firstStep, endStep);
        transfers = part.stream().flatMap(List::stream).toArray(Transfer[]::new);
        steps = new int[transfers.length];
        firstOfStep = new int[part.size() + 1];
        for (int i = 0; i < part.size(); i++) {
            firstOfStep[i + 1] = firstOfStep[i] + part.get(i).size();
            Arrays.fill(steps, firstOfStep[i], firstOfStep[i + 1], firstStep + i);
        }
        firstHops = new int[transfers.length + 1];
        for (int worm = 0; worm < transfers.length; worm++) {
            firstHops[worm + 1] = firstHops[worm] + transfers[worm].hops();
        }
        created = new long[transfers.length];
        Arrays.fill(created, -1);
        injected = created.clone();
        delivered = created.clone();
        causes = new int[transfers.length];
    }

    int count() {
        return transfers.length;
    }

    /** The worm's place in its step. */
    int index(int worm) {
        return worm - firstOfStep[steps[worm] - firstStep];
    }

    int hops(int worm) {
        return firstHops[worm + 1] - firstHops[worm];
    }

    int channel(int worm, int hop) {
        return channels[firstHops[worm] + hop];
    }

    void setChannel(int worm, int hop, int channel) {
        channels[firstHops[worm] + hop] = channel;
    }

    /** The virtual channel of a hop, or {@link #ANY_VC}. */
    int vc(int worm, int hop) {
        if (!timed || transfers[worm].hasVcs()) {
            return transfers[worm].vc(hop);
        }
        return chosenVcs.length == 0 ? ANY_VC : chosenVcs[firstHops[worm] + hop];
    }

    void setVc(int worm, int hop, int vc) {
        if (chosenVcs.length == 0) {
            chosenVcs = new byte[firstHops[count()]];
            Arrays.fill(chosenVcs, (byte) ANY_VC);
        }
        chosenVcs[firstHops[worm] + hop] = (byte) vc;
    }

    /** By channel: the worms that cross it. */
    int[] wormsPerChannel(int channelCount) {
        int[] loads = new int[channelCount];
        Arrays.stream(channels, 0, firstHops[count()]).forEach(channel -> loads[channel]++);
        return loads;
    }

    boolean isTimed() {
        return timed;
    }

    int lateness(int worm, SimulationOptions options) {
        return options.lateness(steps[worm], transfers[worm].sender());
    }

    LoneWorm alone(int worm) {
        return links.loneWorm(links.router().flits(), hops(worm), hop -> channel(worm, hop));
    }

    long zeroLoadLatency(int worm) {
        return links.zeroLoadLatency(links.router().flits(), hops(worm), hop -> channel(worm, hop));
    }

    /** The part of the zero-load latency by which the tail follows the head. */
    long serialisation(int worm) {
        return zeroLoadLatency(worm) - links.zeroLoadLatency(1, hops(worm), hop -> channel(worm, hop));
    }
}
