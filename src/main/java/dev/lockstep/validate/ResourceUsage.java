package dev.lockstep.validate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;

/** The transfers that use each resource in the current step. A step costs O(uses), whatever the number of resources. */
final class ResourceUsage {
    private final int capacity;
    private final int[] load;
    private int[] resources = new int[16];
    private int[] users = new int[16];
    private int count;

    ResourceUsage(int resourceCount, int capacity) {
        this.capacity = capacity;
        load = new int[resourceCount];
    }

    boolean isFree(int resource) {
        return load[resource] < capacity;
    }

    void add(int resource, int user) {
        if (count == resources.length) {
            resources = Arrays.copyOf(resources, 2 * count);
            users = Arrays.copyOf(users, 2 * count);
        }
        resources[count] = resource;
        users[count] = user;
        count++;
        load[resource]++;
    }

    /** Reports each overloaded resource with its users in order, and frees everything for the next step. */
    void finishStep(BiConsumer<Integer, List<Integer>> overloaded) {
        Map<Integer, List<Integer>> excess = new TreeMap<>();
        for (int i = 0; i < count; i++) {
            if (load[resources[i]] > capacity) {
                excess.computeIfAbsent(resources[i], unused -> new ArrayList<>())
                        .add(users[i]);
            }
        }
        for (int i = 0; i < count; i++) {
            load[resources[i]] = 0;
        }
        count = 0;
        excess.forEach(overloaded);
    }
}
