package dev.lockstep.search.tree.construction;

import dev.lockstep.search.tree.TreeDemands;
import java.util.Arrays;
import java.util.SplittableRandom;

/** Who has and who wants which chunk during a {@link Flood}. Each terminal has three bit sets over the chunks. */
final class Holdings {
    /** By terminal: the chunks that it can send now. */
    final long[][] held;

    /** By terminal: the chunks that it wants and that are not yet on their way. */
    final long[][] wanted;

    /** By terminal: the chunks that it holds or that are on their way. */
    final long[][] due;

    /** The length of each bit set. */
    final int words;

    private final TreeBuilder builder;
    private final TreeDemands trees;
    private final int[] releases;
    private final int[] wants;
    private final int[] copies;

    /** By demand: from when the terminal holds the chunk. It is empty where hops take no time. */
    private final int[] since;

    /** The demands that were delivered in this step. */
    private final int[] delivered;

    private int deliveries;
    private long missing;

    /**
     * Each chunk appears at its root at the time of its release. Where paths end at the next terminal, the terminals on a
     * shortest path to those that need a chunk want it too. A chunk that must travel in one transfer is left out.
     */
    Holdings(TreeBuilder builder, int[] releases, SplittableRandom random) {
        this.builder = builder;
        this.releases = releases;
        trees = builder.trees;
        words = (builder.chunks + 63) / 64;
        held = new long[builder.terminals][words];
        wanted = new long[builder.terminals][words];
        due = new long[builder.terminals][words];
        wants = new int[builder.terminals];
        copies = new int[builder.chunks];
        since = new int[builder.timing.hopDelay() > 0 ? trees.count() : 0];
        delivered = new int[builder.network.channels()];
        for (int terminal = 0; terminal < builder.terminals; terminal++) {
            for (int chunk = 0; chunk < builder.chunks; chunk++) {
                if (builder.mustReach(chunk, terminal) && !trees.isDirect(chunk)) {
                    want(terminal, chunk);
                }
            }
        }
        boolean everyone = missing == trees.count();
        for (int chunk = 0; chunk < builder.chunks; chunk++) {
            expect(trees.root(chunk), chunk);
        }
        if (!builder.rule.passesTerminals() && !everyone) {
            enlistRelays(random);
        }
    }

    private void want(int terminal, int chunk) {
        wanted[terminal][chunk >> 6] |= 1L << chunk;
        wants[terminal]++;
        missing++;
    }

    private void expect(int terminal, int chunk) {
        int met = (int) (wanted[terminal][chunk >> 6] >>> chunk) & 1;
        wanted[terminal][chunk >> 6] &= ~(1L << chunk);
        due[terminal][chunk >> 6] |= 1L << chunk;
        wants[terminal] -= met;
        missing -= met;
    }

    private void enlistRelays(SplittableRandom random) {
        int[] loads = new int[builder.network.channels()];
        int[] choices = new int[loads.length];
        int[] joinedTo = new int[builder.network.nodes()];
        Arrays.fill(joinedTo, -1);
        for (int chunk = 0; chunk < builder.chunks; chunk++) {
            int root = trees.root(chunk);
            joinedTo[root] = chunk;
            for (int terminal = 0; terminal < builder.terminals; terminal++) {
                int node = builder.mustReach(chunk, terminal) && !trees.isDirect(chunk) ? terminal : root;
                while (joinedTo[node] != chunk) {
                    joinedTo[node] = chunk;
                    if (node < builder.terminals && !builder.mustReach(chunk, node)) {
                        want(node, chunk);
                    }
                    node = stepTowards(node, root, loads, choices, random);
                }
            }
        }
    }

    /** Follows the least loaded channel that leads nearer to a root. */
    private int stepTowards(int node, int root, int[] loads, int[] choices, SplittableRandom random) {
        int count = builder.up.listNearer(builder.rule, node, root, choices);
        int turn = random.nextInt(count);
        int best = choices[turn];
        for (int i = 1; i < count; i++) {
            best = loads[choices[(turn + i) % count]] < loads[best] ? choices[(turn + i) % count] : best;
        }
        loads[best]++;
        return builder.up.farEnd(best);
    }

    long missing() {
        return missing;
    }

    boolean done() {
        return missing == 0;
    }

    int wants(int terminal) {
        return wants[terminal];
    }

    /** How often a chunk has been sent: the fewer, the rarer it is. */
    int copies(int chunk) {
        return copies[chunk];
    }

    boolean holds(int terminal, int chunk) {
        return (held[terminal][chunk >> 6] & 1L << chunk) != 0;
    }

    /** Whether one terminal holds anything that another wants. */
    boolean offers(int holder, int terminal) {
        for (int word = 0; word < words; word++) {
            if ((held[holder][word] & wanted[terminal][word]) != 0) {
                return true;
            }
        }
        return false;
    }

    /** Whether a chunk that a terminal holds now was there at the earlier time at which a transfer would start. */
    boolean heldAt(int terminal, int chunk, int time) {
        return since.length == 0 || since[trees.demand(chunk, terminal)] <= time;
    }

    void deliver(int terminal, int chunk, int start, int[] path, int hops) {
        expect(terminal, chunk);
        copies[chunk]++;
        delivered[deliveries++] = trees.demand(chunk, terminal);
        builder.add(chunk, terminal, start, path, hops);
    }

    /** Lets the terminals send on what has been delivered, and the roots what is released by some time. */
    void publish(int time) {
        while (deliveries > 0) {
            int demand = delivered[--deliveries];
            hold(trees.terminal(demand), trees.tree(demand), time);
        }
        for (int chunk = 0; chunk < builder.chunks; chunk++) {
            if (releases[chunk] <= time) {
                hold(trees.root(chunk), chunk, releases[chunk]);
            }
        }
    }

    private void hold(int terminal, int chunk, int time) {
        held[terminal][chunk >> 6] |= 1L << chunk;
        if (since.length > 0) {
            since[trees.demand(chunk, terminal)] = time;
        }
    }
}
