package dev.lockstep.search.route;

import dev.lockstep.schedule.Model.Switching;
import java.util.Arrays;

/** A reusable buffer for one route: the ports and channels that it claims, in order, each with its step. */
final class Route {
    private int[] elements = new int[16];
    private int[] steps = new int[16];
    private int size;
    private int member;

    void reset(int newMember) {
        size = 0;
        member = newMember;
    }

    void add(int element, int step) {
        if (size == elements.length) {
            elements = Arrays.copyOf(elements, 2 * size);
            steps = Arrays.copyOf(steps, 2 * size);
        }
        elements[size] = element;
        steps[size++] = step;
    }

    void truncate(int newSize) {
        size = newSize;
    }

    void reverse() {
        for (int low = 0, high = size - 1; low < high; low++, high--) {
            int element = elements[low];
            int step = steps[low];
            set(low, elements[high], steps[high]);
            set(high, element, step);
        }
    }

    void set(int index, int element, int step) {
        elements[index] = element;
        steps[index] = step;
    }

    int member() {
        return member;
    }

    int size() {
        return size;
    }

    int element(int index) {
        return elements[index];
    }

    int step(int index) {
        return steps[index];
    }

    int hops(Instance instance) {
        int hops = 0;
        for (int i = 0; i < size; i++) {
            hops += instance.isChannel(elements[i]) ? 1 : 0;
        }
        return hops;
    }

    /** The step in which the chunk is delivered. Under TDM that is a slot after its last channel, port or no port. */
    int end(Instance instance) {
        boolean trailing = instance.switching() == Switching.TDM && instance.isChannel(elements[size - 1]);
        return steps[size - 1] + (trailing ? 1 : 0);
    }
}
