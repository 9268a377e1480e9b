package dev.lockstep.schedule;

import dev.lockstep.input.InputException;
import dev.lockstep.network.Network;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Placements of ranks: by rank, the terminal on which it runs. A whole one names every terminal once. */
public final class Placements {
    private Placements() {}

    /** The whole placement that begins with some terminals, and goes on with the others in order. */
    public static List<Integer> ofNames(Network network, List<String> names) {
        Set<Integer> terminals = new LinkedHashSet<>();
        for (String name : names) {
            if (!terminals.add(CollectiveBuilder.terminal(network, name))) {
                throw new InputException("two ranks are placed on '" + name + "': give each a terminal of its own");
            }
        }
        IntStream.range(0, network.terminals()).forEach(terminals::add);
        return List.copyOf(terminals);
    }

    /** The terminals of a collective's ranks, up to the last that takes part; none unless it is placed. */
    public static List<Integer> ofActiveRanks(Collective collective) {
        return upToLastOf(collective.members(), collective.placement());
    }

    /** The names of the same. */
    public static List<String> names(Problem problem) {
        return ofActiveRanks(problem.collective()).stream()
                .map(problem.network()::name)
                .toList();
    }

    /** The same placement of the members, with the idle ranks after the last of them in order. */
    static List<Integer> canonical(List<Integer> members, List<Integer> placement) {
        List<Integer> active = upToLastOf(members, placement);
        return Stream.concat(
                        active.stream(), placement.stream().skip(active.size()).sorted())
                .toList();
    }

    /** By terminal, its rank. */
    public static List<Integer> inverse(List<Integer> placement) {
        return IntStream.range(0, placement.size())
                .boxed()
                .sorted(Comparator.comparing(placement::get))
                .toList();
    }

    private static List<Integer> upToLastOf(List<Integer> members, List<Integer> placement) {
        int end = placement.size();
        while (end > 1 && Collections.binarySearch(members, placement.get(end - 1)) < 0) {
            end--;
        }
        return placement.subList(0, end);
    }
}
