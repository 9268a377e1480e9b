package dev.lockstep.schedule;

import dev.lockstep.input.InputException;
import dev.lockstep.input.Names;
import dev.lockstep.schedule.Kind.Payload;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.math3.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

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
 * @param bytes the {@code --size}, added up over the terms of a sum; or 0 where steps or cycles are counted
 * @param anyChunks whether the search may choose the chunks, so that a bound must hold for any number of them
 * @param label what the user called it, where the kind does not say that; otherwise empty
 * @param combination the collectives that it runs at once, or null. It then has no kind, payload, pairs or blocks, and
 *     asking for them is a fault: ask its {@link #parts}.
 * @param placement by rank, the terminal that it has been moved to; empty for ranks in order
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
        boolean anyChunks,
        String label,
        @Nullable Combination combination,
        List<Integer> placement) {

    /**
     * A number of private chunks from a sender to a receiver.
     *
     * @param bytes the size of each, or 0 for that of the collective
     */
    public record Pair(int sender, int receiver, int count, BigFraction bytes) {
        static final Comparator<Pair> ORDER =
                Comparator.comparingInt(Pair::sender).thenComparingInt(Pair::receiver);

        public Pair(int sender, int receiver, int count) {
            this(sender, receiver, count, BigFraction.ZERO);
        }

        public boolean hasBytes() {
            return bytes.getNumerator().signum() > 0;
        }

        /** Messages with sizes of their own become one. */
        Pair plus(Pair other) {
            return hasBytes()
                    ? new Pair(sender, receiver, 1, bytes.add(other.bytes))
                    : new Pair(sender, receiver, count + other.count);
        }
    }

    /** Takes the traffic between two terminals. Its pieces are numbered from 0. */
    @FunctionalInterface
    public interface PairVisitor {
        void visit(int sender, int receiver, int pieces);
    }

    public Collective {
        senders = List.copyOf(senders);
        receivers = List.copyOf(receivers);
        pairs = PairList.of(pairs);
        blocks = List.copyOf(blocks);
        placement = List.copyOf(placement);
    }

    /** With ranks in order, and no parts. */
    public Collective(
            Kind kind,
            List<Integer> senders,
            List<Integer> receivers,
            int chunks,
            int shift,
            List<Pair> pairs,
            List<Integer> blocks,
            long bytes,
            boolean anyChunks) {
        this(kind, senders, receivers, chunks, shift, pairs, blocks, bytes, anyChunks, "", null, List.of());
    }

    /** The pairs are in order of sender and receiver. */
    public static Collective ofPairs(List<Pair> pairs, int chunks, long bytes, boolean anyChunks) {
        return new Collective(
                Kind.PAIRS,
                pairs.stream().map(Pair::sender).distinct().toList(),
                pairs.stream().map(Pair::receiver).distinct().sorted().toList(),
                chunks,
                0,
                pairs,
                List.of(),
                bytes,
                anyChunks);
    }

    /** The most bytes that a terminal sends or receives in messages with sizes of their own. */
    static double largestBuffer(List<Pair> pairs) {
        Map<Integer, Double> buffers = new HashMap<>();
        pairs.stream().filter(Pair::hasBytes).forEach(pair -> {
            buffers.merge(2 * pair.sender(), pair.bytes().doubleValue(), Double::sum);
            buffers.merge(2 * pair.receiver() + 1, pair.bytes().doubleValue(), Double::sum);
        });
        return buffers.values().stream().max(Double::compare).orElse(0.0);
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

    @Override
    public Kind kind() {
        requireSingle();
        return kind;
    }

    @Override
    public List<Pair> pairs() {
        requireSingle();
        return pairs;
    }

    @Override
    public List<Integer> blocks() {
        requireSingle();
        return blocks;
    }

    private void requireSingle() {
        if (combination != null) {
            throw new IllegalStateException(label + " has several parts");
        }
    }

    public boolean isCombined() {
        return combination != null;
    }

    /** What a message calls the data of one transfer. */
    public String pieceName() {
        return chunks > 1 ? "piece" : "chunk";
    }

    /** The groups of each collective that it runs, in the order in which their pieces are numbered. */
    public List<List<Collective>> terms() {
        return combination == null ? List.of(List.of(this)) : combination.terms();
    }

    /** Itself, unless it is combined. */
    public List<Part> parts() {
        return combination == null ? List.of(new Part(this, 0)) : combination.parts();
    }

    /** The index of the part that a piece would belong to, or -1. The part need not have that piece. */
    public int partOf(Piece piece) {
        return combination == null ? 0 : combination.partOf(piece);
    }

    /** What the pieces with this number are. */
    public Payload payloadOf(int chunk) {
        return combination == null
                ? payload()
                : terms().get(combination.term(chunk)).get(0).payload();
    }

    /** Whether no terminal needs anything that it does not hold. */
    public boolean isIdle() {
        return parts().stream()
                .map(Part::collective)
                .allMatch(part -> part.senders.size() <= 1 && part.senders.equals(part.receivers));
    }

    /** Whether every transfer carries private chunks. */
    public boolean isPrivate() {
        return combination == null && payload() == Payload.PRIVATE;
    }

    /** Whether each of so many terminals has the same part in it, so that their placement cannot matter. */
    public boolean treatsAllAlike(int terminals) {
        return parts().stream()
                .map(Part::collective)
                .allMatch(part -> !part.kind.listsPairs()
                        && part.senders.size() == terminals
                        && part.receivers.size() == terminals
                        && (part.blocks.isEmpty() || part.blocks.size() == terminals));
    }

    public Collective labelled(String name) {
        return new Collective(
                kind, senders, receivers, chunks, shift, pairs, blocks, bytes, anyChunks, name, combination, placement);
    }

    /** The same with each rank moved to a terminal. The list is a permutation of all terminals. A shift becomes its pairs. */
    public Collective placed(List<Integer> terminals) {
        UnaryOperator<List<Integer>> moved =
                ranks -> ranks.stream().map(terminals::get).sorted().toList();
        List<Pair> movedPairs = pairs.stream()
                .map(pair -> new Pair(
                        terminals.get(pair.sender()), terminals.get(pair.receiver()), pair.count(), pair.bytes()))
                .sorted(Pair.ORDER)
                .toList();
        return new Collective(
                        kind == Kind.SHIFT ? Kind.PAIRS : kind,
                        moved.apply(senders),
                        moved.apply(receivers),
                        chunks,
                        0,
                        movedPairs,
                        moved.apply(blocks),
                        bytes,
                        anyChunks,
                        kind == Kind.SHIFT ? toString() : label,
                        combination == null
                                ? null
                                : combination.map(group ->
                                        group.placed(terminals).labelled("").withPlacement(List.of())),
                        List.of())
                .withPlacement(
                        placement.isEmpty()
                                ? terminals
                                : placement.stream().map(terminals::get).toList());
    }

    /** The same terminals, with a note of the ranks that they stand for. */
    public Collective withPlacement(List<Integer> terminals) {
        return new Collective(
                kind,
                senders,
                receivers,
                chunks,
                shift,
                pairs,
                blocks,
                bytes,
                anyChunks,
                label,
                combination,
                Placements.canonical(members(), terminals));
    }

    public boolean isPlaced() {
        return !placement.isEmpty();
    }

    /** The same with rank i on terminal i, as it was before it was placed. */
    public Collective inRankOrder() {
        return isPlaced() ? placed(Placements.inverse(placement)).withPlacement(List.of()) : this;
    }

    /** What counts towards the limit on deliveries: every piece for every receiver. */
    public double deliveries() {
        return chunks
                * parts().stream()
                        .map(Part::collective)
                        .mapToDouble(part -> part.kind.listsPairs()
                                ? part.pairs.stream().mapToDouble(Pair::count).sum()
                                : (double) part.senders.size() * part.receivers.size())
                        .sum();
    }

    public boolean isSized() {
        return bytes > 0;
    }

    /** The same with its chunks left to the search. */
    public Collective withAnyChunks() {
        return new Collective(
                kind,
                senders,
                receivers,
                1,
                shift,
                pairs,
                blocks,
                bytes,
                true,
                label,
                combination == null ? null : combination.map(Collective::withAnyChunks),
                placement);
    }

    /** The same at another size. That is refused where parts or messages have sizes of their own. */
    public Collective withBytes(long size) {
        if (size == bytes) {
            return this;
        }
        if (!hasEqualPieces()) {
            throw new InputException(
                    this + " has a size for each part or message, which --size cannot change: drop it");
        }
        return new Collective(
                kind, senders, receivers, chunks, shift, pairs, blocks, size, anyChunks, label, null, placement);
    }

    /** The same, cut into exactly so many pieces. */
    public Collective withChunks(int count) {
        return new Collective(
                kind,
                senders,
                receivers,
                count,
                shift,
                pairs,
                blocks,
                bytes,
                false,
                label,
                combination == null ? null : combination.map(group -> group.withChunks(count)),
                placement);
    }

    /**
     * The bytes of one piece from an origin for a target. The size is the larger of a rank's two buffers, as in
     * nccl-tests; under {@code shift} and {@code pairs} it is that of one message.
     */
    public BigFraction pieceBytes(int origin, int target) {
        requireSingle();
        int listed = hasEqualPieces() ? -1 : PairList.of(pairs).find(origin, target);
        if (listed >= 0) {
            BigFraction message = pairs.get(listed).bytes();
            return chunks == 1 ? message : message.divide(chunks);
        }
        int blockCount = switch (kind) {
            case BROADCAST, SHIFT, PAIRS -> 1;
            case ALLGATHER, GATHER -> senders.size();
            case SCATTER, ALLTOALL -> receivers.size();
            case REDUCE, REDUCE_SCATTER, ALLREDUCE -> blocks.size();
        };
        return new BigFraction(bytes, (long) blockCount * chunks);
    }

    /** The bytes of a piece; 0 if it belongs to no part. */
    public BigFraction bytesOf(Piece piece) {
        if (combination == null) {
            return pieceBytes(piece.origin(), piece.target());
        }
        int part = partOf(piece);
        return part < 0 ? BigFraction.ZERO : parts().get(part).collective().pieceBytes(piece.origin(), piece.target());
    }

    /** The bytes of all that a transfer carries. */
    public BigFraction bytesOf(Transfer transfer) {
        if (!transfer.isPacked()) {
            return bytesOf(transfer.pieces().get(0));
        }
        return hasEqualPieces()
                ? pieceBytes(transfer.origin(), transfer.target())
                        .multiply(transfer.pieces().size())
                : transfer.pieces().stream()
                        .map(this::bytesOf)
                        .reduce(BigFraction::add)
                        .orElseThrow();
    }

    /** Whether all pieces are known to have one size. */
    public boolean hasEqualPieces() {
        return combination == null && (pairs.isEmpty() || !pairs.get(0).hasBytes());
    }

    public Payload payload() {
        return kind().payload();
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
        if (combination != null) {
            return -1;
        }
        if (kind.fromRoot()) {
            return senders.get(0);
        }
        return kind.toRoot() ? receivers.get(0) : -1;
    }

    /** Visits each sender with each other terminal that needs its data. A pair has count times chunks pieces, and is visited once for each part that has it. */
    public void forEachPair(PairVisitor visitor) {
        if (combination != null) {
            parts().forEach(part -> part.collective().forEachPair(visitor));
            return;
        }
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
        if (!label.isEmpty()) {
            return label;
        }
        return kind == Kind.SHIFT ? "shift:" + shift : Names.of(kind);
    }
}
