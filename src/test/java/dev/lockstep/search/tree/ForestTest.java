package dev.lockstep.search.tree;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.schedule.Problems;
import dev.lockstep.search.Searches;
import dev.lockstep.search.kernel.PartialSchedule;
import dev.lockstep.search.kernel.Penalties;
import dev.lockstep.search.kernel.Route;
import dev.lockstep.search.kernel.RouteTable;
import dev.lockstep.search.kernel.SearchSpace;
import dev.lockstep.search.kernel.SearchState;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ForestTest {
    private static int routesKept(String line) {
        SearchSpace usual = Searches.heuristics(Problems.of(line)).space();
        TreeDemands atOne = TreeDemands.in(usual).withRoots(piece -> 1);
        RouteTable routes = usual.emptyTable();
        Route route = new Route();
        route.reset(atOne.demand(atOne.twin(0), 0), 0);
        route.add(usual.network().channel(0, 1), 0);
        routes.write(route);
        route.reset(atOne.demand(0, 0), 0);
        route.add(usual.network().channel(1, 0), 0);
        routes.write(route);
        SearchState state =
                new SearchState(PartialSchedule.unchecked(usual.withDemands(atOne), routes, Penalties.NONE, 1));
        return (int)
                IntStream.range(0, atOne.count()).filter(state.routes()::has).count();
    }

    @Test
    void aRootSwapsPartialSumsInOneStepOnlyIfItHasAPart() {
        assertThat(routesKept("mesh:2 allreduce")).isEqualTo(2);
        assertThat(routesKept("mesh:2 allreduce --senders 0 --receivers 0,1")).isOne();
    }
}
