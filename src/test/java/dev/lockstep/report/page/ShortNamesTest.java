package dev.lockstep.report.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.network.NetworkBuilder;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShortNamesTest {
    @ParameterizedTest
    @CsvSource({
        "gpu0 gpu1, gpu0 gpu1",
        "rack01-node01-gpu0 rack01-node01-gpu1, r01-n01-g0 r01-n01-g1",
        "alpha.cluster.example beta.cluster.example, alpha beta",
        "rack01-node01-gpu0 rack01-nic01-gpu0, r01-n01-g0#0 r01-n01-g0#1",
        "Wolverhampton-North Aberystwyth, Wolver…North Aberystwyth"
    })
    void longNamesAreShortenedAndStillDiffer(String names, String shortened) {
        NetworkBuilder pair = new NetworkBuilder("pair");
        Stream.of(names.split(" ", -1)).forEach(pair::addTerminal);
        pair.addLink(0, 1);
        assertThat(ShortNames.of(pair.build())).containsExactly(shortened.split(" ", -1));
    }
}
