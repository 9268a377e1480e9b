package dev.lockstep.workflow.compare.rival;

import dev.lockstep.schedule.Collective;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jgrapht.alg.util.UnionFind;

/** The ranks that a library would see. Listed pairs that fall apart into groups have a communicator for each. */
public final class Communicators {
    private final Map<Integer, List<Integer>> byTerminal = new HashMap<>();

    public Communicators(Collective collective) {
        List<Integer> members = collective.members();
        UnionFind<Integer> joined = new UnionFind<>(new HashSet<>(members));
        collective.pairs().forEach(pair -> joined.union(pair.sender(), pair.receiver()));
        members.stream()
                .collect(Collectors.groupingBy(member -> collective.pairs().isEmpty() ? 0 : joined.find(member)))
                .values()
                .forEach(group -> group.forEach(member -> byTerminal.put(member, group)));
    }

    /** How many ranks a receiver lies after its sender, counted round their communicator. */
    public int offset(int sender, int receiver) {
        List<Integer> group = Objects.requireNonNull(byTerminal.get(sender));
        return Math.floorMod(
                Collections.binarySearch(group, receiver) - Collections.binarySearch(group, sender), group.size());
    }
}
