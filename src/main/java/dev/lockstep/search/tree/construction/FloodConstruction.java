package dev.lockstep.search.tree.construction;

import dev.lockstep.schedule.Effort;
import dev.lockstep.search.kernel.Construction;
import dev.lockstep.search.kernel.PartialSchedule;
import dev.lockstep.search.kernel.SearchSpace;
import java.util.Optional;
import java.util.SplittableRandom;

/**
 * The construction for many chunks; see {@link Flood}. It suits every problem, and always runs to its end.
 *
 * @param choice how many of the nearest holders a terminal compares; with more than one, neighbours get no priority
 */
record FloodConstruction(PathChoice paths, int choice) implements Construction {
    @Override
    public Optional<PartialSchedule> build(SearchSpace space, int toBeat, SplittableRandom random, Effort effort) {
        TreeBuilder builder = new TreeBuilder(space, paths);
        new Flood(builder, new int[builder.chunks], choice, random).run(effort);
        return Optional.of(builder.finish());
    }
}
