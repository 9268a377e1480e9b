package dev.lockstep.search.tree;

import dev.lockstep.input.InputException;
import dev.lockstep.input.Limit;
import dev.lockstep.input.Quantities;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Kind;
import dev.lockstep.schedule.Kind.Payload;
import dev.lockstep.schedule.Part;
import dev.lockstep.schedule.Piece;
import dev.lockstep.schedule.Problem;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** The pieces of a collective, numbered by block and then by chunk. Immutable. */
public final class Pieces {
    public static final int NONE = -1;

    private final Collective collective;
    private final List<Block> blocks;
    private final int chunks;
    private final BigFraction unitBytes;

    /** The pieces that the only one of these stands for, or null. */
    private final @Nullable Pieces bundled;

    private Pieces(
            Collective collective, List<Block> blocks, int chunks, BigFraction unitBytes, @Nullable Pieces bundled) {
        this.collective = collective;
        this.blocks = blocks;
        this.chunks = chunks;
        this.unitBytes = unitBytes;
        this.bundled = bundled;
    }

    /** An allreduce without a hub is refused. */
    public static Pieces of(Problem problem) {
        Collective collective = problem.collective();
        List<Block> blocks = new ArrayList<>();
        collective.parts().forEach(part -> addBlocks(problem.network(), part, blocks));
        if (!collective.isSized() || collective.hasEqualPieces()) {
            return new Pieces(
                    collective,
                    blocks,
                    collective.chunks(),
                    collective.isSized() ? collective.pieceBytes(0, 0) : BigFraction.ONE,
                    null);
        }
        List<BigFraction> sizes = blocks.stream()
                .map(block -> collective.bytesOf(block.name(0, 0, 0, false)))
                .toList();
        BigFraction unit = sizes.stream().reduce(Part::commonDivisor).orElse(BigFraction.ONE);
        if (sizes.stream()
                                .reduce(BigFraction.ZERO, BigFraction::add)
                                .divide(unit)
                                .doubleValue()
                        * collective.chunks()
                > Quantities.MAX_PICOSECONDS) {
            throw new InputException(
                    "the sizes in " + collective + " are too far apart to be counted exactly: round them");
        }
        return new Pieces(
                collective,
                IntStream.range(0, blocks.size())
                        .mapToObj(i -> blocks.get(i)
                                .withUnits(sizes.get(i).divide(unit).getNumeratorAsLong()))
                        .toList(),
                collective.chunks(),
                unit,
                null);
    }

    private static void addBlocks(Network network, Part part, List<Block> blocks) {
        Collective own = part.collective();
        Payload payload = own.payload();
        Hubs hubs = new Hubs(network, own);
        if (payload == Payload.PRIVATE) {
            List<List<Integer>> alone =
                    IntStream.range(0, network.terminals()).mapToObj(List::of).toList();
            own.forEachPair((sender, receiver, pieces) -> {
                for (int first = 0; first < pieces; first += own.chunks()) {
                    blocks.add(new Block(
                            payload,
                            sender,
                            sender,
                            hubs,
                            List.of(),
                            alone.get(receiver),
                            part.firstChunk() + first,
                            1));
                }
            });
            return;
        }
        boolean sums = payload == Payload.SUM;
        List<Integer> receivers = sums && own.kind() != Kind.ALLREDUCE ? List.of() : own.receivers();
        for (int owner : sums ? own.blocks() : own.senders()) {
            blocks.add(new Block(
                    payload,
                    owner,
                    hubs.root(blocks.size(), owner),
                    hubs,
                    sums ? own.senders() : List.of(),
                    receivers,
                    part.firstChunk(),
                    1));
        }
    }

    /** One piece that stands for all these, which must have the same senders and receivers. */
    public Pieces bundle() {
        return new Pieces(
                collective,
                List.of(blocks.get(0)
                        .withUnits(blocks.stream().mapToLong(Block::units).sum() * chunks)),
                1,
                unitBytes,
                this);
    }

    public List<Block> blocks() {
        return blocks;
    }

    public int chunks() {
        return chunks;
    }

    public int count() {
        return blocks.size() * chunks;
    }

    public Block block(int piece) {
        return blocks.get(piece / chunks);
    }

    public int chunk(int piece) {
        return piece % chunks;
    }

    public long units(int piece) {
        return block(piece).units();
    }

    public long meanUnits() {
        return Math.round(blocks.stream().mapToLong(Block::units).average().orElse(1));
    }

    /** A size of which every piece is a whole multiple. */
    public BigFraction unitBytes() {
        return unitBytes;
    }

    /** Adds what a transfer between two terminals calls a piece. */
    public void addNames(int piece, int sender, int receiver, boolean copy, List<Piece> names) {
        if (bundled == null) {
            names.add(block(piece).name(chunk(piece), sender, receiver, copy));
            return;
        }
        for (int member = 0; member < bundled.count(); member++) {
            bundled.addNames(member, sender, receiver, copy, names);
        }
    }

    /** Gives the number of a piece that a transfer names, or {@link #NONE}. */
    public ToIntFunction<Piece> numbering() {
        Map<Long, Integer> numbers = new HashMap<>();
        for (int index = 0; index < blocks.size(); index++) {
            numbers.put(key(blocks.get(index).name(0, 0, 0, false)), index);
        }
        return piece -> {
            Integer index = piece.chunk() < 0 ? null : numbers.get(key(piece));
            return index == null ? NONE : index * chunks + piece.chunk() % chunks;
        };
    }

    private long key(Piece piece) {
        Payload payload = collective.payloadOf(piece.chunk());
        long nodes = Limit.NODES.max() + 1L;
        return (piece.chunk() / chunks * nodes + (payload == Payload.SUM ? 0 : piece.origin())) * nodes
                + (payload == Payload.SHARED ? 0 : piece.target());
    }
}
