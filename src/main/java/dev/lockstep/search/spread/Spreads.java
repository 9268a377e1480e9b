package dev.lockstep.search.spread;

import dev.lockstep.schedule.Problem;
import dev.lockstep.search.genome.Species;

/** The genetic operators for broadcast, allgather, reduce, reduce-scatter and allreduce. */
public final class Spreads {
    private Spreads() {}

    /** The problem must be solvable, and its transfers must carry shared chunks or sums. */
    public static Species species(Problem problem) {
        return new SpreadSpecies(new Trees(problem));
    }
}
