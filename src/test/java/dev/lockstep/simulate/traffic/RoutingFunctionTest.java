package dev.lockstep.simulate.traffic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.network.ChannelFigures;
import dev.lockstep.network.Families;
import dev.lockstep.network.Network;
import dev.lockstep.network.RandomNetworks;
import dev.lockstep.schedule.RouterConfig;
import dev.lockstep.simulate.engine.LinkLatencies;
import dev.lockstep.simulate.engine.VcRequest;
import dev.lockstep.simulate.traffic.RoutingFunction.RoutingAlgorithm;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.jgrapht.Graph;
import org.jgrapht.Graphs;
import org.jgrapht.alg.cycle.CycleDetector;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.jgrapht.graph.DefaultEdge;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RoutingFunctionTest {
    private record Path(int source, int sink, List<Integer> requests) {}

    /** Several draws for each pair of terminals, each checked to lead from the one to the other. */
    private static List<Path> paths(Network network, int vcs) {
        LinkLatencies links = new LinkLatencies(network, RouterConfig.DEFAULT);
        RoutingFunction routing = RoutingAlgorithm.defaultFor(network, links).on(network, links, vcs);
        SplittableRandom random = new SplittableRandom(1);
        List<Path> paths = new ArrayList<>();
        int terminals = network.terminals();
        for (int draw = 0; draw < 6 * terminals * terminals; draw++) {
            int node = draw % terminals;
            int sink = draw / terminals % terminals;
            int[] room = new int[routing.maxHops()];
            int hops = routing.path(node, sink, random, room);
            paths.add(new Path(node, sink, Arrays.stream(room, 0, hops).boxed().toList()));
            for (int hop = 0; hop < hops; hop++) {
                assertThat(network.from(VcRequest.wire(room[hop]))).isEqualTo(node);
                node = network.to(VcRequest.wire(room[hop]));
            }
            assertThat(node).isEqualTo(sink);
        }
        return paths;
    }

    private static void assertNoCycleOfDependencies(List<Path> paths) {
        Graph<Integer, DefaultEdge> waits = new DefaultDirectedGraph<>(DefaultEdge.class);
        for (Path path : paths) {
            for (int hop = 1; hop < path.requests().size(); hop++) {
                for (int held : virtualChannels(path.requests().get(hop - 1))) {
                    for (int wanted : virtualChannels(path.requests().get(hop))) {
                        Graphs.addEdgeWithVertices(waits, held, wanted);
                    }
                }
            }
        }
        assertThat(new CycleDetector<>(waits).detectCycles()).isFalse();
    }

    private static int[] virtualChannels(int request) {
        return IntStream.range(0, Long.SIZE)
                .filter(vc -> (VcRequest.vcs(request) >>> vc & 1) != 0)
                .map(vc -> VcRequest.wire(request) * Long.SIZE + vc)
                .toArray();
    }

    @ParameterizedTest
    @ValueSource(strings = {"mesh:4x3", "torus:4x5", "torus:2x6", "hypercube:4", "fattree:8,2", "omega:8"})
    void gridsTreesAndStagesAreCrossedOnShortestPathsWithoutDeadlock(String spec) {
        Network network = Families.parse(spec);
        List<Path> paths = paths(network, 3);
        assertThat(paths)
                .allMatch(path -> path.requests().size() == network.distances().between(path.source(), path.sink()));
        assertNoCycleOfDependencies(paths);
    }

    @Test
    void everyChannelOfAFatTreeCarriesTraffic() {
        Network network = Families.parse("fattree:8,2");
        assertThat(paths(network, 1).stream()
                        .flatMap(path -> path.requests().stream())
                        .map(VcRequest::wire)
                        .distinct())
                .hasSize(network.channels());
    }

    @Property(seed = "8", tries = 150, shrinking = ShrinkingMode.OFF)
    void upDownRoutingJoinsAllTerminalsOfAnyNetworkWithoutDeadlock(@ForAll long seed) {
        assertNoCycleOfDependencies(paths(RandomNetworks.any(new Random(seed), 9), 2));
    }

    @Property(seed = "9", tries = 50, shrinking = ShrinkingMode.OFF)
    void whereEveryLinkLeadsBothWaysOneVirtualChannelIsEnough(@ForAll long seed) {
        assertNoCycleOfDependencies(paths(RandomNetworks.graph(new Random(seed), 6, 3, 6), 1));
    }

    @Property(seed = "10", tries = 150, shrinking = ShrinkingMode.OFF)
    void theDefaultCannotDeadlockWhereLinksDifferInLatency(@ForAll long seed) {
        Random random = new Random(seed);
        assertNoCycleOfDependencies(paths(
                RandomNetworks.any(random, 9).withFigures(channel -> cycles(random.nextInt(1, 9))), 2));
    }

    @Test
    void aDetourIsTakenWhereItsLatencyIsLess() {
        Network ring = Families.parse("ring:4");
        Network network = ring.withFigures(channel -> cycles(channel == ring.channel(0, 1) ? 4 : 1));
        LinkLatencies links = new LinkLatencies(network, RouterConfig.DEFAULT);
        for (RoutingAlgorithm rule : List.of(RoutingAlgorithm.MINIMAL, RoutingAlgorithm.LEAST_LATENCY)) {
            RoutingFunction routing = rule.on(network, links, 2);
            assertThat(routing.path(0, 1, new SplittableRandom(1), new int[3])).isEqualTo(3);
            assertThat(routing.path(1, 0, new SplittableRandom(1), new int[3])).isEqualTo(1);
        }
    }

    private static ChannelFigures cycles(int latency) {
        return new ChannelFigures(ChannelFigures.UNSTATED, ChannelFigures.UNSTATED, latency);
    }
}
