package dev.lockstep.simulate.message;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntConsumer;

/**
 * What the messages of a run wait for. Messages are numbered from 0, and each has three events: its start, its
 * departure and its arrival. Further events join others. An event happens once all that it waits for have happened.
 */
public final class MessageGraph {
    static final int NO_QUEUE = -1;

    private static final int EVENTS_PER_MESSAGE = 3;

    private final int messages;
    private final BitSet needsOnlyOne = new BitSet();
    private final int[] queues;
    private int events;

    /** The edges that leave an event form a linked list. Edges count from 1, and 0 ends a list. */
    private int[] firstEdge;

    private int[] nextEdge = new int[16];
    private int[] edgeTarget = new int[16];
    private int edges;

    public MessageGraph(int messages) {
        this.messages = messages;
        events = EVENTS_PER_MESSAGE * messages;
        firstEdge = new int[events];
        queues = new int[messages];
        Arrays.fill(queues, NO_QUEUE);
    }

    public int start(int message) {
        return message;
    }

    /** When the last byte has left the sender, which frees its port. */
    public int departure(int message) {
        return messages + message;
    }

    public int arrival(int message) {
        return 2 * messages + message;
    }

    /** A new event, which happens once both of these have. */
    public int both(int one, int other) {
        int joined = newEvent();
        order(one, joined);
        order(other, joined);
        return joined;
    }

    /** Makes a start or a joining event wait for another event. */
    public void order(int earlier, int later) {
        if (++edges == nextEdge.length) {
            nextEdge = Arrays.copyOf(nextEdge, 2 * edges);
            edgeTarget = Arrays.copyOf(edgeTarget, 2 * edges);
        }
        nextEdge[edges] = firstEdge[earlier];
        edgeTarget[edges] = later;
        firstEdge[earlier] = edges;
    }

    /**
     * Puts a message in a queue. The messages of a queue leave one at a time: of those that are ready, the lowest. Queues
     * are numbered from 0.
     */
    public void enqueue(int message, int queue) {
        queues[message] = queue;
    }

    int queue(int message) {
        return queues[message];
    }

    int queueCount() {
        return Arrays.stream(queues).max().orElse(NO_QUEUE) + 1;
    }

    /** A new event, which happens with the first of those that it is made to wait for; never, if there is none. */
    int firstOf() {
        needsOnlyOne.set(events);
        return newEvent();
    }

    boolean isStart(int event) {
        return event < messages;
    }

    /** By event, how many others must happen first. */
    int[] waits() {
        int[] waits = new int[events];
        for (int edge = 1; edge <= edges; edge++) {
            waits[edgeTarget[edge]]++;
        }
        needsOnlyOne.stream().forEach(event -> waits[event] = 1);
        return waits;
    }

    void forEachWaiting(int event, IntConsumer action) {
        for (int edge = firstEdge[event]; edge != 0; edge = nextEdge[edge]) {
            action.accept(edgeTarget[edge]);
        }
    }

    private int newEvent() {
        if (events == firstEdge.length) {
            firstEdge = Arrays.copyOf(firstEdge, 2 * events + 1);
        }
        return events++;
    }
}
