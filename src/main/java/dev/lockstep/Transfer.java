package dev.lockstep;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.Transfer.Op;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Data sent along one path. Its origin, target, chunk and op are those of its first piece. */
public final class Transfer {
    private final dev.lockstep.schedule.Transfer transfer;
    private final Network network;

    Transfer(dev.lockstep.schedule.Transfer transfer, Network network) {
        this.transfer = transfer;
        this.network = network;
    }

    /** The names of the nodes from the sender to the receiver. */
    public List<String> path() {
        return Arrays.stream(transfer.path()).mapToObj(network::name).toList();
    }

    /** When it starts, in the {@linkplain Schedule#unit unit} of a timed schedule; 0 in a schedule of steps. */
    public long start() {
        return transfer.start();
    }

    /** What it carries: one piece or, packed in a schedule in bytes, several. */
    public List<Piece> pieces() {
        return transfer.pieces().stream()
                .map(piece -> new Piece(piece, network))
                .toList();
    }

    /** Whose chunk this is; for a sum, the sender. */
    public String origin() {
        return network.name(transfer.origin());
    }

    /** Whom a private chunk is for, or whose block a sum belongs to; for a shared chunk, the receiver. */
    public String target() {
        return network.name(transfer.target());
    }

    /** Which piece it is, from 0. */
    public int chunk() {
        return transfer.chunk();
    }

    /** In a reduction, whether the receiver replaces its value instead of adding to it. */
    public boolean copies() {
        return transfer.op() == Op.COPY;
    }

    /** The virtual channel of each hop. */
    public List<Integer> vcs() {
        return byHop(transfer::vc);
    }

    /** Which parallel channel each hop takes; empty if each takes the lowest still free, in the step's order. */
    public List<Integer> lanes() {
        return transfer.hasLanes() ? byHop(transfer::lane) : List.of();
    }

    @Override
    public String toString() {
        return String.join("->", path());
    }

    private List<Integer> byHop(IntUnaryOperator value) {
        return IntStream.range(0, transfer.hops()).map(value).boxed().toList();
    }
}
