package dev.lockstep.bound;

import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.ModelSet;
import java.util.stream.Stream;

/** One way to prove a lower bound on the steps of the problem for which it was constructed. */
interface BoundArgument {
    /** The models for which the argument is sound. {@link Bounds} runs it for no other. */
    ModelSet models();

    /** The bounds that it proves; none if it has nothing to say about the collective. */
    Stream<Bound> bounds();
}
