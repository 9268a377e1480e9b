package dev.lockstep.search.kernel;

import dev.lockstep.network.Network;
import java.util.Arrays;

/** A reusable buffer for the route of one demand: the ports and channels that it claims, in order, each at a time. */
public final class Route {
    private int[] elements = new int[16];
    private int[] times = new int[16];
    private int size;
    private int demand;
    private int member;

    /** Empties the route, and gives it to a demand. Under a symmetry it serves one member of the demand's orbit. */
    public void reset(int newDemand, int newMember) {
        size = 0;
        demand = newDemand;
        member = newMember;
    }

    public void add(int element, int time) {
        if (size == elements.length) {
            elements = Arrays.copyOf(elements, 2 * size);
            times = Arrays.copyOf(times, 2 * size);
        }
        elements[size] = element;
        times[size++] = time;
    }

    public void set(int index, int element, int time) {
        elements[index] = element;
        times[index] = time;
    }

    public void setDemand(int other) {
        demand = other;
    }

    public void truncate(int newSize) {
        size = newSize;
    }

    public void reverse() {
        for (int low = 0, high = size - 1; low < high; low++, high--) {
            int element = elements[low];
            int time = times[low];
            set(low, elements[high], times[high]);
            set(high, element, time);
        }
    }

    /** Moves the claims from an index on later by so much. */
    public void shift(int from, int delay) {
        for (int i = from; i < size; i++) {
            times[i] += delay;
        }
    }

    /** Turns this into the same route in a schedule of so many steps that is run backwards. */
    public void mirror(Timing timing, int steps) {
        reverse();
        for (int i = 0; i < size; i++) {
            times[i] = timing.mirrored(elements[i], times[i], steps);
        }
    }

    public int demand() {
        return demand;
    }

    public int member() {
        return member;
    }

    public int size() {
        return size;
    }

    public int element(int index) {
        return elements[index];
    }

    public int time(int index) {
        return times[index];
    }

    public int start() {
        return times[0];
    }

    public int hops(Network network) {
        int hops = 0;
        for (int i = 0; i < size; i++) {
            hops += elements[i] < network.channels() ? 1 : 0;
        }
        return hops;
    }

    /** Where a route with at least one channel begins. */
    public int sender(Network network) {
        return network.from(elements[elements[0] < network.channels() ? 0 : 1]);
    }

    /** Where a route with at least one channel ends. */
    public int receiver(Network network) {
        return network.to(elements[size - (elements[size - 1] < network.channels() ? 1 : 2)]);
    }
}
