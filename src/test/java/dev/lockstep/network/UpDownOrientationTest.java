package dev.lockstep.network;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.jgrapht.Graph;
import org.jgrapht.Graphs;
import org.jgrapht.alg.cycle.CycleDetector;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.jgrapht.graph.DefaultEdge;
import org.junit.jupiter.api.Test;

class UpDownOrientationTest {
    private static boolean hasCycle(Network network, BitSet channels) {
        Graph<Integer, DefaultEdge> graph = new DefaultDirectedGraph<>(DefaultEdge.class);
        channels.stream()
                .forEach(channel -> Graphs.addEdgeWithVertices(graph, network.from(channel), network.to(channel)));
        return new CycleDetector<>(graph).detectCycles();
    }

    private static void assertAllowsShortestPaths(Network network, UpDownOrientation orientation) {
        for (int sink = 0; sink < network.terminals(); sink++) {
            short[] hops = orientation.hopsTo(network, sink, 2);
            for (int source = 0; source < network.terminals(); source++) {
                assertThat((int) hops[2 * source]).isEqualTo(network.distances().between(source, sink));
            }
        }
    }

    @Property(tries = 100, seed = "1", shrinking = ShrinkingMode.OFF)
    void neitherDirectionHasACycle(@ForAll long seed) {
        Network network = RandomNetworks.any(new SplittableRandom(seed), 9);
        for (UpDownOrientation orientation :
                List.of(UpDownOrientation.fromCentre(network), UpDownOrientation.fromTerminals(network))) {
            assertThat(hasCycle(network, orientation.up())).isFalse();
            assertThat(hasCycle(network, orientation.down())).isFalse();
        }
    }

    @Property(tries = 100, seed = "2", shrinking = ShrinkingMode.OFF)
    void theOrientationFromTheCentreJoinsAllTerminalsInTwoPhases(@ForAll long seed) {
        Network network = RandomNetworks.any(new SplittableRandom(seed), 9);
        UpDownOrientation orientation = UpDownOrientation.fromCentre(network);
        for (int sink = 0; sink < network.terminals(); sink++) {
            short[] hops = orientation.hopsTo(network, sink, 2);
            for (int source = 0; source < network.terminals(); source++) {
                assertThat((int) hops[2 * source])
                        .isBetween(network.distances().between(source, sink), Distances.UNREACHABLE - 1);
            }
        }
    }

    @Test
    void aPathThatDescendsAndThenClimbsNeedsAThirdPhase() {
        Network ring = Families.parse("ring:6");
        UpDownOrientation orientation =
                UpDownOrientation.ofDepths(ring, node -> ring.distances().between(0, node));
        assertThat(orientation.phaseAfter(0, ring.channel(2, 1))).isZero();
        assertThat(orientation.phaseAfter(0, ring.channel(2, 3))).isEqualTo(1);
        assertThat(orientation.phaseAfter(1, ring.channel(3, 4))).isEqualTo(2);
        assertThat((int) orientation.hopsTo(ring, 4, 1)[2]).isEqualTo(Distances.UNREACHABLE);
        assertThat((int) orientation.hopsTo(ring, 4, 2)[2 * 2]).isEqualTo(4);
        assertThat((int) orientation.hopsTo(ring, 4, 3)[2 * 3]).isEqualTo(2);
    }

    @Test
    void fatTreesAndMultistageNetworksKeepTheirShortestPaths() {
        Network fatTree = Families.parse("fattree:8");
        assertAllowsShortestPaths(fatTree, UpDownOrientation.fromTerminals(fatTree));
        assertThat(UpDownOrientation.throughStages(fatTree)).isEmpty();
        Network omega = Families.parse("omega:8");
        assertAllowsShortestPaths(omega, UpDownOrientation.throughStages(omega).orElseThrow());
    }

    @Test
    void theFlatOrientationAllowsEveryShortestPath() {
        Network torus = Families.parse("torus:3x4");
        assertAllowsShortestPaths(torus, UpDownOrientation.flat(torus));
    }
}
