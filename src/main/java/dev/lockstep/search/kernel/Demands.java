package dev.lockstep.search.kernel;

import dev.lockstep.schedule.Transfer;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * What a collective asks of the kernel, as numbered <em>demands</em> that each take one route. There are two kinds: the
 * journeys of private chunks, and the edges of the trees down which shared chunks and sums travel. Immutable.
 */
public interface Demands {
    int NONE = -1;

    int count();

    /** Whether a complete schedule must route a demand. One that need not may still be routed, for the sake of others. */
    boolean isRequired(int demand);

    /** Whether a demand can have a route at all. */
    default boolean mayBeRouted(int demand) {
        return true;
    }

    /** Whether a route between two nodes serves a demand. */
    boolean isServedBy(int demand, int sender, int receiver);

    /** The demand that a transfer serves, alone or as a leg of a journey; or {@link #NONE}. */
    int find(Transfer transfer);

    /** Unplaced demands of higher priority are placed first. It is below 2^15 in size. */
    int priority(int demand, RoutingRule rule);

    /** The most hops that a route can have under a rule. */
    int maxHops(RoutingRule rule);

    /** How much each step is worth keeping when a schedule is shortened, given how many claims each holds. */
    double[] stepValues(int[] loads, SplittableRandom random);

    Tuning.Ejection ejectionTuning();

    Precedence precedence(int steps);

    PathFinder pathFinder(SearchState state, SplittableRandom random);

    /** Says what the transfers of a complete table carry. */
    TransferFactory transferFactory(RouteTable routes);

    /** A colour for each node, which a symmetry of the demands must keep. */
    int[] colours();

    /** Where a permutation of the nodes takes a demand, or {@link #NONE}. */
    int image(int demand, int[] permutation);

    /** Whether a permutation that fixes a node would map some chunk to itself. */
    boolean hasChunkFixedAt(int node);

    /** Whether the demands' routes never depend on each other, so that any two steps without a common route can swap. */
    boolean areIndependent();

    /** The demands that stand for their orbits under a group, numbered anew in the same order. */
    Demands folded(int[] representatives);

    /** The demands of the whole problem that these folded ones stand for. */
    default Demands unfolded(Quotient quotient) {
        return quotient.instance().demands();
    }

    /** Makes the transfer of a demand that starts at some time. */
    @FunctionalInterface
    interface TransferFactory {
        Transfer create(int demand, int start, int[] path, int @Nullable [] lanes);
    }
}
