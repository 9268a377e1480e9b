package dev.lockstep.format.export.plan;

import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Kind;
import dev.lockstep.schedule.Kind.Payload;
import dev.lockstep.schedule.Part;
import dev.lockstep.schedule.Piece;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Gives every piece of a collective's data an address. Addresses ascend by part, then target, then origin, then piece, which is
 * the order of MPI's buffers and of msccl-tools' addresses. Like those, it counts what a terminal sends to itself.
 */
public final class ChunkAddresses {
    private static final int NOBODY = -1;

    /**
     * The pieces of one chunk or block, at consecutive addresses.
     *
     * @param holders who has it at the start; in a reduction, who has a part of it
     * @param destinations who must have it at the end
     */
    public record AddressRange(int address, int pieces, List<Integer> holders, List<Integer> destinations, Part part) {
        public IntStream addresses() {
            return IntStream.range(address, address + pieces);
        }
    }

    private record ChunkKey(int firstChunk, int origin, int target) {}

    private final Collective whole;
    private final List<AddressRange> ranges = new ArrayList<>();
    private final Map<ChunkKey, AddressRange> byKey = new HashMap<>();
    private int addresses;

    public ChunkAddresses(Collective collective) {
        whole = collective;
        collective.parts().forEach(this::addPart);
    }

    private void addPart(Part part) {
        Collective collective = part.collective();
        int pieces = collective.chunks();
        switch (collective.payload()) {
            case SHARED ->
                collective
                        .senders()
                        .forEach(origin -> add(part, origin, NOBODY, pieces, List.of(origin), collective.receivers()));
            case PRIVATE ->
                pairs(collective)
                        .forEach(pair -> add(
                                part,
                                pair.sender(),
                                pair.receiver(),
                                pair.count() * pieces,
                                List.of(pair.sender()),
                                List.of(pair.receiver())));
            case SUM -> {
                for (int owner : collective.blocks()) {
                    boolean forAll = collective.kind() == Kind.ALLREDUCE;
                    add(
                            part,
                            NOBODY,
                            owner,
                            pieces,
                            collective.senders(),
                            forAll ? collective.receivers() : List.of(owner));
                }
            }
        }
    }

    /** In the order of their addresses. */
    public List<AddressRange> ranges() {
        return ranges;
    }

    /** For each rank, the addresses of the ranges that name it in some role, ascending. */
    public int[][] byRank(int ranks, Function<AddressRange, List<Integer>> role) {
        List<IntStream.Builder> found =
                Stream.generate(IntStream::builder).limit(ranks).toList();
        ranges.forEach(
                range -> role.apply(range).forEach(rank -> range.addresses().forEach(found.get(rank))));
        return found.stream().map(builder -> builder.build().toArray()).toArray(int[][]::new);
    }

    /** The address of a piece, which must be part of the collective. */
    public int address(Piece piece) {
        int part = whole.partOf(piece);
        int first = part < 0 ? 0 : whole.parts().get(part).firstChunk();
        Payload payload = whole.payloadOf(piece.chunk());
        AddressRange range = byKey.get(new ChunkKey(
                first,
                payload == Payload.SUM ? NOBODY : piece.origin(),
                payload == Payload.SHARED ? NOBODY : piece.target()));
        if (range == null || piece.chunk() - first >= range.pieces()) {
            throw new IllegalArgumentException("the collective has no " + piece);
        }
        return range.address() + piece.chunk() - first;
    }

    private void add(Part part, int origin, int target, int pieces, List<Integer> holders, List<Integer> destinations) {
        AddressRange range = new AddressRange(addresses, pieces, holders, destinations, part);
        ranges.add(range);
        byKey.put(new ChunkKey(part.firstChunk(), origin, target), range);
        addresses += pieces;
    }

    private static List<Collective.Pair> pairs(Collective collective) {
        List<Collective.Pair> pairs = new ArrayList<>(collective.pairs());
        if (pairs.isEmpty()) {
            for (int sender : collective.senders()) {
                collective.receivers().forEach(receiver -> pairs.add(new Collective.Pair(sender, receiver, 1)));
            }
        }
        pairs.sort(Comparator.comparingInt(Collective.Pair::receiver).thenComparingInt(Collective.Pair::sender));
        return pairs;
    }
}
