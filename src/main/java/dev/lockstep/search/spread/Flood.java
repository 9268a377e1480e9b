package dev.lockstep.search.spread;

import dev.lockstep.schedule.Effort;
import java.util.Arrays;
import java.util.BitSet;
import java.util.SplittableRandom;

/**
 * The construction for many chunks: from the first step on, every terminal takes in the rarest chunks that it can
 * get. Its neighbours serve it by a {@link Matching}, and terminals farther off over whatever channels are left.
 * A step costs O(terminals * chunks), and a bounded amount for searches that find nothing.
 */
final class Flood {
    /** What searches that find nothing may cost in a whole construction, were it as short as the ports allow. */
    private static final long VAIN_WORK = 100_000_000;

    private static final int UNITS_PER_LOOK = 8;

    private final Trees trees;
    private final Walk walk;
    private final Holdings holdings;
    private final Rarity rarity;
    private final Scout scout;
    private final Matching matching;
    private final Pairing pairing;
    private final SplittableRandom random;
    private final int choice;
    private final long vainWorkPerStep;
    private final Heap neediest = new Heap();
    private final int[] waiting;
    private final int[] path;
    private final long[] compared;
    private long work;
    private int rarestChunk;
    private int rarestRank;

    /**
     * Each chunk can leave its root from the time of its release. A terminal compares what so many of the nearest
     * holders have; with a choice of more than one, neighbours get no priority.
     */
    Flood(Trees trees, boolean backward, Genes genes, int[] releases, int choice, SplittableRandom random) {
        this.trees = trees;
        this.choice = choice;
        this.random = random;
        walk = trees.up(backward);
        holdings = new Holdings(trees, backward, genes, releases, random);
        rarity = new Rarity(walk, holdings);
        scout = new Scout(trees, genes.paths, random);
        matching = new Matching(trees, walk, holdings, rarity, scout, random);
        pairing = new Pairing(trees, backward, holdings, scout, random);
        vainWorkPerStep = VAIN_WORK / Math.max(1, Construction.fewestSteps(trees, backward, genes.roots));
        waiting = new int[trees.terminals];
        path = new int[trees.problem.network().nodes()];
        compared = new long[holdings.words];
    }

    /** Keeps a forward flood off the cells that backward trees take in a schedule of some length. */
    void avoid(Timetable sums, int steps) {
        for (int entry = 0; entry < sums.size(); entry++) {
            sums.copyReversedPath(entry, path);
            scout.take(
                    walk, sums.parent(entry) % trees.terminals, steps - 1 - sums.start(entry), path, sums.hops(entry));
        }
    }

    /** Runs to the end, whatever is left of the effort that it is charged to. */
    Timetable run(Effort effort) {
        for (int time = trees.lag; !holdings.done(); time++) {
            holdings.publish(time);
            int count = lineUp();
            if (choice == 1) {
                serveFromNeighbours(count, time);
            }
            fetchInTurns(count, time);
        }
        effort.spend(UNITS_PER_LOOK * (work + scout.work() + matching.work() + pairing.work()));
        return holdings.relays ? withoutIdleRelays(holdings.timetable) : holdings.timetable;
    }

    /**
     * Lists the terminals that want something, the neediest first. Need lies between the chunks that a terminal lacks
     * and the steps that they will take it: by steps alone, those with few channels starve their own suppliers.
     */
    private int lineUp() {
        for (int terminal = 0; terminal < trees.terminals; terminal++) {
            if (holdings.wants(terminal) > 0) {
                double need = holdings.wants(terminal) / Math.sqrt(walk.capacity(terminal));
                neediest.push((long) (16 * (holdings.chunks - need)) << 12 | random.nextInt(1 << 12), terminal);
            }
        }
        int count = 0;
        while (!neediest.isEmpty()) {
            waiting[count++] = neediest.pop();
        }
        work += 20L * count;
        return count;
    }

    private void serveFromNeighbours(int count, int time) {
        if (pairing.needed()) {
            pairing.plan(waiting, count, time);
            for (int i = 0; i < count; i++) {
                matching.serve(waiting[i], time, pairing::isBooked);
            }
        }
        for (int i = 0; i < count; i++) {
            matching.serve(waiting[i], time, channel -> true);
        }
    }

    /** Gives each waiting terminal one more chunk, round after round, until none can get any. */
    private void fetchInTurns(int count, int time) {
        int before = holdings.timetable.size();
        long vain = 0;
        for (int left = count, served = 0; left > 0; left = served, served = 0) {
            for (int i = 0; i < left; i++) {
                long spent = work + scout.work();
                if (fetch(waiting[i], time)) {
                    waiting[served++] = waiting[i];
                } else {
                    vain += work + scout.work() - spent;
                }
                if (vain > vainWorkPerStep && holdings.timetable.size() > before) {
                    return;
                }
            }
        }
    }

    private boolean fetch(int terminal, int time) {
        if (holdings.wants(terminal) == 0) {
            return false;
        }
        scout.begin(walk, terminal, time);
        Arrays.fill(compared, 0);
        rarestChunk = Walk.NONE;
        int source = Walk.NONE;
        for (int asked = 0; asked < choice; asked += source == Walk.NONE ? 0 : 1) {
            int holder = scout.next();
            if (holder == Walk.NONE) {
                break;
            }
            int before = rarestChunk;
            compare(holder, terminal);
            source = rarestChunk == before ? source : holder;
        }
        if (source == Walk.NONE) {
            return false;
        }
        scout.trace(source, path);
        scout.take(walk, terminal, time, path, scout.hops(source));
        holdings.deliver(terminal, rarestChunk, scout.timeAt(source), path, scout.hops(source));
        return true;
    }

    /** Looks for a rarer chunk among those of a holder that no nearer one has. */
    private void compare(int holder, int terminal) {
        for (int word = 0; word < compared.length; word++) {
            long bits = holdings.held[holder][word] & holdings.wanted[terminal][word] & ~compared[word];
            for (; bits != 0; bits &= bits - 1) {
                int chunk = word << 6 | Long.numberOfTrailingZeros(bits);
                work++;
                if (holdings.heldAt(holder, chunk, scout.timeAt(holder))) {
                    compared[word] |= 1L << chunk;
                    work += rarestChunk == Walk.NONE ? rarity.survey(terminal) : 0;
                    int rank = rarity.rank(chunk);
                    if (rarestChunk == Walk.NONE || rank < rarestRank) {
                        rarestChunk = chunk;
                        rarestRank = rank;
                    }
                }
            }
        }
        work += compared.length;
    }

    /** Parents come before their children, so one pass from the end finds the relays that serve nobody. */
    private Timetable withoutIdleRelays(Timetable timetable) {
        BitSet parents = new BitSet();
        BitSet idle = new BitSet();
        for (int entry = timetable.size() - 1; entry >= 0; entry--) {
            if (trees.required(timetable.demand(entry)) || parents.get(timetable.demand(entry))) {
                parents.set(timetable.parent(entry));
            } else {
                idle.set(entry);
            }
        }
        return idle.isEmpty() ? timetable : timetable.only(entry -> !idle.get(entry));
    }
}
