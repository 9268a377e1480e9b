package dev.lockstep.symmetry;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.Effort;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Generators of a network's automorphism group, by individualisation and refinement.
 *
 * <p>Nodes are individualised one after another until every node has its own colour; they form the base. Then, from the
 * last of them to the first, a backtracking search tries to map the node to each node of the same colour that the
 * generators so far do not reach. A network whose nodes the first refinement tells apart costs no more than that. If
 * the effort runs out, the result generates a subgroup.
 */
public final class Automorphisms {
    private final Network network;
    private final int[] initialColours;
    private final List<Colouring> levels = new ArrayList<>();
    private final List<Integer> base = new ArrayList<>();
    private final List<int[]> generators = new ArrayList<>();

    private Automorphisms(Network network, int[] initialColours) {
        this.network = network;
        this.initialColours = initialColours;
    }

    /** Finds the automorphisms that keep each node's colour, and that map terminals to terminals. */
    public static Automorphisms of(Network network, int[] colours, Effort effort) {
        Automorphisms found = new Automorphisms(network, colours);
        found.chooseBase(effort);
        DisjointSets orbits = new DisjointSets(network.nodes());
        for (int level = found.base.size() - 1; level >= 0 && !effort.exhausted(); level--) {
            found.completeOrbit(level, orbits, effort);
        }
        return found;
    }

    /** Node permutations, to be read only. */
    public List<int[]> generators() {
        return List.copyOf(generators);
    }

    private void chooseBase(Effort effort) {
        Colouring colouring = Colouring.of(network, initialColours, effort);
        levels.add(colouring);
        for (int node = colouring.nodeInNonSingletonCell();
                node >= 0 && !effort.exhausted();
                node = colouring.nodeInNonSingletonCell()) {
            colouring = colouring.individualised(node, effort);
            base.add(node);
            levels.add(colouring);
        }
    }

    private void completeOrbit(int level, DisjointSets orbits, Effort effort) {
        int node = base.get(level);
        Colouring colouring = levels.get(level);
        for (int image : colouring.nodesOf(colouring.colour(node))) {
            if (orbits.find(node) == orbits.find(image) || effort.exhausted()) {
                continue;
            }
            int[] map = extend(level + 1, colouring.individualised(image, effort), effort);
            if (map != null) {
                generators.add(map);
                for (int other = 0; other < map.length; other++) {
                    orbits.union(other, map[other]);
                }
            }
        }
    }

    private int @Nullable [] extend(int level, Colouring image, Effort effort) {
        Colouring source = levels.get(level);
        if (!source.matches(image)) {
            return null;
        }
        int[] guess = source.guessMap(image);
        if (isAutomorphism(guess)) {
            return guess;
        }
        if (level == base.size()) {
            return null;
        }
        for (int candidate : image.nodesOf(source.colour(base.get(level)))) {
            int[] map = effort.exhausted() ? null : extend(level + 1, image.individualised(candidate, effort), effort);
            if (map != null) {
                return map;
            }
        }
        return null;
    }

    private boolean isAutomorphism(int[] map) {
        for (int node = 0; node < map.length; node++) {
            if (initialColours[node] != initialColours[map[node]]
                    || network.isTerminal(node) != network.isTerminal(map[node])) {
                return false;
            }
        }
        for (int channel = 0; channel < network.channels(); channel++) {
            int from = network.from(channel);
            int to = network.to(channel);
            if (network.lanes(from, to) != network.lanes(map[from], map[to])) {
                return false;
            }
        }
        return true;
    }
}
