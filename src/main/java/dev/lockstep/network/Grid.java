package dev.lockstep.network;

/** The coordinates of a mesh, torus, ring or hypercube. A node's id is x + X * (y + Y * z). */
public final class Grid {
    private final int[] sizes;
    private final int[] strides;
    private final boolean wrapped;
    private final boolean highestFirst;

    Grid(int[] sizes, boolean wrapped) {
        this(sizes, wrapped, false);
    }

    private Grid(int[] sizes, boolean wrapped, boolean highestFirst) {
        this.sizes = sizes.clone();
        this.wrapped = wrapped;
        this.highestFirst = highestFirst;
        strides = new int[sizes.length];
        int stride = 1;
        for (int d = 0; d < sizes.length; d++) {
            strides[d] = stride;
            stride *= sizes[d];
        }
    }

    public int dimensions() {
        return sizes.length;
    }

    public int size(int dimension) {
        return sizes[dimension];
    }

    /** Whether a dimension has a wrap link. One of size 2 never has: its two nodes share one link. */
    public boolean wraps(int dimension) {
        return wrapped && sizes[dimension] > 2;
    }

    public int coordinate(int node, int dimension) {
        return node / strides[dimension] % sizes[dimension];
    }

    /** The node one hop away in direction +1 or -1, or -1 past the edge. */
    public int neighbour(int node, int dimension, int direction) {
        int here = coordinate(node, dimension);
        int there = wraps(dimension) ? Math.floorMod(here + direction, sizes[dimension]) : here + direction;
        return there < 0 || there >= sizes[dimension] ? -1 : node + (there - here) * strides[dimension];
    }

    /** The dimension that dimension-order routing takes next from a node to a sink, or -1 at the sink. */
    public int nextDimension(int node, int sink) {
        for (int i = 0; i < sizes.length; i++) {
            int dimension = highestFirst ? sizes.length - 1 - i : i;
            if (coordinate(node, dimension) != coordinate(sink, dimension)) {
                return dimension;
            }
        }
        return -1;
    }

    Grid reversed() {
        return new Grid(sizes, wrapped, !highestFirst);
    }
}
