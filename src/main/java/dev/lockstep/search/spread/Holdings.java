package dev.lockstep.search.spread;

import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * Who has and who wants which chunk while the trees of one direction are flooded. Chunk c is the direction's tree c,
 * and each terminal has three bit sets over the chunks.
 */
final class Holdings {
    /** By terminal: the chunks that it can send now. */
    final long[][] held;
    /** By terminal: the chunks that it wants and that are not yet on their way. */
    final long[][] wanted;
    /** By terminal: the chunks that it holds or that are on their way. */
    final long[][] due;

    final int chunks;
    final int words;
    final Timetable timetable;
    /** Whether terminals that need no chunk were enlisted to pass some on. */
    final boolean relays;

    private final Trees trees;
    private final int firstTree;
    private final int[] roots;
    private final int[] releases;
    private final int[] wants;
    private final int[] copies;
    /** By chunk, then terminal: from when it is held. */
    private final int[] since;

    private long missing;
    private int published;

    /**
     * Each chunk appears at its root at the time of its release. Where paths end at the next terminal, the terminals on
     * a shortest path to those that need a chunk want it too.
     */
    Holdings(Trees trees, boolean backward, Genes genes, int[] releases, SplittableRandom random) {
        this.trees = trees;
        this.releases = releases;
        roots = genes.roots;
        firstTree = trees.first(backward);
        chunks = trees.count(backward);
        timetable = new Timetable(trees);
        words = (chunks + 63) / 64;
        held = new long[trees.terminals][words];
        wanted = new long[trees.terminals][words];
        due = new long[trees.terminals][words];
        wants = new int[trees.terminals];
        copies = new int[chunks];
        since = new int[trees.lag * chunks * trees.terminals];
        boolean everyone = true;
        for (int terminal = 0; terminal < trees.terminals; terminal++) {
            everyone &= trees.required(backward, terminal);
            if (trees.required(backward, terminal)) {
                Arrays.setAll(wanted[terminal], word -> -1L >>> Math.max(0, 64 * (word + 1) - chunks));
                wants[terminal] = chunks;
                missing += chunks;
            }
        }
        for (int chunk = 0; chunk < chunks; chunk++) {
            expect(roots[firstTree + chunk], chunk);
        }
        relays = !genes.paths.pastTerminals() && !everyone;
        if (relays) {
            enlistRelays(backward, random);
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

    private void enlistRelays(boolean backward, SplittableRandom random) {
        Walk walk = trees.up(backward);
        int[] load = new int[walk.channels.length];
        int[] joinedTo = new int[trees.problem.network().nodes()];
        Arrays.fill(joinedTo, -1);
        for (int chunk = 0; chunk < chunks; chunk++) {
            int root = roots[firstTree + chunk];
            joinedTo[root] = chunk;
            for (int terminal = 0; terminal < trees.terminals; terminal++) {
                int node = trees.required(backward, terminal) ? terminal : root;
                while (joinedTo[node] != chunk) {
                    joinedTo[node] = chunk;
                    if (node < trees.terminals && !trees.required(backward, node)) {
                        want(node, chunk);
                    }
                    node = stepTowards(walk, node, root, load, random);
                }
            }
        }
    }

    /** Follows the least loaded channel that leads nearer to a root. */
    private static int stepTowards(Walk walk, int node, int root, int[] load, SplittableRandom random) {
        int best = Walk.NONE;
        int degree = walk.degree(node);
        for (int i = 0, turn = random.nextInt(degree); i < degree; i++) {
            int channel = walk.channels[walk.first[node] + (turn + i) % degree];
            if (walk.distance(walk.beyond[channel], root) < walk.distance(node, root)
                    && (best == Walk.NONE || load[channel] < load[best])) {
                best = channel;
            }
        }
        load[best]++;
        return walk.beyond[best];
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

    /** Whether a chunk that a terminal holds now was there at an earlier time, at which a TDM transfer would start. */
    boolean heldAt(int terminal, int chunk, int time) {
        return trees.lag == 0 || since[chunk * trees.terminals + terminal] <= time;
    }

    void deliver(int terminal, int chunk, int start, int[] path, int hops) {
        expect(terminal, chunk);
        copies[chunk]++;
        timetable.add((firstTree + chunk) * trees.terminals + terminal, start, path, hops);
    }

    /** Lets the terminals send on what has been delivered, and the roots what is released by some time. */
    void publish(int time) {
        for (; published < timetable.size(); published++) {
            hold(timetable.child(published), timetable.tree(published) - firstTree, time);
        }
        for (int chunk = 0; chunk < chunks; chunk++) {
            if (releases[chunk] <= time) {
                hold(roots[firstTree + chunk], chunk, releases[chunk]);
            }
        }
    }

    private void hold(int terminal, int chunk, int time) {
        held[terminal][chunk >> 6] |= 1L << chunk;
        if (trees.lag > 0) {
            since[chunk * trees.terminals + terminal] = time;
        }
    }
}
