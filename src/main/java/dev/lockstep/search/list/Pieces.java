package dev.lockstep.search.list;

import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Kind;
import dev.lockstep.schedule.Kind.Payload;
import dev.lockstep.schedule.Piece;
import dev.lockstep.schedule.Problem;
import dev.lockstep.search.tree.Hubs;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** The pieces of a collective, numbered by block and then by chunk. Immutable. */
final class Pieces {
    static final int NONE = -1;

    private final List<Block> blocks;
    private final int chunks;
    private final BigFraction unitBytes;

    /** The pieces that the only one of these stands for, or null. */
    private final @Nullable Pieces bundled;

    private Pieces(List<Block> blocks, int chunks, BigFraction unitBytes, @Nullable Pieces bundled) {
        this.blocks = blocks;
        this.chunks = chunks;
        this.unitBytes = unitBytes;
        this.bundled = bundled;
    }

    static Pieces of(Problem problem) {
        Collective collective = problem.collective();
        Payload payload = collective.payload();
        List<Block> blocks = new ArrayList<>();
        int chunks = collective.chunks();
        if (payload == Payload.PRIVATE) {
            List<List<Integer>> alone = IntStream.range(0, problem.network().terminals())
                    .mapToObj(List::of)
                    .toList();
            collective.forEachPair((sender, receiver, pieces) -> {
                for (int first = 0; first < pieces; first += chunks) {
                    blocks.add(new Block(payload, sender, sender, List.of(), alone.get(receiver), first, 1));
                }
            });
        } else if (payload == Payload.SHARED) {
            collective
                    .senders()
                    .forEach(sender ->
                            blocks.add(new Block(payload, sender, sender, List.of(), collective.receivers(), 0, 1)));
        } else {
            Hubs hubs = new Hubs(problem.network(), collective);
            List<Integer> receivers = collective.kind() == Kind.ALLREDUCE ? collective.receivers() : List.of();
            for (int owner : collective.blocks()) {
                blocks.add(new Block(
                        payload, owner, hubs.root(blocks.size(), owner), collective.senders(), receivers, 0, 1));
            }
        }
        return new Pieces(blocks, chunks, collective.isSized() ? collective.pieceBytes(0, 0) : BigFraction.ONE, null);
    }

    /** One piece that stands for all these, which must have the same senders and receivers. */
    Pieces bundle() {
        Block first = blocks.get(0);
        long units = blocks.stream().mapToLong(Block::units).sum() * chunks;
        return new Pieces(
                List.of(new Block(
                        first.payload(), first.owner(), first.root(), first.senders(), first.receivers(), 0, units)),
                1,
                unitBytes,
                this);
    }

    List<Block> blocks() {
        return blocks;
    }

    int chunks() {
        return chunks;
    }

    int count() {
        return blocks.size() * chunks;
    }

    Block block(int piece) {
        return blocks.get(piece / chunks);
    }

    int chunk(int piece) {
        return piece % chunks;
    }

    long units(int piece) {
        return block(piece).units();
    }

    long meanUnits() {
        return Math.round(blocks.stream().mapToLong(Block::units).average().orElse(1));
    }

    /** A size of which every piece is a whole multiple. */
    BigFraction unitBytes() {
        return unitBytes;
    }

    /** Adds what a transfer between two terminals calls a piece. */
    void addNames(int piece, int sender, int receiver, boolean copy, List<Piece> names) {
        if (bundled == null) {
            names.add(block(piece).name(chunk(piece), sender, receiver, copy));
            return;
        }
        for (int member = 0; member < bundled.count(); member++) {
            bundled.addNames(member, sender, receiver, copy, names);
        }
    }

    /** Gives the number of a piece that a transfer names, or {@link #NONE}. */
    ToIntFunction<Piece> numbering() {
        Map<List<Integer>, Integer> numbers = new HashMap<>();
        for (int index = 0; index < blocks.size(); index++) {
            Block block = blocks.get(index);
            numbers.put(key(block.payload(), block.name(0, 0, 0, false)), index);
        }
        Payload payload = blocks.isEmpty() ? Payload.PRIVATE : blocks.get(0).payload();
        return piece -> {
            Integer index = numbers.get(key(payload, piece));
            return index == null ? NONE : index * chunks + piece.chunk() % chunks;
        };
    }

    private List<Integer> key(Payload payload, Piece piece) {
        return List.of(
                payload == Payload.SUM ? NONE : piece.origin(),
                payload == Payload.SHARED ? NONE : piece.target(),
                Math.floorDiv(piece.chunk(), chunks));
    }
}
