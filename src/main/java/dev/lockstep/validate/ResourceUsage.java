package dev.lockstep.validate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;

/** Who uses each of some resources in the current step. A step costs as much as its claims and no more. */
final class ResourceUsage {
    private final int capacity;
    private final int[] load;
    private int[] resources = new int[16];
    private int[] claimants = new int[16];
    private int count;

    ResourceUsage(int resourceCount, int capacity) {
        this.capacity = capacity;
        load = new int[resourceCount];
    }

    boolean isFree(int resource) {
        return load[resource] < capacity;
    }

    void add(int resource, int claimant) {
        if (count == resources.length) {
            resources = Arrays.copyOf(resources, 2 * count);
            claimants = Arrays.copyOf(claimants, 2 * count);
        }
        resources[count] = resource;
        claimants[count] = claimant;
        count++;
        load[resource]++;
    }

    /** Hands over each overloaded resource with its claimants in order, and frees everything for the next step. */
    void settle(BiConsumer<Integer, List<Integer>> overloaded) {
        Map<Integer, List<Integer>> excess = new TreeMap<>();
        for (int i = 0; i < count; i++) {
            if (load[resources[i]] > capacity) {
                excess.computeIfAbsent(resources[i], unused -> new ArrayList<>())
                        .add(claimants[i]);
            }
        }
        for (int i = 0; i < count; i++) {
            load[resources[i]] = 0;
        }
        count = 0;
        excess.forEach(overloaded);
    }
}
