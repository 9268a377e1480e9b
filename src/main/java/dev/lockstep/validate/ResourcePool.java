package dev.lockstep.validate;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Resources of one kind, such as the lanes of a channel, each for one claim at a time. Claims come in order. */
final class ResourcePool {
    /** What {@link #take} returns if no resource is free. */
    static final int NONE = -1;

    private final @Nullable Claim[] holders;
    private final long[] takenAs;

    /** By resource, the reserved claims that are still to come; empty if there never were any. */
    private final List<Queue<Claim>> reserved = new ArrayList<>(0);

    private long takings;

    ResourcePool(int size) {
        holders = new Claim[size];
        takenAs = new long[size];
    }

    /** Keeps a resource clear of the claims that could take another. */
    void reserve(int resource, Claim claim) {
        while (reserved.size() < holders.length) {
            reserved.add(new ArrayDeque<>());
        }
        reserved.get(resource).add(claim);
    }

    /** Gives a claim the resource that it states, if that is free. */
    boolean takeStated(int resource, Claim claim) {
        if (!reserved.isEmpty()) {
            reserved.get(resource).remove();
        }
        if (holder(resource, claim) != null) {
            return false;
        }
        assign(resource, claim);
        return true;
    }

    /** Gives a claim the free one of the first so many resources that was taken least recently, and returns it. */
    int take(int count, Claim claim) {
        int best = NONE;
        for (int resource = 0; resource < count; resource++) {
            if ((best == NONE || takenAs[resource] < takenAs[best]) && obstacle(resource, claim) == null) {
                best = resource;
            }
        }
        if (best != NONE) {
            assign(best, claim);
        }
        return best;
    }

    /** The claims that keep one from the resources from {@code first} up to {@code end}. */
    List<Claim> obstacles(int first, int end, Claim claim) {
        List<Claim> obstacles = new ArrayList<>();
        for (int resource = first; resource < end; resource++) {
            Claim obstacle = obstacle(resource, claim);
            if (obstacle != null) {
                obstacles.add(obstacle);
            }
        }
        return obstacles;
    }

    private void assign(int resource, Claim claim) {
        holders[resource] = claim;
        takenAs[resource] = ++takings;
    }

    private @Nullable Claim holder(int resource, Claim claim) {
        Claim holder = holders[resource];
        return holder != null && holder.until() > claim.from() ? holder : null;
    }

    private @Nullable Claim obstacle(int resource, Claim claim) {
        Claim holder = holder(resource, claim);
        if (holder != null || reserved.isEmpty()) {
            return holder;
        }
        Claim next = reserved.get(resource).peek();
        return next != null && next.from() < claim.until() ? next : null;
    }
}
