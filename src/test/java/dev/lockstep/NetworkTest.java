package dev.lockstep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.jgrapht.Graph;
import org.jgrapht.graph.DefaultDirectedGraph;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.graph.Multigraph;
import org.junit.jupiter.api.Test;

class NetworkTest {
    private static final SearchOptions BRIEF =
            new SearchOptions().generations(5).threads(1);

    @Test
    void terminalsAreRankedAsTheyAreNamedAndLaterChangesLeaveAProblemAlone() {
        Network network =
                new Network().nodes("b").link("a", "hub").link("b", "hub").switches("hub");
        Problem problem = Problem.of(network, "alltoall");
        network.link("c", "hub");

        Schedule schedule = Lockstep.evolve(problem, BRIEF).schedule();
        assertThat(schedule.terminals()).containsExactly("b", "a");
        assertThat(schedule.transfers()).map(Transfer::toString).containsExactlyInAnyOrder("a->hub->b", "b->hub->a");
    }

    @Test
    void parallelEdgesOfAGraphAreLanes() {
        Graph<Integer, DefaultEdge> graph = Multigraph.<Integer, DefaultEdge>createBuilder(DefaultEdge.class)
                .addEdge(0, 1)
                .addEdge(0, 1)
                .build();
        assertThat(Lockstep.evolve(Problem.of(Network.of(graph), "alltoall").chunks(4), BRIEF)
                        .schedule()
                        .length())
                .isEqualTo(2);
    }

    @Test
    void aDirectedGraphHasOneWayChannels() {
        Graph<String, DefaultEdge> graph = DefaultDirectedGraph.<String, DefaultEdge>createBuilder(DefaultEdge.class)
                .addEdgeChain("x", "y", "z", "x")
                .build();
        assertThat(Lockstep.evolve(Problem.of(Network.of(graph), "shift:2"), BRIEF)
                        .schedule()
                        .transfers())
                .map(Transfer::toString)
                .containsExactlyInAnyOrder("x->y->z", "y->z->x", "z->x->y");
    }

    @Test
    void aFigureNeedsItsUnitAndStandsOnce() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new Network().link("a", "b", "50"))
                .withMessageContaining("link a-b")
                .withMessageContaining("unit");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new Network().link("a", "b", "1us", "6cycles"))
                .withMessageContaining("link a-b");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new Network().link("a", "b", "0GB/s"))
                .withMessageContaining("above zero");
    }
}
