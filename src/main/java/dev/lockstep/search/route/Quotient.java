package dev.lockstep.search.route;

import dev.lockstep.symmetry.Group;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * An instance folded by a group G of automorphisms and a subgroup K.
 *
 * <p>The search fills base steps that are each invariant under K, so its resources are K's orbits. It has one demand
 * for each orbit under G, and any <em>member</em> of the orbit may stand for it; there are as many essentially
 * different members as K has cosets. Each coset makes one copy of the base steps. Under the trivial group this is the
 * instance itself.
 */
final class Quotient {
    private final Instance instance;
    private final Group group;
    private final Group subgroup;
    private final List<int[]> copies;
    private final int[][] members;
    private final int[] representatives;
    private final int[] orbitOfElement;
    private final int orbits;

    Quotient(Instance instance, Group group, Group subgroup) {
        this.instance = instance;
        this.group = group;
        this.subgroup = subgroup;
        copies = group.cosets(subgroup, true);
        members = group.cosets(subgroup, false).toArray(int[][]::new);
        representatives = representatives(instance.demands(), group);
        int[] lowest = IntStream.range(0, instance.resources().count()).toArray();
        for (int[] permutation : subgroup.elements().subList(1, subgroup.order())) {
            int[] images = instance.images(permutation);
            for (int element = 0; element < images.length; element++) {
                if (instance.isChannel(element) || element >= instance.firstInjection(0)) {
                    int resource = instance.resource(element);
                    lowest[resource] = Math.min(lowest[resource], instance.resource(images[element]));
                }
            }
        }
        int[] orbit = new int[lowest.length];
        int count = 0;
        for (int resource = 0; resource < lowest.length; resource++) {
            orbit[resource] = lowest[resource] == resource ? count++ : orbit[lowest[resource]];
        }
        orbits = count;
        orbitOfElement = new int[instance.elements()];
        Arrays.setAll(orbitOfElement, element -> orbit[instance.resource(element)]);
    }

    static Quotient plain(Instance instance) {
        Group trivial = Group.trivial(instance.network().nodes());
        return new Quotient(instance, trivial, trivial);
    }

    private static int[] representatives(Demands demands, Group group) {
        if (group.order() == 1) {
            return IntStream.range(0, demands.count()).toArray();
        }
        BitSet covered = new BitSet(demands.count());
        IntStream.Builder representatives = IntStream.builder();
        for (int demand = 0; demand < demands.count(); demand = covered.nextClearBit(demand)) {
            representatives.add(demand);
            for (int[] permutation : group.elements()) {
                covered.set(demands.image(demand, permutation));
            }
        }
        return representatives.build().toArray();
    }

    Instance instance() {
        return instance;
    }

    Group group() {
        return group;
    }

    Group subgroup() {
        return subgroup;
    }

    boolean isPlain() {
        return group.order() == 1;
    }

    /** The index of K: how many steps a base step unfolds into, and how many members a demand has. */
    int index() {
        return members.length;
    }

    /** The automorphism that makes one copy of the base steps. */
    int[] copy(int index) {
        return copies.get(index);
    }

    int demands() {
        return representatives.length;
    }

    int sender(int demand, int member) {
        return members[member][instance.demands().sender(representatives[demand])];
    }

    int receiver(int demand, int member) {
        return members[member][instance.demands().receiver(representatives[demand])];
    }

    int piece(int demand) {
        return instance.demands().piece(representatives[demand]);
    }

    int resources() {
        return orbits;
    }

    int resource(int element) {
        return orbitOfElement[element];
    }
}
