package dev.lockstep.workflow.compare.rival;

import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Piece;
import dev.lockstep.schedule.Transfer.Op;
import java.util.ArrayList;
import java.util.List;

/**
 * The data of a collective, in the units that an algorithm moves as a whole: each chunk or block, or the whole vector of
 * an allreduce. Units are numbered from 0, and each is a row of pieces.
 */
final class DataUnits {
    /** For a terminal that does not identify the data, as the target of a shared chunk does not. */
    private static final int ANY = -1;

    /** A pair of terminals with a count above 1 has several chunks. */
    private record Block(int origin, int target, int index) {}

    private final Collective collective;
    private final List<Block> blocks = new ArrayList<>();
    private final int blocksPerUnit;

    private DataUnits(Collective collective, boolean wholeVector) {
        this.collective = collective;
        switch (collective.payload()) {
            case SHARED -> collective.senders().forEach(sender -> blocks.add(new Block(sender, ANY, 0)));
            case SUM -> collective.blocks().forEach(owner -> blocks.add(new Block(ANY, owner, 0)));
            case PRIVATE ->
                collective.withChunks(1).forEachPair((sender, receiver, count) -> {
                    for (int index = 0; index < count; index++) {
                        blocks.add(new Block(sender, receiver, index));
                    }
                });
        }
        blocksPerUnit = wholeVector ? blocks.size() : 1;
    }

    static DataUnits eachBlock(Collective collective) {
        return new DataUnits(collective, false);
    }

    static DataUnits wholeVector(Collective collective) {
        return new DataUnits(collective, true);
    }

    int count() {
        return blocks.size() / blocksPerUnit;
    }

    int blocksPerUnit() {
        return blocksPerUnit;
    }

    int origin(int unit) {
        return blocks.get(unit).origin();
    }

    int target(int unit) {
        return blocks.get(unit).target();
    }

    double bytes(int unit) {
        Block block = blocks.get(unit);
        return collective
                        .pieceBytes(Math.max(0, block.origin()), Math.max(0, block.target()))
                        .doubleValue()
                * collective.chunks()
                * blocksPerUnit;
    }

    /** One slice of each of some units, as a transfer between two terminals names it. */
    List<Piece> pieces(List<Integer> units, PlanRun.Job job, int slice, int sender, int receiver, Op op) {
        Chunking chunking = job.chunking();
        int chunks = chunking.chunks();
        long row = (long) blocksPerUnit * chunks;
        int from = (int) (row * slice / chunking.slices());
        int to = (int) (row * (slice + 1) / chunking.slices());
        List<Piece> pieces = new ArrayList<>(units.size() * (to - from));
        for (int unit : units) {
            for (int piece = from; piece < to; piece++) {
                Block block = blocks.get(unit + piece / chunks);
                pieces.add(new Piece(
                        block.origin() == ANY ? sender : block.origin(),
                        block.target() == ANY ? receiver : block.target(),
                        (job.term() + block.index()) * chunks + piece % chunks,
                        op));
            }
        }
        return pieces;
    }
}
