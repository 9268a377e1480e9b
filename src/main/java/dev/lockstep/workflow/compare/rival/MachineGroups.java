package dev.lockstep.workflow.compare.rival;

import dev.lockstep.network.Network;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jgrapht.alg.util.UnionFind;

/**
 * Terminals grouped into machines: those that stay connected without the slower links.
 *
 * @param between the highest bandwidth that joins two machines
 */
record MachineGroups(List<List<Integer>> machines, long between) {
    private static final int MAX_GROUPINGS = 2;

    /**
     * The groupings worth trying: those with machines of one size first, and then the coarsest. There is none if all
     * links are alike.
     */
    static List<MachineGroups> of(Network network, List<Integer> terminals) {
        Network merged = network.merged();
        UnionFind<Integer> connected =
                new UnionFind<>(IntStream.range(0, merged.nodes()).boxed().collect(Collectors.toSet()));
        NavigableMap<Long, List<Integer>> byBandwidth = IntStream.range(0, merged.channels())
                .boxed()
                .collect(Collectors.groupingBy(
                        channel -> merged.figures(channel).bandwidth(), TreeMap::new, Collectors.toList()));
        Deque<MachineGroups> coarsestFirst = new ArrayDeque<>();
        List<List<Integer>> machines = partition(terminals, connected);
        for (Map.Entry<Long, List<Integer>> alike : byBandwidth.descendingMap().entrySet()) {
            int sets = connected.numberOfSets();
            alike.getValue().forEach(channel -> connected.union(merged.from(channel), merged.to(channel)));
            List<List<Integer>> joined = connected.numberOfSets() < sets ? partition(terminals, connected) : machines;
            if (joined.size() < machines.size()) {
                coarsestFirst.addFirst(new MachineGroups(machines, alike.getKey()));
                machines = joined;
            }
        }
        return coarsestFirst.stream()
                .filter(groups -> groups.machines.size() < terminals.size())
                .sorted(Comparator.comparing(groups -> !groups.isEven()))
                .limit(MAX_GROUPINGS)
                .toList();
    }

    /** The terminal of each machine that has the place which this one has in its own. */
    List<Integer> peers(int terminal) {
        int place = machines.get(machineOf(terminal)).indexOf(terminal);
        return machines.stream()
                .map(machine -> machine.get(place % machine.size()))
                .toList();
    }

    int machineOf(int terminal) {
        return IntStream.range(0, machines.size())
                .filter(machine -> machines.get(machine).contains(terminal))
                .findFirst()
                .orElseThrow();
    }

    private static List<List<Integer>> partition(List<Integer> terminals, UnionFind<Integer> connected) {
        return List.copyOf(terminals.stream()
                .collect(Collectors.groupingBy(connected::find, LinkedHashMap::new, Collectors.toList()))
                .values());
    }

    private boolean isEven() {
        return machines.stream()
                .allMatch(machine -> machine.size() == machines.get(0).size());
    }
}
