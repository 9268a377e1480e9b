package dev.lockstep.search.route;

import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Model.Routing;
import java.util.SplittableRandom;

/** The slack gene: how it mutates, and how a finished schedule sheds the detours that it does not need. */
final class Detours {
    /** Bounds the demands times the slack, which is the room that the routes take on top. */
    private static final int MAX_EXTRA_HOPS = 1 << 22;

    private Detours() {}

    static int mostSlack(Genes genes) {
        Instance instance = genes.instance();
        if (instance.model().routing() != Routing.ANY || genes.rule() instanceof PathRule.DimensionOrder) {
            return 0;
        }
        return Math.min(
                instance.network().nodes() - 2,
                MAX_EXTRA_HOPS / Math.max(1, genes.quotient().demands()));
    }

    /** Mostly a hop or two more or less; now and then a leap, since the long way round a ring is the only other. */
    static int mutate(Genes genes, SplittableRandom random) {
        int most = mostSlack(genes);
        int slack = random.nextInt(8) == 0
                ? (int) Math.round(Math.pow(most, random.nextInt(1, 5) / 4.0))
                : genes.slack() + random.nextInt(-2, 3);
        return Math.max(0, Math.min(most, slack));
    }

    /** Tries to do without detours altogether, and else straightens each one that a free shorter route can replace. */
    static RouteDraft straighten(RouteDraft draft, SplittableRandom random, Effort effort) {
        Routes straight = draft.routes().withSlack(0);
        new EjectionSearch(straight, draft.baseSteps(), draft.mostHops(), random)
                .run(effort.split(effort.left() * 3 / 4));
        if (straight.countUnplaced() == 0) {
            return draft.with(straight).compacted();
        }
        Routes routes = draft.routes().copy();
        routes.forgetTolls();
        Board board = new Board(routes, draft.baseSteps());
        Router router = new Router(routes.genes(), board.cells(), draft.mostHops(), random);
        Instance instance = routes.genes().instance();
        Route old = new Route();
        for (int demand = 0; demand < routes.demands() && !effort.exhausted(); demand++) {
            routes.read(demand, old);
            if (old.hops(instance) > routes.genes().hops(demand)) {
                board.lift(demand);
                boolean shorter = router.find(demand, Router.ANYWHERE, effort)
                        && board.weightInTheWay(router.route()) == 0
                        && router.route().hops(instance) < old.hops(instance);
                board.place(demand, shorter ? router.route() : old);
            }
        }
        return draft.with(routes).compacted();
    }
}
