package dev.lockstep.search.kernel;

import dev.lockstep.input.Names;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Problem;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * What a transfer claims, when, and when its data can be used. This is the only class of the search that knows the
 * switching mode.
 *
 * <p>A transfer claims its injection port, its channels and its ejection port in that order, each {@link #delay} after
 * the one before. Its data can be sent on {@link #turnaround} after its {@link #end}.
 */
public final class Timing {
    private final Switching switching;
    private final int channels;
    private final int terminals;
    private final int[] delays;
    private final int hopDelay;
    private final boolean evenDelays;

    /** By element; empty if channels and ports have one span each. */
    private final int[] spans;

    private final int channelSpan;
    private final int portSpan;
    private final int turnaround;

    private Timing(Network network, Switching switching, int channelSpan, int portSpan) {
        this(
                network,
                switching,
                IntStream.generate(() -> switching == Switching.TDM ? 1 : 0)
                        .limit(network.channels())
                        .toArray(),
                new int[0],
                channelSpan,
                portSpan,
                1);
    }

    private Timing(
            Network network,
            Switching switching,
            int[] delays,
            int[] spans,
            int channelSpan,
            int portSpan,
            int turnaround) {
        this.switching = switching;
        this.delays = delays;
        this.spans = spans;
        this.channelSpan = channelSpan;
        this.portSpan = portSpan;
        this.turnaround = turnaround;
        channels = network.channels();
        terminals = network.terminals();
        hopDelay = Arrays.stream(delays).min().orElse(0);
        evenDelays = Arrays.stream(delays).allMatch(delay -> delay == hopDelay);
    }

    /** Worms whose steps are the ticks of a {@link TickGrid}. A claim holds its element from its time on, for its span. */
    static Timing inTicks(Network network, int[] delays, int[] spans, int turnaround) {
        return new Timing(network, Switching.WORMHOLE, delays, spans, 1, 1, turnaround);
    }

    public static Timing of(Problem problem) {
        return new Timing(problem.network(), problem.model().switching(), 1, 1);
    }

    /** Wormhole steps in which a claim takes a whole aligned block of steps, of one size for channels and one for ports. */
    public static Timing inBlocks(Network network, int channelSpan, int portSpan) {
        return new Timing(network, Switching.WORMHOLE, channelSpan, portSpan);
    }

    /** The time from the claim on a channel or port to the next claim of the same transfer. */
    public int delay(int element) {
        return element < channels ? delays[element] : 0;
    }

    /** The least delay of a channel. */
    public int hopDelay() {
        return hopDelay;
    }

    /** Whether every channel has that delay. */
    public boolean hasEvenDelays() {
        return evenDelays;
    }

    /** Whether the steps are ticks, so that a transfer takes many. */
    public boolean isInTicks() {
        return spans.length > 0;
    }

    /** The steps for which a transfer holds a channel, roughly. */
    public int transferLength() {
        return isInTicks() ? spans[0] : 1;
    }

    /** Two claims on an element that are at most so far apart overlap, whatever their times. */
    public int reach(int element) {
        return isInTicks() ? spans[element] - 1 : 0;
    }

    /** For how long a claim holds a channel or port. */
    public int span(int element) {
        return isInTicks() ? spans[element] : element < channels ? channelSpan : portSpan;
    }

    /** The first step that a claim at some time holds. */
    public int firstHeld(int element, int time) {
        int span = span(element);
        return span == 1 || isInTicks() ? time : time / span * span;
    }

    /** The length of a schedule is a multiple of this. */
    public int granularity() {
        return channelSpan * portSpan;
    }

    /** The time at which a route's chunk is delivered. */
    public int end(Route route) {
        int last = route.size() - 1;
        return route.time(last) + delay(route.element(last));
    }

    /** The time from a delivery until the receiver can send the chunk on. */
    public int turnaround() {
        return turnaround;
    }

    /** The time from the start of a transfer of so many hops until the receiver can send its chunk on. */
    public int latency(int hops) {
        return hops * hopDelay + turnaround();
    }

    /** The time of a claim in a schedule of so many steps that is run backwards. */
    public int mirrored(int element, int time, int steps) {
        return steps - 1 - time - delay(element);
    }

    /** Whether a path may pass through a terminal. */
    public boolean passesTerminals() {
        return switching != Switching.STORE_AND_FORWARD;
    }

    /** Whether a transfer that comes to a node must end there. */
    public boolean relaysAt(int node) {
        return !passesTerminals() && node < terminals;
    }

    /** Whether a private chunk may stop at terminals on its way. */
    public boolean relaysPrivateChunks() {
        return !passesTerminals();
    }

    /** Whether a chunk can cross any path within one step, so that the steps of private chunks can be reordered. */
    public boolean crossesInOneStep() {
        return passesTerminals() && hopDelay == 0 && !isInTicks();
    }

    /** The option that selects this timing, for messages. */
    public String option() {
        return "--switching " + Names.of(switching);
    }
}
