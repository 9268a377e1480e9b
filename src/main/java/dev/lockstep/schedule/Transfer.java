package dev.lockstep.schedule;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One chunk sent along one path of node ids. Nothing here says that the transfer is valid.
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

    /** The path has at least one node; {@code vcs} and {@code lanes} have an entry for each hop, or are null. */
    public Transfer(
            int[] path, int origin, int target, int chunk, Op op, int @Nullable [] vcs, int @Nullable [] lanes) {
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
        return new Transfer(path, newOrigin, newTarget, newChunk, op, vcs, lanes);
    }

    public Transfer withOp(Op newOp) {
        return new Transfer(path, origin, target, chunk, newOp, vcs, lanes);
    }

    public Transfer withVcs(int @Nullable [] newVcs) {
        return new Transfer(path, origin, target, chunk, op, newVcs, lanes);
    }

    public Transfer withLanes(int @Nullable [] newLanes) {
        return new Transfer(path, origin, target, chunk, op, vcs, newLanes);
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
                && Arrays.equals(path, that.path)
                && Arrays.equals(vcs, that.vcs)
                && Arrays.equals(lanes, that.lanes);
    }

    @Override
    public int hashCode() {
        return Objects.hash(Arrays.hashCode(path), origin, target, chunk);
    }

    @Override
    public String toString() {
        return Arrays.toString(path) + " carrying " + origin + "/" + target + "/" + chunk;
    }
}
