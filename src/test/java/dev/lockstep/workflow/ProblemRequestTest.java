package dev.lockstep.workflow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.network.Network;
import dev.lockstep.network.NetworkBuilder;
import dev.lockstep.network.TerminalList;
import dev.lockstep.schedule.Problem;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProblemRequestTest {
    private final List<String> notes = new ArrayList<>();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            gpu0-gpu10       | gpu0 gpu10 gpu2
            gpu0-2, n1-0     | gpu0 gpu2 n1-0
            gpu2..10,        | gpu10 gpu2
            n1-0-n1-2        | n1-0 n1-2
            n1-0..2          | n1-0 n1-2
            """)
    void listsTakeRangesOfNumberedNames(String typed, String names) {
        assertThat(TerminalList.expand(named(), List.of(typed))).containsExactly(names.split(" ", -1));
    }

    @Test
    void aRangeMustRunForwardsBetweenKnownNodes() {
        assertThatThrownBy(() -> TerminalList.expand(named(), List.of("gpu2-0")))
                .hasMessageContaining("backwards");
        assertThatThrownBy(() -> TerminalList.expand(named(), List.of("gpu0-11")))
                .hasMessageContaining("'gpu11'");
    }

    @Test
    void aFailedTerminalDropsOutAndTheRestKeepTheirNames() {
        Problem problem = resolve("alltoall", CollectiveOptions.NONE.withSenders(List.of("0-3")), "2");
        assertThat(problem.collective().senders()).map(problem.network()::name).containsExactly("0", "1", "3");
        assertThat(problem.collective().receivers()).hasSize(7);
    }

    @Test
    void theDefaultRootMovesOnWhenItFails() {
        Problem problem = resolve("broadcast", CollectiveOptions.NONE, "0");
        assertThat(problem.network().name(problem.collective().root())).isEqualTo("1");
        assertThat(notes).singleElement().asString().contains("the root is '1'");
    }

    private Problem resolve(String collective, CollectiveOptions options, String failed) {
        return ProblemRequest.of("ring:8", collective)
                .withOptions(options)
                .withFailures(List.of(), List.of(failed))
                .resolve(notes::add);
    }

    private static Network named() {
        NetworkBuilder builder = new NetworkBuilder("star");
        int hub = builder.addSwitch("hub");
        List.of("gpu0", "gpu10", "gpu2", "n1-0", "n1-2")
                .forEach(name -> builder.addLink(builder.addTerminal(name), hub));
        return builder.build();
    }
}
