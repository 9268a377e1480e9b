package dev.lockstep.report.page;

/** Gives each transfer a colour that few others under way at its nodes have, so that paths that meet differ. */
final class ColourChooser {
    private static final int COLOURS = NetworkDrawing.COLOURS.size();

    /** By node and colour: the last arrival of the transfers so far. */
    private final long[][] usedUntil;

    private int next;

    ColourChooser(int nodes) {
        usedUntil = new long[nodes][COLOURS];
    }

    /** Transfers come in the order of their starts. */
    int choose(int[] path, long start, long arrival) {
        int chosen = 0;
        int minClashes = Integer.MAX_VALUE;
        for (int i = 0; i < COLOURS && minClashes > 0; i++) {
            int colour = (next + i) % COLOURS;
            int clashes = 0;
            for (int node : path) {
                clashes += usedUntil[node][colour] > start ? 1 : 0;
            }
            if (clashes < minClashes) {
                minClashes = clashes;
                chosen = colour;
            }
        }
        for (int node : path) {
            usedUntil[node][chosen] = Math.max(usedUntil[node][chosen], arrival);
        }
        next = chosen + 1;
        return chosen;
    }
}
