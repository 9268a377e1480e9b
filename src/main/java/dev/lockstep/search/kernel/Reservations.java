package dev.lockstep.search.kernel;

/** Who holds each resource at each time, and what a claim on it would cost. A (resource, time) pair is a <em>cell</em>. */
public interface Reservations {
    int NOBODY = -1;

    /** The demand that holds a cell, or {@link #NOBODY}. */
    int holder(int resource, int time);

    /** The cost of a claim on a resource by time: its base cost and the prices of those it would overlap. The row is live and read only. */
    int[] costs(int resource);

    /** The cost of a free cell. */
    int baseCost(int resource);

    /** Changes what all cells of a resource cost, taken or free. */
    void setBaseCost(int resource, int cost);

    /**
     * Gives a run of free cells to a demand, which it will cost a price to evict. A claim that begins up to {@code reach}
     * before them would overlap it too.
     */
    void claim(int resource, int from, int span, int reach, int demand, int price);

    /** Undoes a claim. */
    void release(int resource, int from, int span, int reach, int price);
}
