package dev.lockstep.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.input.InputException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FamiliesTest {
    /** Schedule files name a network by its spec alone, so none of these may ever change. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            mesh:4x3        | 5    | 1 4 6 9
            mesh:2x3x4      | 9    | 3 7 8 11 15
            torus:4x3       | 0    | 1 3 4 8
            torus:2x3       | 0    | 1 2 4
            ring:5          | 0    | 1 4
            ring:2          | 0    | 1
            hypercube:3     | 5    | 1 4 7
            spidergon:10    | 1    | 0 2 6
            octagon         | 7    | 0 3 6
            petersen        | 0    | 1 4 5
            petersen        | 6    | 1 8 9
            heawood         | 0    | 1 5 13
            heawood         | 1    | 0 2 10
            levi            | 0    | 1 17 29
            levi            | 2    | 1 3 9
            kautz:2,2       | 0    | 2 3
            kautz:2,2       | 5    | 2 3
            kautz:2,3       | 1    | 6 7
            oneway-ring:4   | 3    | 0
            complete:4      | 2    | 0 1 3
            star:4          | 0    | 1 2 3
            switch:3        | s0.0 | 0 1 2
            tree:8          | s1.1 | s0.2 s0.3 s2.0
            fattree:8       | s1.1 | s0.0 s0.1 s2.1 s2.3
            omega:8         | 5    | s0.1
            omega:8         | s0.1 | s1.2 s1.3
            butterfly:8     | s0.1 | s1.1 s1.3
            butterfly:8     | s2.1 | 2 3
            clos:2,2,3      | s1.1 | s2.0 s2.1 s2.2
            leafspine:2,2,3 | s0.1 | 2 3 s1.0 s1.1
            dragonfly:1,2,1 | g0.0 | 0 g0.1 g1.1
            ring:4+fat:2    | r1   | 2 3 r0 r2
            ring:4+links:2  | 0    | 1 1 3 3
            """)
    void nodesAreNumberedAsDocumented(String spec, String name, String neighbours) {
        Network network = Families.parse(spec);
        int node = network.node(name);
        assertThat(IntStream.range(network.firstOut(node), network.firstOut(node + 1))
                        .mapToObj(channel -> network.name(network.to(channel)))
                        .collect(Collectors.joining(" ")))
                .isEqualTo(neighbours);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            mesh:4x4        | 16 | 0  | 48  | 6
            torus:4x4x4     | 64 | 0  | 384 | 6
            hypercube:5     | 32 | 0  | 160 | 5
            petersen        | 10 | 0  | 30  | 2
            heawood         | 14 | 0  | 42  | 3
            levi            | 30 | 0  | 90  | 4
            kautz:3,3       | 36 | 0  | 108 | 3
            fattree:16,4    | 16 | 8  | 64  | 4
            omega:27,3      | 27 | 27 | 108 | 4
            butterfly:16    | 16 | 32 | 80  | 5
            clos:3,2,4      | 8  | 11 | 40  | 4
            dragonfly:2,4,2 | 72 | 36 | 324 | 5
            """)
    void sizesAndDiametersFollowTheirFormulas(String spec, int terminals, int switches, int channels, int diameter) {
        Network network = Families.parse(spec);
        assertThat(network.terminals()).isEqualTo(terminals);
        assertThat(network.nodes()).isEqualTo(terminals + switches);
        assertThat(network.channels()).isEqualTo(channels);
        assertThat(NetworkMetrics.of(network).diameter()).isEqualTo(diameter);
    }

    @Test
    void aGridWithParallelLinksIsStillAGrid() {
        assertThat(Families.parse("torus:3x4+links:2").grid().orElseThrow().size(1))
                .isEqualTo(4);
        assertThat(Families.parse("torus:3x4+links:2+fat:2").grid()).isEmpty();
    }

    @Test
    void everyListedExampleIsConnectedAndItsLabelRebuildsIt() {
        Stream.concat(Families.all().stream(), Modifiers.all().stream()).forEach(family -> {
            Network network = Families.parse(family.example());
            assertThat(NetworkMetrics.of(network).disconnectedPair())
                    .as(family.example())
                    .isEmpty();
            assertThat(Families.parse(network.label())).isEqualTo(network);
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"random:24,3", "random:9,2,5", "random:12,9,2", "random:5,4"})
    void aRandomNetworkIsRegularAndClaimsNoSpec(String spec) {
        Network network = Families.parse(spec);
        NetworkMetrics measures = NetworkMetrics.of(network);
        assertThat(measures.minDegree()).isEqualTo(measures.maxDegree());
        assertThat(measures.disconnectedPair()).isEmpty();
        assertThat(network.spec()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"MESH:4X3", " mesh: 4 × 3 ", "mesh4x3", "mesh:4,3", "mesh:4*3"})
    void aSpecMayBeTypedLoosely(String typed) {
        assertThat(Families.parse(typed).spec()).contains("mesh:4x3");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            toros:4x4         | did you mean 'torus'
            mesh              | as in mesh:4x4
            mesh:4x           | as in mesh:4x4
            mesh:0x4          | sizes of 1 or more
            mesh:1            | fewer than two terminals
            hypercube:40      | the limit is 4,096
            kautz:9,999999999 | the limit is 4,096
            complete:4000     | the limit is 262,144
            spidergon:7       | an even number
            omega:12          | a power of 2
            random:7,3        | an even
            ring:4+fatt:2     | did you mean 'fat'
            ring:4+fat:2+fat:3 | give +fat once
            """)
    void anImpossibleSpecIsRefusedWithItsCause(String spec, String cause) {
        assertThatThrownBy(() -> Families.parse(spec))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(cause);
    }
}
