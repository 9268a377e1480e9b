package dev.lockstep.graph;

/**
 * The queue and the marks of a breadth-first search over numbered states. The caller supplies the edges:
 *
 * <pre>{@code
 * for (search.start(source); search.hasNext(); ) {
 *     int state = search.next();
 *     for (each successor of state) search.reach(successor, state);
 * }
 * }</pre>
 *
 * Starting again takes constant time, so a search that ends early costs only what it has visited.
 */
public final class BreadthFirstSearch {
    /** The predecessor of a source. */
    public static final int NONE = -1;

    private final int[] queue;
    private final int[] reachedInRun;
    private final int[] depths;
    private final int[] predecessors;
    private int run;
    private int head;
    private int tail;

    public BreadthFirstSearch(int states) {
        queue = new int[states];
        reachedInRun = new int[states];
        depths = new int[states];
        predecessors = new int[states];
    }

    /** Forgets the last search, and begins one at a source. */
    public void start(int source) {
        run++;
        head = 0;
        tail = 0;
        reach(source, NONE);
    }

    /** Queues a state unless it has been reached, and says whether it was new. From {@link #NONE} it is a source. */
    public boolean reach(int state, int predecessor) {
        if (isReached(state)) {
            return false;
        }
        reachedInRun[state] = run;
        depths[state] = predecessor == NONE ? 0 : depths[predecessor] + 1;
        predecessors[state] = predecessor;
        queue[tail++] = state;
        return true;
    }

    public boolean hasNext() {
        return head < tail;
    }

    /** The next state to expand. */
    public int next() {
        return queue[head++];
    }

    public boolean isReached(int state) {
        return reachedInRun[state] == run;
    }

    /** The edges from a source to a state that has been reached. */
    public int depth(int state) {
        return depths[state];
    }

    public int predecessor(int state) {
        return predecessors[state];
    }

    public int reachedCount() {
        return tail;
    }

    /** The states that have been reached, nearest first. */
    public int reached(int index) {
        return queue[index];
    }
}
