package dev.lockstep.simulate;

import dev.lockstep.simulate.engine.EventQueue;
import java.util.Arrays;

/**
 * How far each terminal has come in its steps. It begins one as soon as its earlier sends are injected and its earlier
 * receives are complete. Its sends and its receives are linked lists through arrays by worm, in step order.
 */
final class TerminalProgress implements SendTrigger {
    private static final int END = -1;

    private final WormTable worms;
    private final SimulationOptions options;
    private final Sender sender;
    private final int[] nextSend;
    private final int[] nextReceive;

    /** By node: its first send not yet begun, its first receive not yet complete, and its sends under way. */
    private final int[] firstSend;

    private final int[] firstReceive;
    private final int[] sending;
    private boolean begun;

    TerminalProgress(WormTable worms, int nodes, SimulationOptions options, Sender sender) {
        this.options = options;
        this.worms = worms;
        this.sender = sender;
        nextSend = new int[worms.count()];
        nextReceive = new int[worms.count()];
        firstSend = new int[nodes];
        Arrays.fill(firstSend, END);
        firstReceive = firstSend.clone();
        sending = new int[nodes];
        for (int worm = worms.count() - 1; worm >= 0; worm--) {
            int from = worms.transfers[worm].sender();
            int to = worms.transfers[worm].receiver();
            nextSend[worm] = firstSend[from];
            firstSend[from] = worm;
            nextReceive[worm] = firstReceive[to];
            firstReceive[to] = worm;
        }
    }

    @Override
    public long nextCycle() {
        return begun ? EventQueue.NEVER : 0;
    }

    @Override
    public void release(long cycle) {
        for (int node = 0; !begun && node < sending.length; node++) {
            advance(node, cycle, -1);
        }
        begun = true;
    }

    @Override
    public void injected(int worm, long cycle) {
        int node = worms.transfers[worm].sender();

        sending[node]--;
        advance(node, cycle + 1, worm);
    }

    @Override
    public void delivered(int worm, long cycle) {
        int node = worms.transfers[worm].receiver();

        while (firstReceive[node] != END && worms.delivered[firstReceive[node]] >= 0) {
            firstReceive[node] = nextReceive[firstReceive[node]];
        }
        advance(node, cycle, worm);
    }

    private void advance(int node, long cycle, int cause) {
        int worm = firstSend[node];
        if (worm == END || sending[node] > 0) {
            return;
        }
        int step = worms.steps[worm];
        if (firstReceive[node] != END && worms.steps[firstReceive[node]] < step) {
            return;
        }
        for (; worm != END && worms.steps[worm] == step; worm = nextSend[worm]) {
            worms.causes[worm] = cause;
            sending[node]++;
            long ready = cycle + worms.lateness(worm, options);
            worms.created[worm] = ready + options.startup();
            sender.send(worm, ready);
        }
        firstSend[node] = worm;
    }
}
