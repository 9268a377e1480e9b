package dev.lockstep.bound.exact;

import dev.lockstep.bound.Bounds;
import dev.lockstep.bound.exact.Answer.Found;
import dev.lockstep.bound.exact.Answer.Impossible;
import dev.lockstep.bound.exact.Answer.Unknown;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Kind;
import dev.lockstep.schedule.Kind.Payload;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Model.Routing;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Model.Sync;
import dev.lockstep.schedule.Model.Unit;
import dev.lockstep.schedule.ModelSet;
import dev.lockstep.schedule.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds a schedule of a given length, or proves that there is none. The formula admits every path, every relay and
 * every order of sums that the model does, up to the names of identical pieces and of twin terminals and the order of independent steps, so
 * its refutation covers every schedule. Deadlock without barriers is ignored, which can only admit more.
 */
public final class Prover {
    /** The models whose every schedule the formula admits. */
    public static final ModelSet MODELS = new ModelSet(
            Set.of(Unit.STEP),
            Set.of(Switching.WORMHOLE, Switching.STORE_AND_FORWARD, Switching.TDM),
            Set.of(Sync.BARRIER, Sync.NONE));

    private static final double MAX_VARIABLES = 150_000;

    /** A part of the model that is quicker to search. It can yield a schedule, but never a proof. */
    private record Guess(Model model, boolean packed) {}

    private final Problem problem;
    private final int steps;
    private final SolverRun whole;

    /** The guesses that have not been refuted; null until the counting bounds have had their turn. */
    private @Nullable List<Guess> open;

    public Prover(Problem problem, int steps) {
        this.problem = problem;
        this.steps = steps;
        whole = new SolverRun(problem, steps, false);
    }

    public int steps() {
        return steps;
    }

    /** Whether the formula is sound for the model, and small enough to be worth building. */
    public static boolean suits(Problem problem, int steps) {
        return MODELS.contains(problem.model()) && variables(problem, steps) <= MAX_VARIABLES;
    }

    /** An estimate of the formula's size. */
    public static double variables(Problem problem, int steps) {
        Network network = problem.network();
        Collective collective = problem.collective();
        StepRules rules = StepRules.of(problem);
        double terminals = network.terminals();
        double direct = (double) network.channels() / network.nodes();
        double hops = !rules.passesTerminals() && network.terminals() == network.nodes() ? direct : network.channels();
        double[] pieces = {0};
        collective.forEachPair((sender, receiver, count) -> pieces[0] += count);
        double blocks = (double) collective.chunks() * collective.blocks().size();
        double legs = switch (collective.payload()) {
            case PRIVATE -> pieces[0] * (!rules.passesTerminals() ? terminals : 1);
            case SHARED ->
                terminals * collective.chunks() * collective.senders().size();
            case SUM -> terminals * blocks;
        };
        if (collective.kind() == Kind.ALLREDUCE) {
            legs *= terminals * (rules.hopDelay() > 0 ? steps * steps / 4.0 : 1);
        }
        return legs * (hops + 2) * Math.max(1, steps);
    }

    /** After no answer, a further call goes on from there. The same efforts give the same answer, unless the stop signal comes. */
    public Answer decide(Effort effort) {
        if (open == null) {
            Bound counted = Bounds.best(Bounds.counting(problem));
            if (counted.steps() > steps) {
                return new Impossible(counted);
            }
            if (!suits(problem, steps)) {
                return new Unknown();
            }
            open = guesses(problem);
            open.removeIf(guess -> Bounds.best(Bounds.counting(problem.withModel(guess.model())))
                            .steps()
                    > steps);
        }
        Effort part = effort.split(effort.left() / 4);
        Optional<Bound> crowded = FullestStep.refute(problem, steps, part);
        effort.spend(-part.left());
        if (crowded.isPresent()) {
            return new Impossible(crowded.get());
        }
        // Evolution seldom misses a schedule of trees that the solver would find.
        int sharers = problem.collective().isPrivate() ? 3 : 8;
        for (Guess guess : List.copyOf(open)) {
            Effort share = effort.split(effort.left() / (guess.packed() ? 2 : sharers));
            Answer answer = new SolverRun(problem.withModel(guess.model()), steps, guess.packed()).advance(share);
            effort.spend(-share.left());
            if (answer instanceof Found found) {
                return new Found(found.schedule().withModel(problem.model()));
            }
            if (answer instanceof Impossible) {
                open.remove(guess);
            }
        }
        return whole.advance(effort);
    }

    /** Narrowest first, so that a schedule has detours only where it needs them or the narrower tries ran out. */
    private static List<Guess> guesses(Problem problem) {
        Model model = problem.model();
        StepRules rules = StepRules.of(problem);
        Model direct = model.routing() == Routing.ANY ? model.withRouting(Routing.MINIMAL) : model;
        boolean relayable = problem.collective().payload() != Payload.PRIVATE;
        List<Guess> guesses = new ArrayList<>();
        if (relayable && rules.crossesInOneStep()) {
            guesses.add(new Guess(direct.withSwitching(Switching.STORE_AND_FORWARD), false));
        }
        if (!relayable && rules.hopDelay() > 0 && model.ports() == 1) {
            guesses.add(new Guess(direct, true));
        }
        if (model.routing() == Routing.ANY) {
            guesses.add(new Guess(direct, false));
        }
        return guesses;
    }
}
