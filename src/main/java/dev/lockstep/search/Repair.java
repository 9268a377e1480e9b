package dev.lockstep.search;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.search.genetic.Arena;
import dev.lockstep.search.genetic.Finalist;
import dev.lockstep.search.genetic.Trials;
import dev.lockstep.search.genome.Draft;
import dev.lockstep.search.genome.Species;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Shortens a schedule that was mended by adding steps, one step at a time, for as long as few transfers change. No
 * population is needed, since the schedule is to stay where it is.
 */
final class Repair {
    /** For each transfer that the damage broke, so many may change. */
    private static final int CHANGES_PER_BREAK = 3;
    /** One transfer in so many may change in any case. */
    private static final int FEW = 16;

    private static final long SLICE = 4 * Effort.MILLISECOND;
    private static final int SLICES_PER_TRY = 30;
    private static final int TRIES = 3;

    private final Species species;
    private final Arena arena;
    private final Schedule earlier;
    private final SplittableRandom random;
    private final long mostChanges;
    private boolean going = true;

    /** The arena's best is the mended schedule. */
    Repair(Species species, Arena arena, Schedule earlier, SplittableRandom random) {
        this.species = species;
        this.arena = arena;
        this.earlier = earlier;
        this.random = random;
        Schedule mended = arena.best().schedule();
        long intact = earlier.steps().stream()
                .flatMap(List::stream)
                .filter(transfer -> hasItsChannels(transfer, mended.network()))
                .count();
        mostChanges = Math.max(
                mended.changesFrom(earlier),
                Math.max(CHANGES_PER_BREAK * (mended.transfers() - intact), mended.transfers() / FEW));
    }

    private static boolean hasItsChannels(Transfer transfer, Network network) {
        return IntStream.range(0, transfer.hops())
                .allMatch(hop -> network.channel(transfer.node(hop), transfer.node(hop + 1)) >= 0);
    }

    void run() {
        for (int failures = 0; going && failures < TRIES && arena.best().steps() > arena.goal(); ) {
            Optional<Finalist> shorter = shorten(arena.best());
            shorter.ifPresent(arena::offer);
            failures = shorter.isPresent() ? 0 : failures + 1;
        }
    }

    private Optional<Finalist> shorten(Finalist best) {
        long slice = SLICE + species.setupAllowance(best.steps());
        Draft draft = Objects.requireNonNull(best.draft());
        for (int i = 0; going && i < SLICES_PER_TRY; i++) {
            Effort effort = new Effort(slice, arena::stopped);
            draft = species.improve(draft, best.steps() - 1, random, effort);
            going = arena.generationDone(slice - effort.left());
            if (draft.complete()) {
                return Trials.of(draft, best.vcs())
                        .filter(finalist -> finalist.steps() < best.steps())
                        .filter(finalist -> finalist.schedule().changesFrom(earlier) <= mostChanges);
            }
        }
        return Optional.empty();
    }
}
