package dev.lockstep.search.route;

import dev.lockstep.schedule.Effort;
import dev.lockstep.search.genome.Cells;
import java.util.SplittableRandom;

/** Finds a demand's cheapest route over its members, paths and steps. Ties fall at random. */
final class Router {
    /** Stands for no place where a place to avoid is asked for. */
    static final int ANYWHERE = -1;

    private static final int MAX_MEMBERS = 16;
    private static final int AVOIDED = Rows.IMPOSSIBLE / 4;

    private final Genes genes;
    private final PathGraph graph;
    private final Pricing pricing;
    private final Tracer tracer;
    private final SplittableRandom random;
    private final int steps;
    private final int[] mostHops;
    private Route best = new Route();
    private Route trial = new Route();
    private int least;

    /** {@code mostHops} keeps longer demands out of each step; it is empty for no such limits. */
    Router(Genes genes, Cells cells, int[] mostHops, SplittableRandom random) {
        this.genes = genes;
        this.random = random;
        this.mostHops = mostHops;
        steps = cells.steps();
        graph = new PathGraph(genes);
        pricing = new Pricing(genes.quotient(), cells, graph);
        tracer = new Tracer(genes, graph, pricing, random);
    }

    /** A number for a route's member and step, by which a later search can avoid them. */
    int place(Route route) {
        return route.member() * steps + route.end(genes.instance());
    }

    /** Says whether the demand has a route. It takes the avoided place only if there is no other. */
    boolean find(int demand, int avoided, Effort effort) {
        int members = genes.quotient().index();
        int start = members == 1 ? 0 : random.nextInt(members);
        least = Rows.IMPOSSIBLE;
        for (int i = 0; i < Math.min(members, MAX_MEMBERS); i++) {
            int member = (start + i) % members;
            consider(demand, member, avoided - member * steps);
            effort.spend(100 + steps + (long) graph.edges() * (25 + steps / 8));
        }
        return least < Rows.IMPOSSIBLE;
    }

    /** The route last found. It is valid until the next search. */
    Route route() {
        return best;
    }

    /** What the trial really costs, which is more than its price if the tracer had to go round a collision. */
    private int traced(boolean avoided) {
        int cost = avoided ? AVOIDED : 0;
        for (int i = 0; i < trial.size(); i++) {
            cost += pricing.cost(trial.element(i), trial.step(i));
        }
        return cost;
    }

    private void consider(int demand, int member, int avoidedStep) {
        graph.select(genes.quotient().sender(demand, member), genes.quotient().receiver(demand, member));
        int[] delivery = pricing.price();
        if (avoidedStep >= 0 && avoidedStep < steps) {
            delivery[avoidedStep] += AVOIDED;
        }
        for (int step = 0; step < mostHops.length; step++) {
            delivery[step] = genes.hops(demand) > mostHops[step] ? Rows.IMPOSSIBLE : delivery[step];
        }
        int step = Rows.cheapest(delivery, random.nextInt(steps));
        trial.reset(member);
        if (delivery[step] >= least || !tracer.trace(step, trial)) {
            return;
        }
        int cost = genes.quotient().index() == 1 ? delivery[step] : traced(step == avoidedStep);
        if (cost < least) {
            least = cost;
            Route spare = best;
            best = trial;
            trial = spare;
        }
    }
}
