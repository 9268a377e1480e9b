package dev.lockstep.bound;

import static java.util.function.Function.identity;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.lockstep.bound.capacity.BottleneckQueue;
import dev.lockstep.bound.capacity.Traversal;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Collective.Pair;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * What one collective in one group must send out of a set of nodes. A private chunk must if its origin is inside and its target outside. A shared chunk
 * must once, however many receivers are outside, and so must a block whose sum needs parts from inside.
 */
final class PartTraffic {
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

    PartTraffic(Collective part, int nodes) {
        collective = part;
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
                .limit(part.pairs().isEmpty() ? 0 : nodes)
                .toList();
        for (Pair pair : collective.pairs()) {
            listedAt.get(pair.sender()).add(pair);
            listedAt.get(pair.receiver()).add(pair);
        }
    }

    /** The listed pairs with an end at a node. */
    List<Pair> listedAt(int node) {
        return listedAt.isEmpty() ? List.of() : listedAt.get(node);
    }

    boolean sends(int node) {
        return Arrays.binarySearch(senders, node) >= 0;
    }

    boolean receives(int node) {
        return Arrays.binarySearch(receivers, node) >= 0;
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

    /** The chunks that must leave one terminal ({@code FORWARD}) or enter it. */
    long ownChunks(int terminal, Traversal direction) {
        boolean sends = direction == Traversal.FORWARD;
        int sender = sends(terminal) ? 1 : 0;
        int receiver = receives(terminal) ? 1 : 0;
        long listed = listedAt(terminal).stream()
                .filter(pair -> (pair.sender() == terminal) == sends)
                .mapToLong(Pair::count)
                .sum();
        return sends
                ? leaving(sender, receivers.length - receiver, listed)
                : leaving(senders.length - sender, receiver, listed);
    }

    IntStream senders() {
        return Arrays.stream(senders);
    }

    IntStream receivers() {
        return Arrays.stream(receivers);
    }

    /**
     * Queues the chunks from some origins for some other targets, each with its head, by sender, and its tail, by
     * receiver. A chunk that serves many terminals is bound by the farthest.
     */
    void enqueue(
            IntPredicate origins,
            IntPredicate targets,
            IntToLongFunction heads,
            IntToLongFunction tails,
            BottleneckQueue queue) {
        int[] from = senders().filter(origins).toArray();
        int[] to = receivers().filter(targets).toArray();
        if (from.length == 0 || to.length == 0) {
            return;
        }
        if (multiplicity == Multiplicity.LISTED) {
            Arrays.stream(from.length < to.length ? from : to)
                    .mapToObj(this::listedAt)
                    .flatMap(List::stream)
                    .filter(pair -> origins.test(pair.sender()) && targets.test(pair.receiver()))
                    .forEach(pair -> queue.add(
                            heads.applyAsLong(pair.sender()),
                            tails.applyAsLong(pair.receiver()),
                            leaving(1, 1, pair.count())));
            return;
        }
        boolean bySender = multiplicity == Multiplicity.PER_PAIR || multiplicity == Multiplicity.PER_SENDER;
        boolean byReceiver = multiplicity == Multiplicity.PER_PAIR || multiplicity == Multiplicity.PER_RECEIVER;
        Map<Long, Long> byTail = histogram(to, tails, byReceiver);
        histogram(from, heads, bySender)
                .forEach((head, sendersThere) -> byTail.forEach(
                        (tail, receiversThere) -> queue.add(head, tail, leaving(sendersThere, receiversThere, 0))));
    }

    /** How many terminals have each delay; or, unless they count {@code separately}, one with the longest. */
    private static Map<Long, Long> histogram(int[] terminals, IntToLongFunction delay, boolean separately) {
        LongStream delays = Arrays.stream(terminals).mapToLong(delay);
        return separately
                ? delays.boxed().collect(groupingBy(identity(), counting()))
                : Map.of(delays.max().orElseThrow(), 1L);
    }
}
