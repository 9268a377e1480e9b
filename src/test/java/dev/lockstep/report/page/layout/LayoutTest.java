package dev.lockstep.report.page.layout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.lockstep.network.Families;
import dev.lockstep.network.Network;
import dev.lockstep.network.NetworkBuilder;
import dev.lockstep.network.RandomNetworks;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LayoutTest {
    static Stream<Network> networks() {
        Stream<String> specs = Stream.concat(
                Families.all().stream().map(family -> family.example()),
                Stream.of(
                        "mesh:2",
                        "ring:3",
                        "torus:2x2",
                        "torus:3x3x3",
                        "hypercube:5",
                        "fattree:64,4",
                        "tree:64",
                        "switch:50",
                        "leafspine:50,1,4",
                        "mesh:3x3+fat:5",
                        "octagon+fat:2+links:3"));
        NetworkBuilder apart = NetworkBuilder.numbered("two parts and a lone node", 5);
        apart.addLink(0, 1);
        apart.addLink(2, 3);
        return Stream.of(
                        specs.map(Families::parse),
                        Stream.of(apart.build()),
                        IntStream.range(0, 60).mapToObj(seed -> RandomNetworks.any(new Random(7919L * seed), 12)))
                .flatMap(networks -> networks);
    }

    @ParameterizedTest
    @MethodSource("networks")
    void noNodeHidesAnotherAndEveryChannelJoinsItsNodesInsideTheBox(Network network) {
        Layout layout = new Layout(network);
        for (int one = 0; one < network.nodes(); one++) {
            for (int other = 0; other < one; other++) {
                assertThat(layout.node(one).distance(layout.node(other))).isGreaterThan(2.0 * Layout.RADIUS);
            }
        }
        BoundingBox box = layout.box();
        for (int channel = 0; channel < network.channels(); channel++) {
            LinkShape wire = layout.channel(channel);
            List<Point> last = wire.lastPiece();
            assertThat(wire.pieces().get(0).get(0).distance(layout.node(network.from(channel))))
                    .isCloseTo(Layout.RADIUS, within(3.0));
            assertThat(last.get(last.size() - 1).distance(layout.arrival(network.to(channel))))
                    .isCloseTo(Layout.RADIUS, within(3.0));
            assertThat(last).allSatisfy(point -> {
                assertThat(point.x() - box.corner().x())
                        .isBetween(0.0, box.size().x());
                assertThat(point.y() - box.corner().y())
                        .isBetween(0.0, box.size().y());
            });
        }
    }

    @Test
    void aDamagedMeshFromAFileKeepsItsRowsAndColumns() {
        Network mesh = Families.parse("mesh:4x3");
        NetworkBuilder damaged = NetworkBuilder.numbered("damaged", mesh.nodes());
        IntStream.range(1, mesh.channels())
                .forEach(channel -> damaged.addChannel(mesh.from(channel), mesh.to(channel)));
        Layout layout = new Layout(damaged.build());
        for (int node = 0; node < mesh.nodes(); node++) {
            assertThat(layout.node(node).x()).isEqualTo(layout.node(node % 4).x());
            assertThat(layout.node(node).y())
                    .isEqualTo(layout.node(node - node % 4).y());
        }
    }

    @Test
    void onlyTheWrapLinksOfATorusLeaveTheGrid() {
        Network torus = Families.parse("torus:4x4");
        Layout layout = new Layout(torus);
        assertThat(layout.channel(torus.channel(3, 0)).pieces()).hasSize(2);
        assertThat(layout.channel(torus.channel(1, 13)).pieces()).hasSize(2);
        assertThat(layout.channel(torus.channel(1, 2)).pieces()).hasSize(1);
    }

    @Test
    void aFatTreeStandsInLayersAboveItsTerminals() {
        Network tree = Families.parse("fattree:8,2");
        Layout layout = new Layout(tree);
        List<Double> heights = IntStream.range(0, tree.nodes())
                .mapToObj(node -> -layout.node(node).y())
                .toList();
        assertThat(heights).isSorted();
        assertThat(heights.stream().distinct()).hasSize(4);
    }
}
