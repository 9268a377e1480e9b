package dev.lockstep.graph;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BreadthFirstSearchTest {
    /** Two paths from 0 to 3, a cycle back to 0, and a state 5 that nothing leads to. */
    private static final int[][] SUCCESSORS = {{2, 1}, {3}, {4}, {0}, {3}, {4}};

    private final BreadthFirstSearch search = new BreadthFirstSearch(SUCCESSORS.length);

    /** Runs the search to its end, and returns the states that it reached. */
    private int[] finish() {
        while (search.hasNext()) {
            int current = search.next();
            for (int state : SUCCESSORS[current]) {
                search.reach(state, current);
            }
        }
        return IntStream.range(0, search.reachedCount()).map(search::reached).toArray();
    }

    @Test
    void reachesEachStateOnceByAShortestPath() {
        search.start(0);
        assertThat(finish()).containsExactly(0, 2, 1, 4, 3);
        assertThat(IntStream.range(0, 5).map(search::depth)).containsExactly(0, 1, 1, 2, 2);
        assertThat(IntStream.range(0, 5).map(search::predecessor)).containsExactly(BreadthFirstSearch.NONE, 0, 0, 1, 2);
        assertThat(search.isReached(5)).isFalse();
    }

    @Test
    void startingAgainForgetsAnUnfinishedSearch() {
        search.start(5);
        assertThat(search.reach(4, search.next())).isTrue();
        assertThat(search.reach(4, 5)).isFalse();
        search.start(1);
        assertThat(finish()).containsExactly(1, 3, 0, 2, 4);
        assertThat(search.depth(4)).isEqualTo(4);
        assertThat(search.isReached(5)).isFalse();
    }

    @Test
    void depthsCountFromTheNearestOfSeveralSources() {
        search.start(1);
        search.reach(5, BreadthFirstSearch.NONE);
        assertThat(finish()).containsExactly(1, 5, 3, 4, 0, 2);
        assertThat(IntStream.range(0, 6).map(search::depth)).containsExactly(2, 0, 3, 1, 1, 0);
    }
}
