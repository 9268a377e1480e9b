package dev.lockstep.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.input.InputException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FaultInjectorTest {
    private final Network ring = Families.parse("ring:4");

    @ParameterizedTest
    @ValueSource(strings = {"0-1", "1-0", "0,1", "0:1", " 0 1 ", "0 -- 1", "0<->1"})
    void aFailedLinkLosesBothDirections(String link) {
        Network damaged = without(ring, link);
        assertThat(damaged.channels()).isEqualTo(6);
        assertThat(damaged.lanes(0, 1) + damaged.lanes(1, 0)).isZero();
        assertThat(damaged.spec()).isEmpty();
    }

    @Test
    void anArrowFailsOneDirection() {
        Network damaged = without(ring, "0->1");
        assertThat(damaged.lanes(0, 1)).isZero();
        assertThat(damaged.lanes(1, 0)).isOne();
    }

    @Test
    void aLinkOfAOneWayNetworkMayBeNamedFromEitherEnd() {
        assertThat(without(Families.parse("oneway-ring:4"), "1-0").lanes(0, 1)).isZero();
    }

    @Test
    void eachMentionFailsOneOfSeveralParallelLinks() {
        Network doubled = Families.parse("ring:4+links:2");
        assertThat(without(doubled, "0-1").lanes(1, 0)).isOne();
        assertThat(without(doubled, "0-1").label()).endsWith("without link 0-1 (1 of 2)");
        assertThat(without(doubled, "0-1", "1-0").lanes(1, 0)).isZero();
    }

    @Test
    void commasPartLinksAndASplitIsNamed() {
        Network halves = without(ring, "0-1, 2-3");
        assertThat(halves).isEqualTo(without(ring, "0-1", "2-3"));
        assertThat(NetworkMetrics.of(halves).disconnectedPair()).contains("no path leads from '1' to '0'");
    }

    @Test
    void namesMayHoldHyphensAndCommas() {
        NetworkBuilder builder = new NetworkBuilder("rack");
        builder.addLink(builder.addTerminal("gpu-0"), builder.addTerminal("gpu-1,b"));
        assertThat(without(builder.build(), "gpu-0-gpu-1,b").channels()).isZero();
    }

    @Test
    void aFailedNodeTakesItsLinksAndTheOthersKeepTheirNames() {
        Network damaged = FaultInjector.apply(ring, List.of(), List.of("1"));
        assertThat(damaged.names()).containsExactly("0", "2", "3");
        assertThat(damaged.channels()).isEqualTo(4);
        assertThat(damaged.label()).isEqualTo("ring:4 without node 1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            0-2     | no link from '0' to '2'
            0-9     | unknown node '9'
            0       | '0' is no link
            0-1,1-0 | more often than it exists
            """)
    void aLinkThatIsNotThereIsRefused(String link, String cause) {
        assertThatThrownBy(() -> without(ring, link))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(cause);
    }

    private static Network without(Network network, String... links) {
        return FaultInjector.apply(network, List.of(links), List.of());
    }
}
