package dev.lockstep.bound.exact;

import dev.lockstep.bound.exact.Answer.Found;
import dev.lockstep.bound.exact.Answer.Impossible;
import dev.lockstep.bound.exact.Answer.Unknown;
import dev.lockstep.input.Plural;
import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Kind;
import dev.lockstep.schedule.Kind.Payload;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Problem;
import org.jspecify.annotations.Nullable;

/** The solver on the formula for one length. A run that is out of effort can go on later, with what it has learnt. */
final class SolverRun {
    private record Encoded(Formula formula, Encoding encoding) {}

    private final Problem problem;
    private final int steps;
    private final boolean packed;
    private @Nullable Encoded encoded;

    /** With {@code packed}, it covers only the schedules of a {@link PortPacking}. */
    SolverRun(Problem problem, int steps, boolean packed) {
        this.problem = problem;
        this.steps = steps;
        this.packed = packed;
    }

    Answer advance(Effort effort) {
        try {
            if (encoded == null) {
                encoded = encode(effort);
            }
            if (!encoded.formula().solve(effort)) {
                return new Impossible(refutation());
            }
            DecodedSchedule decoded = new DecodedSchedule(problem, steps);
            encoded.encoding().decode(decoded);
            return new Found(decoded.schedule());
        } catch (Formula.OutOfEffort stopped) {
            return new Unknown();
        }
    }

    private Encoded encode(Effort effort) {
        Collective collective = problem.collective();
        boolean allreduce = collective.kind() == Kind.ALLREDUCE;
        boolean backwards = collective.payload() == Payload.SUM && !allreduce;
        Formula formula = new Formula(effort);
        NetworkCapacities capacities = new NetworkCapacities(
                backwards ? new Problem(problem.network().reversed(), collective, problem.model()) : problem,
                steps,
                formula);
        Encoding encoding =
                allreduce ? new AllreduceEncoding(capacities, collective) : new ChunkEncoding(capacities, collective);
        capacities.limit();
        if (packed) {
            PortPacking.impose(capacities, collective);
        }
        return new Encoded(formula, encoding);
    }

    private Bound refutation() {
        String unit = problem.model().switching() == Switching.TDM ? "slot" : "step";
        return new Bound(
                Bound.EXHAUSTIVE,
                steps + 1,
                "a SAT solver covered every schedule of this model and found none of " + Plural.count(steps, unit));
    }
}
