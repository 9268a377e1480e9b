package dev.lockstep.symmetry;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.Effort;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Generators of a network's automorphism group, by individualisation and refinement.
 *
 * <p>Nodes are singled out one after another until every node has its own colour. Then, from the last of them to the
 * first, a backtracking search tries to map the node to each look-alike that the generators so far do not reach. A
 * network whose nodes the first refinement tells apart costs no more than that. If the effort runs out, the result
 * generates a subgroup.
 */
public final class Automorphisms {
    private final Network network;
    private final int[] given;
    private final List<Colouring> levels = new ArrayList<>();
    private final List<Integer> singled = new ArrayList<>();
    private final List<int[]> generators = new ArrayList<>();

    private Automorphisms(Network network, int[] given) {
        this.network = network;
        this.given = given;
    }

    /** Finds the automorphisms that keep each node's colour, and that map terminals to terminals. */
    public static Automorphisms of(Network network, int[] colours, Effort effort) {
        Automorphisms found = new Automorphisms(network, colours);
        found.descend(effort);
        DisjointSets orbits = new DisjointSets(network.nodes());
        for (int level = found.singled.size() - 1; level >= 0 && !effort.exhausted(); level--) {
            found.completeOrbit(level, orbits, effort);
        }
        return found;
    }

    /** Node permutations, to be read only. */
    public List<int[]> generators() {
        return List.copyOf(generators);
    }

    private void descend(Effort effort) {
        Colouring colouring = Colouring.of(network, given, effort);
        levels.add(colouring);
        for (int node = colouring.ambiguousNode(); node >= 0 && !effort.exhausted(); node = colouring.ambiguousNode()) {
            colouring = colouring.singling(node, effort);
            singled.add(node);
            levels.add(colouring);
        }
    }

    private void completeOrbit(int level, DisjointSets orbits, Effort effort) {
        int node = singled.get(level);
        Colouring colouring = levels.get(level);
        for (int image : colouring.nodesOf(colouring.colour(node))) {
            if (orbits.of(node) == orbits.of(image) || effort.exhausted()) {
                continue;
            }
            int[] map = extend(level + 1, colouring.singling(image, effort), effort);
            if (map != null) {
                generators.add(map);
                for (int other = 0; other < map.length; other++) {
                    orbits.join(other, map[other]);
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
        if (level == singled.size()) {
            return null;
        }
        for (int candidate : image.nodesOf(source.colour(singled.get(level)))) {
            int[] map = effort.exhausted() ? null : extend(level + 1, image.singling(candidate, effort), effort);
            if (map != null) {
                return map;
            }
        }
        return null;
    }

    private boolean isAutomorphism(int[] map) {
        for (int node = 0; node < map.length; node++) {
            if (given[node] != given[map[node]] || network.isTerminal(node) != network.isTerminal(map[node])) {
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
