package dev.lockstep.search.kernel;

import java.util.Arrays;

/**
 * A bit for each cell at which a claim would overlap another, for code that only adds routes and does not know the final length: the constructions and
 * the warm start. One test covers 64 steps.
 */
public final class Occupancy {
    private final Resources resources;
    private final Timing timing;
    private final long[][] taken;

    /** By resource: the first word that has a free step. */
    private final int[] firstOpenWord;

    private final int[] loads;

    /** By resource: the last step that is taken. */
    private final int[] lastTaken;

    private int steps;

    public Occupancy(Instance instance) {
        resources = instance.resources();
        timing = instance.timing();
        taken = new long[resources.elements()][0];
        firstOpenWord = new int[taken.length];
        loads = new int[taken.length];
        lastTaken = new int[taken.length];
    }

    /** The steps that the routes taken so far need. */
    public int steps() {
        return steps;
    }

    /** How many cells of an element are taken. */
    public int load(int element) {
        return loads[resources.shared(element)];
    }

    public boolean isFree(int element, int time) {
        long[] words = taken[resources.shared(element)];
        return time >>> 6 >= words.length || (words[time >>> 6] >>> time & 1) == 0;
    }

    /** Adds the first free one of a range of interchangeable elements to a route, or else the last. The range may be empty. */
    public void addFirstFree(Route route, int first, int end, int time) {
        int element = first;
        while (element + 1 < end && !isFree(element, time)) {
            element++;
        }
        if (first < end) {
            route.add(element, time);
        }
    }

    /** Adds the least loaded one of such a range. */
    public void addLeastLoaded(Route route, int first, int end, int time) {
        int best = first;
        for (int element = first + 1; element < end; element++) {
            best = load(element) < load(best) ? element : best;
        }
        if (first < end) {
            route.add(best, time);
        }
    }

    /** Takes the cells of a route from an index on, unless one of them is taken. */
    public boolean tryTake(Route route, int from) {
        for (int i = from; i < route.size(); i++) {
            if (!isFree(route.element(i), route.time(i))) {
                return false;
            }
        }
        take(route, from);
        return true;
    }

    /** Takes the free cells of a route from an index on. */
    public void take(Route route, int from) {
        for (int i = from; i < route.size(); i++) {
            int reach = timing.reach(route.element(i));
            for (int time = Math.max(0, route.time(i) - reach); time <= route.time(i) + reach; time++) {
                take(resources.shared(route.element(i)), time);
            }
        }
        steps = Math.max(steps, timing.end(route) + 1);
    }

    private void take(int resource, int time) {
        int word = time >>> 6;
        if (word + 1 >= taken[resource].length) {
            taken[resource] = Arrays.copyOf(taken[resource], 2 * word + 2);
        }
        taken[resource][word] |= 1L << time;
        while (taken[resource][firstOpenWord[resource]] == -1) {
            firstOpenWord[resource]++;
        }
        loads[resource]++;
        lastTaken[resource] = Math.max(lastTaken[resource], time);
    }

    /** The least delay, from some minimum on, at which the claims of a route from an index on are all free. */
    public int earliestFit(Route route, int from, int minDelay) {
        int delay = minDelay;
        for (int i = from; i < route.size(); i++) {
            delay = Math.max(delay, Long.SIZE * firstOpenWord[resources.shared(route.element(i))] - route.time(i));
        }
        while (true) {
            long blocked = 0;
            for (int i = from; i < route.size() && blocked != -1; i++) {
                blocked |= window(resources.shared(route.element(i)), delay + route.time(i));
            }
            if (blocked != -1) {
                return delay + Long.numberOfTrailingZeros(~blocked);
            }
            delay += Long.SIZE;
        }
    }

    /** The same without the gaps that lie far back, in time linear in the claims. */
    public int lateFit(Route route, int from, int minDelay) {
        int delay = minDelay;
        for (int i = from; i < route.size(); i++) {
            delay = Math.max(delay, lastTaken[resources.shared(route.element(i))] - (Long.SIZE - 2) - route.time(i));
        }
        return earliestFit(route, from, delay);
    }

    /** The least loaded of so many elements of an array; of equals, the first from some index on, going round. */
    public int leastLoaded(int[] elements, int count, int turn) {
        int best = elements[turn];
        for (int i = 1; i < count; i++) {
            int element = elements[turn + i < count ? turn + i : turn + i - count];
            best = load(element) < load(best) ? element : best;
        }
        return best;
    }

    /** The bits of the 64 steps from this one on. */
    private long window(int resource, int time) {
        long[] words = taken[resource];
        int word = time >>> 6;
        long low = word < words.length ? words[word] >>> time : 0;
        return (time & 63) == 0 || word + 1 >= words.length ? low : low | words[word + 1] << -time;
    }
}
