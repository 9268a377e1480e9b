package dev.lockstep.search.kernel;

import dev.lockstep.symmetry.Group;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * An instance folded by a group G of automorphisms and a subgroup K.
 *
 * <p>The search fills <em>base steps</em> that are each invariant under K, so its resources are K's orbits. It has one
 * demand for each orbit under G, and any <em>member</em> of the orbit may stand for it; there are as many essentially
 * different members as K has cosets. Each coset makes one copy of the base steps. Where steps are not interchangeable, K
 * is G. Under the trivial group this is the instance itself.
 */
public final class Quotient {
    private final Instance instance;
    private final Group group;
    private final Group subgroup;
    private final int[][] members;
    private final int[] representatives;
    private final int[] orbitOfElement;
    private final int orbits;

    /** No element of the group but the identity may map a chunk to itself, and none of the subgroup a resource. */
    public Quotient(Instance instance, Group group, Group subgroup) {
        this.instance = instance;
        this.group = group;
        this.subgroup = subgroup;
        members = group.cosets(subgroup, false).toArray(int[][]::new);
        representatives = isTrivial() ? new int[0] : representatives(instance.demands(), group);
        Resources resources = instance.resources();
        int[] lowest =
                IntStream.range(0, resources.elements()).map(resources::shared).toArray();
        for (int[] permutation : subgroup.elements().subList(1, subgroup.order())) {
            int[] images = resources.images(permutation);
            Arrays.setAll(lowest, element -> Math.min(lowest[element], resources.shared(images[element])));
        }
        orbitOfElement = new int[lowest.length];
        int count = 0;
        for (int element = 0; element < lowest.length; element++) {
            orbitOfElement[element] = lowest[element] == element ? count++ : orbitOfElement[lowest[element]];
        }
        orbits = count;
    }

    public static Quotient trivial(Instance instance) {
        Group trivial = Group.trivial(instance.network().nodes());
        return new Quotient(instance, trivial, trivial);
    }

    /** The lowest demand of each orbit. */
    private static int[] representatives(Demands demands, Group group) {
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

    public Instance instance() {
        return instance;
    }

    public Group group() {
        return group;
    }

    public Group subgroup() {
        return subgroup;
    }

    public boolean isTrivial() {
        return group.order() == 1;
    }

    /** The index of K: how many steps a base step unfolds into, and how many members a demand has. */
    public int index() {
        return members.length;
    }

    /** The automorphism that takes a representative to one of its members. It is read only. */
    public int[] member(int index) {
        return members[index];
    }

    Demands foldDemands() {
        return isTrivial() ? instance.demands() : instance.demands().folded(representatives);
    }

    public int resources() {
        return orbits;
    }

    public int resource(int element) {
        return orbitOfElement[element];
    }

    /** Whether two claims of one route would need one cell. */
    public boolean collide(int element, int time, int otherElement, int otherTime) {
        return resource(element) == resource(otherElement)
                && Math.abs(time - otherTime) <= instance.timing().reach(element);
    }

    /** The image of every route under every element of the group. Each coset fills its own run of base steps. */
    RouteTable unfold(RouteTable folded, int baseSteps) {
        Demands demands = instance.demands();
        RouteTable whole = new RouteTable(instance.timing(), demands.count());
        List<int[]> copies = group.cosets(subgroup, true);
        for (int copy = 0; copy < copies.size(); copy++) {
            int firstStep = copy * baseSteps;
            for (int[] inner : subgroup.elements()) {
                int[] map = Group.compose(inner, copies.get(copy));
                int[] images = instance.resources().images(map);
                Route image = new Route();
                folded.forEach(route -> {
                    int served = demands.image(representatives[route.demand()], members[route.member()]);
                    image.reset(demands.image(served, map), 0);
                    for (int i = 0; i < route.size(); i++) {
                        image.add(images[route.element(i)], firstStep + route.time(i));
                    }
                    whole.write(image);
                });
            }
        }
        return whole;
    }
}
