package dev.lockstep.simulate.engine;

import static dev.lockstep.simulate.engine.Segments.CREDITS;
import static dev.lockstep.simulate.engine.Segments.FLITS;
import static dev.lockstep.simulate.engine.Segments.HOP;
import static dev.lockstep.simulate.engine.Segments.LEFT;
import static dev.lockstep.simulate.engine.Segments.NEXT;
import static dev.lockstep.simulate.engine.Segments.NONE;
import static dev.lockstep.simulate.engine.Segments.PREVIOUS;

/**
 * The flits and credits in flight, each as the segment that it will reach, on timing wheels. A credit travels only if
 * a later flit of the same worm needs it; the tail's credit, which frees the virtual channel, is the engine's affair.
 */
final class Links {
    private final Router router;
    private final Segments segments;
    private final Wheel flits;
    private final Wheel credits;

    /** Whether credits to terminals are faster than those to routers, and whether ejection can run out of credits. */
    private final boolean earlySourceCredits;

    private final boolean sinkThrottles;

    Links(Router router, Segments segments) {
        this.router = router;
        this.segments = segments;
        flits = new Wheel(router.flitLag());
        credits = new Wheel(Math.max(router.creditLag(), router.sinkLoop()));
        earlySourceCredits = router.creditLag() != Router.INJECTION;
        sinkThrottles = router.buffer() < router.sinkLoop();
    }

    /** The credits with which a worm starts on an ejection port: all it needs, if they always return in time. */
    int sinkCredits() {
        return sinkThrottles ? router.buffer() : router.flits();
    }

    /** Counts in what arrives now, and lists the segments that thereby have both a flit and a credit again. */
    void arrive(long now, IntList woken) {
        receive(flits.at(now), FLITS, CREDITS, woken);
        receive(credits.at(now), CREDITS, FLITS, woken);
    }

    private void receive(IntList due, int counter, int otherCounter, IntList woken) {
        int[] flow = segments.flow;
        int[] targets = due.items;
        int[] ready = woken.reserve(due.size);
        int readyCount = woken.size;
        for (int i = 0; i < due.size; i++) {
            int segment = targets[i];
            int before = flow[segment + counter]++;
            ready[readyCount] = segment;
            readyCount += ((before - 1) & -flow[segment + otherCounter]) >>> 31;
        }
        woken.size = readyCount;
        due.size = 0;
    }

    /**
     * Sends a flit from each of these segments in routers, and a credit back. Those that can send again in the next
     * cycle go on to {@code ready}, the others to {@code paused}; those that sent their head go to {@code heads} too.
     */
    void cross(long now, IntList senders, IntList ready, IntList paused, IntList heads) {
        IntList returning = credits.at(now + router.creditLag());
        int firstCredit = returning.size;
        returnCredits(senders, returning);
        if (earlySourceCredits) {
            hurrySourceCredits(returning, firstCredit, credits.at(now + Router.INJECTION));
        }
        if (sinkThrottles) {
            returnSinkCredits(senders, credits.at(now + router.sinkLoop()));
        }
        send(senders, flits.at(now + router.flitLag()), ready, paused, heads);
    }

    /** As {@link #cross}, for segments at their sources. */
    void inject(long now, IntList senders, IntList ready, IntList paused, IntList heads) {
        send(senders, flits.at(now + Router.INJECTION), ready, paused, heads);
    }

    private void send(IntList senders, IntList inFlight, IntList ready, IntList paused, IntList heads) {
        int[] flow = segments.flow;
        int[] sending = senders.items;
        int count = senders.size;
        int[] targets = inFlight.reserve(count);
        int[] going = ready.reserve(count);
        int[] stopping = paused.reserve(count);
        int firstTarget = inFlight.size;
        int goingCount = ready.size;
        int stoppingCount = paused.size;
        int length = router.flits();
        for (int i = 0; i < count; i++) {
            int segment = sending[i];
            int stops = ((--flow[segment + FLITS] - 1) | (--flow[segment + CREDITS] - 1)) >>> 31;
            if (flow[segment + LEFT]-- == length) {
                heads.add(segment);
            }
            targets[firstTarget + i] = flow[segment + NEXT];
            going[goingCount] = segment;
            goingCount += 1 - stops;
            stopping[stoppingCount] = segment;
            stoppingCount += stops;
        }
        inFlight.size += count;
        ready.size = goingCount;
        paused.size = stoppingCount;
    }

    private void returnCredits(IntList senders, IntList returning) {
        int[] flow = segments.flow;
        int[] sending = senders.items;
        int[] targets = returning.reserve(senders.size);
        int count = returning.size;
        int buffer = router.buffer();
        for (int i = 0; i < senders.size; i++) {
            int segment = sending[i];
            targets[count] = flow[segment + PREVIOUS];
            count += (buffer - flow[segment + LEFT]) >>> 31;
        }
        returning.size = count;
    }

    private void hurrySourceCredits(IntList returning, int first, IntList early) {
        int kept = first;
        for (int i = first; i < returning.size; i++) {
            int segment = returning.items[i];
            if (segments.route[segment + HOP] < 0) {
                early.add(segment);
            } else {
                returning.items[kept++] = segment;
            }
        }
        returning.size = kept;
    }

    private void returnSinkCredits(IntList senders, IntList returning) {
        int[] flow = segments.flow;
        for (int i = 0; i < senders.size; i++) {
            int segment = senders.items[i];
            if (flow[segment + NEXT] == NONE && flow[segment + LEFT] > router.buffer()) {
                returning.add(segment);
            }
        }
    }
}
