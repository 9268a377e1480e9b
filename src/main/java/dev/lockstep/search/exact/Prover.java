package dev.lockstep.search.exact;

import dev.lockstep.bound.Bounds;
import dev.lockstep.input.Plural;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Kind;
import dev.lockstep.schedule.Kind.Payload;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Model.Routing;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Problem;
import dev.lockstep.search.exact.Answer.Found;
import dev.lockstep.search.exact.Answer.Impossible;
import dev.lockstep.search.exact.Answer.Unknown;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds a schedule of a given length, or proves that there is none. The formula admits every path, every relay and
 * every order of sums that the model does, up to the names of identical pieces and the order of independent steps, so
 * its refutation covers every schedule. Deadlock without barriers is ignored, which can only admit more.
 */
public final class Prover {
    private static final double MAX_VARIABLES = 150_000;

    /** A part of the model that is quicker to search. It can yield a schedule, but never a proof. */
    private record Guess(Model model, boolean packed) {}

    private Prover() {}

    /** Whether the formula is small enough to be worth building. */
    public static boolean suits(Problem problem, int steps) {
        Network network = problem.network();
        Collective collective = problem.collective();
        Switching switching = problem.model().switching();
        double terminals = network.terminals();
        double direct = (double) network.channels() / network.nodes();
        double hops = switching == Switching.STORE_AND_FORWARD && network.terminals() == network.nodes()
                ? direct
                : network.channels();
        double[] pieces = {0};
        collective.forEachPair((sender, receiver, count) -> pieces[0] += count);
        double blocks = (double) collective.chunks() * collective.blocks().size();
        double legs = switch (collective.payload()) {
            case PRIVATE -> pieces[0] * (switching == Switching.STORE_AND_FORWARD ? terminals : 1);
            case SHARED ->
                terminals * collective.chunks() * collective.senders().size();
            case SUM -> terminals * blocks;
        };
        if (collective.kind() == Kind.ALLREDUCE) {
            legs *= terminals * (switching == Switching.TDM ? steps * steps / 4.0 : 1);
        }
        return legs * (hops + 2) * Math.max(1, steps) <= MAX_VARIABLES;
    }

    /** The same problem, steps and effort give the same answer, unless the stop signal comes. */
    public static Answer decide(Problem problem, int steps, Effort effort) {
        Bound counted = Bounds.best(Bounds.counting(problem));
        if (counted.steps() > steps) {
            return new Impossible(counted);
        }
        if (!suits(problem, steps)) {
            return new Unknown();
        }
        for (Guess guess : guesses(problem)) {
            Problem narrowed = problem.withModel(guess.model());
            if (Bounds.best(Bounds.counting(narrowed)).steps() <= steps) {
                Effort share = effort.split(effort.left() / (guess.packed() ? 2 : 3));
                Answer answer = solve(narrowed, steps, guess.packed(), share);
                effort.spend(-share.left());
                if (answer instanceof Found found) {
                    return new Found(found.schedule().withModel(problem.model()));
                }
            }
        }
        return solve(problem, steps, effort);
    }

    /** The answer of the solver alone, over every schedule. */
    static Answer solve(Problem problem, int steps, Effort effort) {
        return solve(problem, steps, false, effort);
    }

    /** Narrowest first, so that a schedule has detours only where it needs them or the narrower tries ran out. */
    private static List<Guess> guesses(Problem problem) {
        Model model = problem.model();
        Model direct = model.routing() == Routing.ANY ? model.withRouting(Routing.MINIMAL) : model;
        boolean relayable = problem.collective().payload() != Payload.PRIVATE;
        List<Guess> guesses = new ArrayList<>();
        if (relayable && model.switching() == Switching.WORMHOLE) {
            Model neighbours = new Model(
                    Switching.STORE_AND_FORWARD,
                    model.ports(),
                    model.duplex(),
                    direct.routing(),
                    model.sync(),
                    model.vcs());
            guesses.add(new Guess(neighbours, false));
        }
        if (!relayable && model.switching() == Switching.TDM && model.ports() == 1) {
            guesses.add(new Guess(direct, true));
        }
        if (model.routing() == Routing.ANY) {
            guesses.add(new Guess(direct, false));
        }
        return guesses;
    }

    private static Answer solve(Problem problem, int steps, boolean packed, Effort effort) {
        Collective collective = problem.collective();
        boolean allreduce = collective.kind() == Kind.ALLREDUCE;
        boolean backwards = collective.payload() == Payload.SUM && !allreduce;
        Formula formula = new Formula(effort);
        Fabric fabric = new Fabric(
                backwards ? problem.network().reversed() : problem.network(), problem.model(), steps, formula);
        try {
            Encoding encoding = allreduce ? new Allreduce(fabric, collective) : new Journeys(fabric, collective);
            fabric.limit();
            if (packed) {
                Packing.impose(fabric, collective);
            }
            if (!formula.solve()) {
                return new Impossible(refutation(problem, steps));
            }
            Timetable timetable = new Timetable(problem, steps);
            encoding.decode(timetable);
            return new Found(timetable.schedule());
        } catch (Formula.OutOfEffort stopped) {
            return new Unknown();
        }
    }

    private static Bound refutation(Problem problem, int steps) {
        String unit = problem.model().switching() == Switching.TDM ? "slot" : "step";
        return new Bound(
                Bound.EXHAUSTIVE,
                steps + 1,
                "a SAT solver covered every schedule of this model and found none of " + Plural.count(steps, unit));
    }
}
