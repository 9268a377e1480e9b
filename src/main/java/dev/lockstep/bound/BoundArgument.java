package dev.lockstep.bound;

import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.ModelSet;
import java.util.stream.Stream;

/** One way to prove a lower bound on the time of the problem for which it was constructed. */
interface BoundArgument {

    /** The models for which the argument is sound. {@link Bounds} runs it for no other. */
    ModelSet models();

    /**
     * The bounds that it proves; none if it has nothing to say about the collective. Less effort gives weaker bounds,
     * and with none left the work is close to linear in the problem.
     */
    Stream<Bound> bounds(Effort effort);
}
