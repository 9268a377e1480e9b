package dev.lockstep.symmetry;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * A group of node permutations in which only the identity fixes both node 0 and node 1, with all its elements listed. An element is
 * therefore known by where it takes nodes 0 and 1. The arrays handed out are to be read only.
 */
public final class Group {
    private final List<int[]> generators;
    private final List<int[]> elements;

    private Group(List<int[]> generators, List<int[]> elements) {
        this.generators = List.copyOf(generators);
        this.elements = List.copyOf(elements);
    }

    public static Group trivial(int nodes) {
        return new Group(List.of(), List.of(IntStream.range(0, nodes).toArray()));
    }

    /** The permutation that applies {@code first} and then {@code second}. */
    public static int[] compose(int[] first, int[] second) {
        int[] both = new int[first.length];
        for (int node = 0; node < both.length; node++) {
            both[node] = second[first[node]];
        }
        return both;
    }

    public int order() {
        return elements.size();
    }

    /** The identity comes first. */
    public List<int[]> elements() {
        return elements;
    }

    public List<int[]> generators() {
        return generators;
    }

    /**
     * The group that this one and a further permutation generate. There is none if it would have more than
     * {@code maxOrder} elements, or one that fixes those two nodes or is not allowed. It takes O(order * generators * nodes).
     */
    public Optional<Group> with(int[] generator, int maxOrder, Predicate<int[]> allowed) {
        List<int[]> longer = new ArrayList<>(generators);
        longer.add(generator);
        List<int[]> found = new ArrayList<>(elements);
        Map<Integer, int[]> known = new HashMap<>();
        elements.forEach(element -> known.put(key(element), element));
        for (int i = 0; i < found.size(); i++) {
            for (int[] factor : i < order() ? List.of(generator) : longer) {
                int[] product = compose(found.get(i), factor);
                int[] existing = known.putIfAbsent(key(product), product);
                if (existing == null
                        ? found.size() == maxOrder || !allowed.test(product)
                        : !Arrays.equals(existing, product)) {
                    return Optional.empty();
                }
                if (existing == null) {
                    found.add(product);
                }
            }
        }
        return Optional.of(found.size() == order() ? this : new Group(longer, found));
    }

    /** One element of each coset of a subgroup, whose elements are applied before it or after it. */
    public List<int[]> cosets(Group subgroup, boolean subgroupFirst) {
        List<int[]> representatives = new ArrayList<>();
        Set<Integer> covered = new HashSet<>();
        for (int[] element : elements) {
            if (!covered.contains(key(element))) {
                representatives.add(element);
                for (int[] inner : subgroup.elements) {
                    covered.add(subgroupFirst ? key(inner, element) : key(element, inner));
                }
            }
        }
        return representatives;
    }

    private static int key(int[] element) {
        return element[0] * element.length + element[1];
    }

    private static int key(int[] first, int[] second) {
        return second[first[0]] * first.length + second[first[1]];
    }
}
