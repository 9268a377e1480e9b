package dev.lockstep.bound;

import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Collective.Pair;
import dev.lockstep.schedule.Problem;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;

/**
 * What must leave a set of nodes. A private chunk must if its origin is inside and its target outside. A shared chunk
 * must once, however many receivers are outside, and so must a block whose sum needs parts from inside.
 */
final class CutTraffic {
    /** How the chunks that must leave a set depend on the senders inside and the receivers outside. */
    private enum Multiplicity {
        LISTED,
        PER_PAIR,
        PER_SENDER,
        PER_RECEIVER,
        PER_BLOCK
    }

    private final Collective collective;
    private final Multiplicity multiplicity;
    private final int[] senders;
    private final int[] receivers;
    private final List<List<Pair>> listedAt;

    CutTraffic(Problem problem) {
        collective = problem.collective();
        multiplicity = switch (collective.kind()) {
            case SHIFT, PAIRS -> Multiplicity.LISTED;
            case SCATTER, GATHER, ALLTOALL -> Multiplicity.PER_PAIR;
            case BROADCAST, ALLGATHER -> Multiplicity.PER_SENDER;
            case REDUCE, REDUCE_SCATTER -> Multiplicity.PER_RECEIVER;
            case ALLREDUCE -> Multiplicity.PER_BLOCK;
        };
        senders = collective.senders().stream().mapToInt(Integer::intValue).toArray();
        receivers = collective.receivers().stream().mapToInt(Integer::intValue).toArray();
        listedAt = Stream.<List<Pair>>generate(ArrayList::new)
                .limit(problem.network().nodes())
                .toList();
        for (Pair pair : collective.pairs()) {
            listedAt.get(pair.sender()).add(pair);
            listedAt.get(pair.receiver()).add(pair);
        }
    }

    /** The listed pairs with an end at a node. */
    List<Pair> listedAt(int node) {
        return listedAt.get(node);
    }

    /** The chunks that must leave a set, given the summed counts of the listed pairs that do. */
    long leaving(long sendersInside, long receiversOutside, long listed) {
        if (sendersInside == 0 || receiversOutside == 0) {
            return 0;
        }
        return collective.chunks()
                * switch (multiplicity) {
                    case LISTED -> listed;
                    case PER_PAIR -> sendersInside * receiversOutside;
                    case PER_SENDER -> sendersInside;
                    case PER_RECEIVER -> receiversOutside;
                    case PER_BLOCK -> collective.blocks().size();
                };
    }

    /**
     * Queues the chunks that must leave a set, each with the steps before it can, by sender, and the steps that it
     * needs afterwards, by receiver. A chunk that serves many terminals is bound by the farthest.
     */
    void queueLeaving(IntPredicate inside, IntUnaryOperator before, IntUnaryOperator after, BottleneckQueue queue) {
        int[] from = Arrays.stream(senders).filter(inside).toArray();
        int[] to = Arrays.stream(receivers).filter(inside.negate()).toArray();
        if (from.length == 0 || to.length == 0) {
            return;
        }
        if (multiplicity == Multiplicity.LISTED) {
            queueListed(from.length < to.length ? from : to, inside, before, after, queue);
            return;
        }
        boolean bySender = multiplicity == Multiplicity.PER_PAIR || multiplicity == Multiplicity.PER_SENDER;
        boolean byReceiver = multiplicity == Multiplicity.PER_PAIR || multiplicity == Multiplicity.PER_RECEIVER;
        long[] heads = histogram(from, before, bySender);
        long[] tails = histogram(to, after, byReceiver);
        long each = leaving(1, 1, 0);
        for (int head = 0; head < heads.length; head++) {
            for (int tail = 0; heads[head] > 0 && tail < tails.length; tail++) {
                queue.add(head, tail, each * heads[head] * tails[tail]);
            }
        }
    }

    private void queueListed(
            int[] ends, IntPredicate inside, IntUnaryOperator before, IntUnaryOperator after, BottleneckQueue queue) {
        for (int end : ends) {
            for (Pair pair : listedAt(end)) {
                if (inside.test(pair.sender()) && !inside.test(pair.receiver())) {
                    queue.add(
                            before.applyAsInt(pair.sender()),
                            after.applyAsInt(pair.receiver()),
                            leaving(1, 1, pair.count()));
                }
            }
        }
    }

    /** How many terminals have each delay; or, unless they count {@code separately}, one with the longest. */
    private static long[] histogram(int[] terminals, IntUnaryOperator delay, boolean separately) {
        int[] delays = Arrays.stream(terminals).map(delay).toArray();
        long[] counts = new long[Arrays.stream(delays).max().orElseThrow() + 1];
        if (separately) {
            Arrays.stream(delays).forEach(steps -> counts[steps]++);
        } else {
            counts[counts.length - 1] = 1;
        }
        return counts;
    }
}
