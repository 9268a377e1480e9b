package dev.lockstep.search.route;

import dev.lockstep.network.Distances;
import dev.lockstep.network.Network;
import dev.lockstep.search.vc.Slopes;
import java.util.Arrays;

/** Paths that climb and descend the {@link Slopes} at most once for each virtual channel. */
final class UpDownRule implements PathRule {
    /** More would only grow the table: such paths are nearly all paths. */
    private static final int MAX_VCS = 4;

    private final Slopes slopes;
    private final int phases;
    /** By receiver, then {@code node * phases + phase}. */
    private final short[][] hops;

    UpDownRule(Network network, Slopes slopes, int vcs) {
        this.slopes = slopes;
        phases = 2 * Math.min(vcs, MAX_VCS);
        hops = new short[network.terminals()][];
        Arrays.setAll(hops, receiver -> searchBackFrom(network, receiver));
    }

    private short[] searchBackFrom(Network network, int receiver) {
        short[] left = new short[network.nodes() * phases];
        Arrays.fill(left, (short) Distances.UNREACHABLE);
        int[] queue = new int[left.length];
        int tail = 0;
        for (int phase = 0; phase < phases; phase++) {
            left[receiver * phases + phase] = 0;
            queue[tail++] = receiver * phases + phase;
        }
        for (int head = 0; head < tail; head++) {
            int node = queue[head] / phases;
            int phase = queue[head] % phases;
            for (int i = 0; i < network.inDegree(node); i++) {
                int channel = network.inChannel(node, i);
                for (int before = Math.max(0, phase - 1); before <= phase; before++) {
                    int state = network.from(channel) * phases + before;
                    if (slopes.after(before, channel) == phase && left[state] == Distances.UNREACHABLE) {
                        left[state] = (short) (left[queue[head]] + 1);
                        queue[tail++] = state;
                    }
                }
            }
        }
        return left;
    }

    @Override
    public int phases() {
        return phases;
    }

    @Override
    public int after(int phase, int channel, int receiver) {
        int next = slopes.after(phase, channel);
        return next < phases ? next : BARRED;
    }

    @Override
    public int hops(int node, int phase, int receiver) {
        return hops[receiver][node * phases + phase];
    }
}
