package dev.lockstep.schedule;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One chunk, or several packed pieces, sent along one path of node ids. Nothing here says that the transfer is valid.
 *
 * <p>Origin and target are always filled in. Where they do not identify the chunk (the target of a shared chunk, the
 * origin of a sum) they are the ends of the path. The arrays handed in become the transfer's own, since a schedule
 * may have millions of them: the caller must not change them afterwards.
 */
public final class Transfer {
    /** What the receiver of a partial sum does with it. */
    public enum Op {
        SUM,
        COPY
    }

    private final int[] path;
    private final int origin;
    private final int target;
    private final int chunk;
    private final Op op;
    private final int @Nullable [] vcs;
    private final int @Nullable [] lanes;
    private final long start;

    /** All pieces of a packed transfer, of which origin, target, chunk and op describe the first; otherwise empty. */
    private final List<Piece> packed;

    /** The path has at least one node; {@code vcs} and {@code lanes} have an entry for each hop, or are null. */
    public Transfer(
            int[] path, int origin, int target, int chunk, Op op, int @Nullable [] vcs, int @Nullable [] lanes) {
        this(path, origin, target, chunk, op, vcs, lanes, 0, List.of());
    }

    private Transfer(
            int[] path,
            int origin,
            int target,
            int chunk,
            Op op,
            int @Nullable [] vcs,
            int @Nullable [] lanes,
            long start,
            List<Piece> packed) {
        this.start = start;
        this.packed = packed;
        this.path = path;
        this.origin = origin;
        this.target = target;
        this.chunk = chunk;
        this.op = op;
        this.vcs = vcs;
        this.lanes = lanes;
    }

    /** Piece 0 from the path's first node for its last. */
    public static Transfer along(int... path) {
        return new Transfer(path, path[0], path[path.length - 1], 0, Op.SUM, null, null);
    }

    public Transfer carrying(int newOrigin, int newTarget, int newChunk) {
        return new Transfer(path, newOrigin, newTarget, newChunk, op, vcs, lanes, start, List.of());
    }

    /** The same with one or more pieces in place of what it carried. */
    public Transfer carrying(List<Piece> pieces) {
        Piece first = pieces.get(0);
        return new Transfer(
                path,
                first.origin(),
                first.target(),
                first.chunk(),
                first.op(),
                vcs,
                lanes,
                start,
                pieces.size() == 1 ? List.of() : List.copyOf(pieces));
    }

    /** The same between other nodes, given by their old ids. Its lanes may be dropped. */
    public Transfer renumbered(int[] ids, boolean keepLanes) {
        return new Transfer(
                Arrays.stream(path).map(node -> ids[node]).toArray(),
                ids[origin],
                ids[target],
                chunk,
                op,
                vcs,
                keepLanes ? lanes : null,
                start,
                packed.stream()
                        .map(piece -> new Piece(ids[piece.origin()], ids[piece.target()], piece.chunk(), piece.op()))
                        .toList());
    }

    public Transfer startingAt(long time) {
        return new Transfer(path, origin, target, chunk, op, vcs, lanes, time, packed);
    }

    /** When a transfer of a timed schedule starts, in the model's unit. In a schedule of steps it is 0. */
    public long start() {
        return start;
    }

    /** What it carries: one piece, unless it is packed. */
    public List<Piece> pieces() {
        return packed.isEmpty() ? List.of(new Piece(origin, target, chunk, op)) : packed;
    }

    public boolean isPacked() {
        return !packed.isEmpty();
    }

    public Transfer withOp(Op newOp) {
        return new Transfer(path, origin, target, chunk, newOp, vcs, lanes, start, packed);
    }

    public Transfer withVcs(int @Nullable [] newVcs) {
        return new Transfer(path, origin, target, chunk, op, newVcs, lanes, start, packed);
    }

    public Transfer withLanes(int @Nullable [] newLanes) {
        return new Transfer(path, origin, target, chunk, op, vcs, newLanes, start, packed);
    }

    public int hops() {
        return path.length - 1;
    }

    /** The node at an index of the path, where the sender is at 0. */
    public int node(int hops) {
        return path[hops];
    }

    /** A copy of the path. */
    public int[] path() {
        return path.clone();
    }

    public int sender() {
        return path[0];
    }

    public int receiver() {
        return path[path.length - 1];
    }

    public int origin() {
        return origin;
    }

    public int target() {
        return target;
    }

    public int chunk() {
        return chunk;
    }

    public Op op() {
        return op;
    }

    public boolean hasVcs() {
        return vcs != null;
    }

    public int vc(int hop) {
        return vcs == null ? 0 : vcs[hop];
    }

    /** Whether the lanes are stated. If not, each hop takes the lowest lane still free, in the step's order. */
    public boolean hasLanes() {
        return lanes != null;
    }

    /** The stated lane of a hop, or 0 where none is stated. */
    public int lane(int hop) {
        return lanes == null ? 0 : lanes[hop];
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Transfer that
                && origin == that.origin
                && target == that.target
                && chunk == that.chunk
                && op == that.op
                && start == that.start
                && packed.equals(that.packed)
                && Arrays.equals(path, that.path)
                && Arrays.equals(vcs, that.vcs)
                && Arrays.equals(lanes, that.lanes);
    }

    @Override
    public int hashCode() {
        return Objects.hash(Arrays.hashCode(path), origin, target, chunk, start);
    }

    @Override
    public String toString() {
        return Arrays.toString(path) + " carrying " + origin + "/" + target + "/" + chunk;
    }
}
