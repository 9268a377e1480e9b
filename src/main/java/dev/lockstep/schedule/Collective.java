package dev.lockstep.schedule;

import dev.lockstep.input.Names;
import dev.lockstep.schedule.Kind.Payload;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.math3.fraction.BigFraction;

/**
 * Which chunks each terminal holds before and must hold after. Terminals are node ids, and lists of them ascend.
 * {@link CollectiveBuilder} makes one from what a user typed.
 *
 * @param senders who contributes: only the root in a broadcast or scatter
 * @param receivers who needs a result: only the root in a gather or reduce
 * @param chunks the pieces into which each chunk or block is split
 * @param shift the Q of {@code shift:Q}, otherwise 0
 * @param pairs the traffic of {@code shift} and {@code pairs}, one entry for a sender and receiver; otherwise empty
 * @param blocks the owners of a reduction's blocks, which are the receivers unless an allreduce names fewer;
 *     otherwise empty
 * @param bytes the {@code --size}, or 0 where steps or cycles are counted
 * @param anyChunks whether the search may choose the chunks, so that a bound must hold for any number of them
 */
public record Collective(
        Kind kind,
        List<Integer> senders,
        List<Integer> receivers,
        int chunks,
        int shift,
        List<Pair> pairs,
        List<Integer> blocks,
        long bytes,
        boolean anyChunks) {

    /** A number of private chunks from a sender to a receiver. */
    public record Pair(int sender, int receiver, int count) {}

    /** Takes the traffic between two terminals. Its pieces are numbered from 0. */
    @FunctionalInterface
    public interface PairVisitor {
        void visit(int sender, int receiver, int pieces);
    }

    public Collective {
        senders = List.copyOf(senders);
        receivers = List.copyOf(receivers);
        pairs = List.copyOf(pairs);
        blocks = List.copyOf(blocks);
    }

    /** Without a size. */
    public Collective(
            Kind kind,
            List<Integer> senders,
            List<Integer> receivers,
            int chunks,
            int shift,
            List<Pair> pairs,
            List<Integer> blocks) {
        this(kind, senders, receivers, chunks, shift, pairs, blocks, 0, false);
    }

    public boolean isSized() {
        return bytes > 0;
    }

    /** The same with its chunks left to the search. */
    public Collective withAnyChunks() {
        return new Collective(kind, senders, receivers, 1, shift, pairs, blocks, bytes, true);
    }

    public Collective withBytes(long size) {
        return new Collective(kind, senders, receivers, chunks, shift, pairs, blocks, size, anyChunks);
    }

    /** The same, cut into exactly so many pieces. */
    public Collective withChunks(int count) {
        return new Collective(kind, senders, receivers, count, shift, pairs, blocks, bytes, false);
    }

    /**
     * The bytes of one piece from an origin for a target. The size is the larger of a rank's two buffers, as in
     * nccl-tests; under {@code shift} and {@code pairs} it is that of one message.
     */
    public BigFraction pieceBytes(int origin, int target) {
        int blockCount = switch (kind) {
            case BROADCAST, SHIFT, PAIRS -> 1;
            case ALLGATHER, GATHER -> senders.size();
            case SCATTER, ALLTOALL -> receivers.size();
            case REDUCE, REDUCE_SCATTER, ALLREDUCE -> blocks.size();
        };
        return new BigFraction(bytes, (long) blockCount * chunks);
    }

    /** The bytes of all that a transfer carries. */
    public BigFraction bytesOf(Transfer transfer) {
        return pieceBytes(transfer.origin(), transfer.target())
                .multiply(transfer.pieces().size());
    }

    public Payload payload() {
        return kind.payload();
    }

    /** The terminals that send or receive, ascending. */
    public List<Integer> members() {
        return Stream.concat(senders.stream(), receivers.stream())
                .distinct()
                .sorted()
                .toList();
    }

    /** The root, or -1 for a collective that has none. */
    public int root() {
        if (kind.fromRoot()) {
            return senders.get(0);
        }
        return kind.toRoot() ? receivers.get(0) : -1;
    }

    /** Visits each sender with each other terminal that needs its data. A pair has count times chunks pieces. */
    public void forEachPair(PairVisitor visitor) {
        if (kind.listsPairs()) {
            pairs.forEach(pair -> visitor.visit(pair.sender(), pair.receiver(), pair.count() * chunks));
            return;
        }
        for (int sender : senders) {
            for (int receiver : receivers) {
                if (sender != receiver) {
                    visitor.visit(sender, receiver, chunks);
                }
            }
        }
    }

    /** The name as users type it, such as {@code alltoall} or {@code shift:2}. */
    @Override
    public String toString() {
        return kind == Kind.SHIFT ? "shift:" + shift : Names.of(kind);
    }
}
