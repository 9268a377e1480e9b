package dev.lockstep.validate;

import java.util.Comparator;

/**
 * A transfer's hold on a resource, from one time up to but not including another.
 *
 * @param hop -1 at the sender's port, and the number of hops at the receiver's
 */
record Claim(int transfer, int hop, long from, long until) {
    /** In order of time and then of the schedule. */
    static final Comparator<Claim> ORDER = (one, other) ->
            one.from == other.from ? Integer.compare(one.transfer, other.transfer) : Long.compare(one.from, other.from);
}
