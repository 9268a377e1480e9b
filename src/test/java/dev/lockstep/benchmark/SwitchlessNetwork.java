package dev.lockstep.benchmark;

import dev.lockstep.network.ChannelFigures;
import dev.lockstep.network.Network;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jgrapht.alg.util.UnionFind;

/**
 * A network as TACOS can take it. Switches that are linked to each other become a one-way ring of their terminals, whose
 * links have the figures of the paths that they stand for. A ring alternates between the machines that faster links form.
 */
final class SwitchlessNetwork {
    /** In bytes a second and picoseconds. */
    record Link(int from, int to, long bandwidth, long latency) {}

    private final Network network;
    private final Map<List<Integer>, Link> links = new LinkedHashMap<>();

    private SwitchlessNetwork(Network network) {
        this.network = network;
    }

    static List<Link> linksOf(Network network) {
        return new SwitchlessNetwork(network.merged()).build();
    }

    private List<Link> build() {
        UnionFind<Integer> fabrics = separateNodes();
        List<Integer> uplinks = new ArrayList<>();
        for (int channel = 0; channel < network.channels(); channel++) {
            if (network.isTerminal(network.from(channel)) && network.isTerminal(network.to(channel))) {
                add(through(network.from(channel), Long.MAX_VALUE, 0, channel));
            } else if (network.isTerminal(network.from(channel))) {
                uplinks.add(channel);
            } else if (!network.isTerminal(network.to(channel))) {
                fabrics.union(network.from(channel), network.to(channel));
            }
        }
        uplinks.sort(
                Comparator.comparingLong(channel -> -network.figures(channel).bandwidth()));

        for (List<Integer> fabric : uplinks.stream()
                .collect(Collectors.groupingBy(
                        channel -> fabrics.find(network.to(channel)), LinkedHashMap::new, Collectors.toList()))
                .values()) {
            List<Integer> ring = alternating(fabric);
            for (int place = 0; place < ring.size(); place++) {

                join(ring.get(place), network.from(ring.get((place + 1) % ring.size())));
            }
        }
        return List.copyOf(links.values());
    }

    /** The first uplink of each machine, then the second of each, and so on. */
    private List<Integer> alternating(List<Integer> uplinks) {
        UnionFind<Integer> machines = separateNodes();
        links.values().stream()
                .filter(link ->
                        link.bandwidth() > network.figures(uplinks.get(0)).bandwidth())
                .forEach(link -> machines.union(link.from(), link.to()));
        Map<Integer, Integer> counts = new HashMap<>();
        Map<Integer, List<Integer>> byPlace = new TreeMap<>();
        for (int uplink : uplinks) {
            byPlace.computeIfAbsent(
                            counts.merge(machines.find(network.from(uplink)), 1, Integer::sum),
                            place -> new ArrayList<>())
                    .add(uplink);
        }
        return byPlace.values().stream().flatMap(List::stream).toList();
    }

    private UnionFind<Integer> separateNodes() {
        return new UnionFind<>(IntStream.range(0, network.nodes()).boxed().collect(Collectors.toSet()));
    }

    /** Adds the path of the fewest switches from an uplink to another terminal, if there is one. */
    private void join(int uplink, int receiver) {
        Deque<Link> reached = new ArrayDeque<>(List.of(through(network.from(uplink), Long.MAX_VALUE, 0, uplink)));
        Set<Integer> seen = new HashSet<>(Set.of(network.from(uplink)));
        while (!reached.isEmpty()) {
            Link path = reached.remove();
            if (path.to() == receiver && receiver != path.from()) {
                add(path);
                return;
            }
            if (!network.isTerminal(path.to()) && seen.add(path.to())) {
                IntStream.range(network.firstOut(path.to()), network.firstOut(path.to() + 1))
                        .forEach(channel ->
                                reached.add(through(path.from(), path.bandwidth(), path.latency(), channel)));
            }
        }
    }

    private Link through(int sender, long bandwidth, long latency, int channel) {
        ChannelFigures figures = network.figures(channel);
        return new Link(
                sender, network.to(channel), Math.min(bandwidth, figures.bandwidth()), latency + figures.latency());
    }

    private void add(Link link) {
        links.merge(
                List.of(link.from(), link.to()),
                link,
                (one, other) -> new Link(
                        one.from(),
                        one.to(),
                        one.bandwidth() + other.bandwidth(),
                        Math.min(one.latency(), other.latency())));
    }
}
