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
    private final Scout scout;
    private final Matching matching;
    private final SplittableRandom random;
    private final int choice;
    private final long vainWorkPerStep;
    private final Heap neediest = new Heap();
    private final int[] waiting;
    private final int[] path;
    private final long[] compared;
    private long work;
    private int rarestChunk;

    /** A terminal compares what so many of the nearest holders have; with more than one, neighbours get no priority. */
    Flood(Trees trees, boolean backward, Genes genes, int choice, SplittableRandom random) {
        this.trees = trees;
        this.choice = choice;
        this.random = random;
        walk = trees.up(backward);
        holdings = new Holdings(trees, backward, genes.roots, !genes.paths.pastTerminals(), random);
        scout = new Scout(trees, genes.paths, random);
        matching = new Matching(trees, walk, holdings, scout, random);
        vainWorkPerStep = VAIN_WORK / Math.max(1, Construction.fewestSteps(trees, backward, genes.roots));
        waiting = new int[trees.terminals];
        path = new int[trees.problem.network().nodes()];
        compared = new long[holdings.held[0].length];
    }

    /** Runs to the end, whatever is left of the effort that it is charged to. */
    Timetable run(Effort effort) {
        for (int time = trees.lag; !holdings.done(); time++) {
            int count = lineUp();
            for (int i = 0; choice == 1 && i < count; i++) {
                matching.serve(waiting[i], time);
            }
            fetchInTurns(count, time);
            holdings.publish(time + 1);
        }
        effort.spend(UNITS_PER_LOOK * (work + scout.work() + matching.work()));
        return withoutIdleRelays(holdings.timetable);
    }

    /** Lists the terminals that want something, those that need the most steps for it first. */
    private int lineUp() {
        for (int terminal = 0; terminal < trees.terminals; terminal++) {
            if (holdings.wants(terminal) > 0) {
                long slack = (long) holdings.chunks - (holdings.wants(terminal) - 1) / walk.capacity(terminal);
                neediest.push(slack << 12 | random.nextInt(1 << 12), terminal);
            }
        }
        int count = 0;
        while (!neediest.isEmpty()) {
            waiting[count++] = neediest.pop();
        }
        work += 20L * count;
        return count;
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
                    if (rarestChunk == Walk.NONE || holdings.copies(chunk) < holdings.copies(rarestChunk)) {
                        rarestChunk = chunk;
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
