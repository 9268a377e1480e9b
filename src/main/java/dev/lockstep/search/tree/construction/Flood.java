package dev.lockstep.search.tree.construction;

import static dev.lockstep.search.kernel.Tuning.TUNING;

import dev.lockstep.graph.MinHeap;
import dev.lockstep.schedule.Effort;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * Fills a builder from the first step on: every terminal takes in the rarest chunks that it can get. Its neighbours serve it
 * by a {@link ChannelMatcher}, and terminals farther off over whatever channels are left. A step costs O(terminals *
 * chunks), and a bounded amount for searches that find nothing.
 */
final class Flood {
    private static final int NONE = FreePathSearch.NONE;
    private static final int TIE_BITS = 12;

    private final TreeBuilder builder;
    private final Holdings holdings;
    private final ChunkRarity rarity;
    private final FreePathSearch search;
    private final ChannelMatcher matcher;
    private final PortAllocator ports;
    private final SplittableRandom random;
    private final int[] releases;
    private final int choice;
    private final long maxVainLooksPerStep;
    private final MinHeap neediest = new MinHeap(24);
    private final int[] waiting;
    private final int[] path;
    private final long[] compared;
    private long looks;
    private int rarestChunk;
    private int rarestRank;

    /** Each chunk can leave its root from the time of its release. A terminal compares so many of the nearest holders. */
    Flood(TreeBuilder builder, int[] releases, int choice, SplittableRandom random) {
        this.builder = builder;
        this.choice = choice;
        this.releases = releases;
        this.random = random;
        holdings = new Holdings(builder, releases, random);
        rarity = new ChunkRarity(builder.up, holdings);
        search = new FreePathSearch(builder, random);
        matcher = new ChannelMatcher(builder, holdings, rarity, random);
        ports = new PortAllocator(builder, holdings, random);
        maxVainLooksPerStep =
                TUNING.constructions().maxVainLooks() / Math.max(1, StepEstimates.intakeSteps(builder.trees));
        waiting = new int[builder.terminals];
        path = new int[builder.network.nodes()];
        compared = new long[holdings.words];
    }

    /** Runs to the end, whatever is left of the effort that it is charged to. First fit adds the chunks that may not be relayed, and all that the stop signal leaves. */
    void run(Effort effort) {
        for (int time = builder.timing.hopDelay(); !holdings.done() && !effort.stopped(); time++) {

            holdings.publish(time);
            int count = lineUp();
            if (choice == 1) {
                serveFromNeighbours(count, time);
            }
            fetchInTurns(count, time);
        }
        new TreeFirstFit(builder).complete(releases, effort.stopped());
        effort.spend(FreePathSearch.WORK_PER_CHANNEL * (looks + search.looks() + matcher.looks() + ports.looks()));
    }

    /**
     * Lists the terminals that want something, the neediest first. Need lies between the chunks that a terminal lacks and
     * the steps that they will take it: by steps alone, those with few channels would starve their own suppliers.
     */
    private int lineUp() {
        for (int terminal = 0; terminal < builder.terminals; terminal++) {
            if (holdings.wants(terminal) > 0) {
                double need = holdings.wants(terminal) / Math.sqrt(builder.up.capacity(terminal));
                neediest.push(
                        (long) (16 * (builder.chunks - need)) << TIE_BITS | random.nextInt(1 << TIE_BITS), terminal);
            }
        }
        int count = 0;
        while (!neediest.isEmpty()) {
            waiting[count++] = neediest.pop();
        }
        looks += 20L * count;
        return count;
    }

    private void serveFromNeighbours(int count, int time) {
        if (builder.up.farPorts().exist()) {
            ports.plan(waiting, count, time);
            for (int i = 0; i < count; i++) {
                matcher.serve(waiting[i], time, ports::isBooked);
            }
        }
        for (int i = 0; i < count; i++) {
            matcher.serve(waiting[i], time, channel -> true);
        }
    }

    /** Gives each waiting terminal one more chunk, round after round, until none can get any. */
    private void fetchInTurns(int count, int time) {
        long before = holdings.missing();
        long vain = 0;
        for (int left = count, served = 0; left > 0; left = served, served = 0) {
            for (int i = 0; i < left; i++) {
                long spent = looks + search.looks();
                if (fetch(waiting[i], time)) {
                    waiting[served++] = waiting[i];
                } else {
                    vain += looks + search.looks() - spent;
                }
                if (vain > maxVainLooksPerStep && holdings.missing() < before) {
                    return;
                }
            }
        }
    }

    private boolean fetch(int terminal, int time) {
        if (holdings.wants(terminal) == 0) {
            return false;
        }
        search.start(builder.up, terminal, time);
        Arrays.fill(compared, 0);
        rarestChunk = NONE;
        int source = NONE;
        for (int asked = 0; asked < choice; asked += source == NONE ? 0 : 1) {
            int holder = search.next();
            if (holder == NONE) {
                break;
            }
            int before = rarestChunk;
            compare(holder, terminal);
            source = rarestChunk == before ? source : holder;
        }
        if (source != NONE) {
            holdings.deliver(terminal, rarestChunk, search.timeAt(source), path, search.trace(source, path));
        }
        return source != NONE;
    }

    /** Looks for a rarer chunk among those of a holder that no nearer one has. */
    private void compare(int holder, int terminal) {
        for (int word = 0; word < compared.length; word++) {
            long bits = holdings.held[holder][word] & holdings.wanted[terminal][word] & ~compared[word];
            for (; bits != 0; bits &= bits - 1) {
                int chunk = word << 6 | Long.numberOfTrailingZeros(bits);
                looks++;
                if (holdings.heldAt(holder, chunk, search.timeAt(holder))) {
                    compared[word] |= 1L << chunk;
                    looks += rarestChunk == NONE ? rarity.survey(terminal) : 0;
                    int rank = rarity.rank(chunk);
                    if (rarestChunk == NONE || rank < rarestRank) {
                        rarestChunk = chunk;
                        rarestRank = rank;
                    }
                }
            }
        }
        looks += compared.length;
    }
}
