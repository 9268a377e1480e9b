package dev.lockstep.search;

import dev.lockstep.input.InputException;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.search.genetic.Finalist;
import dev.lockstep.search.genetic.Trials;
import dev.lockstep.search.genome.Draft;
import dev.lockstep.search.genome.Species;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** The first schedule of a run, which exists before any search. */
final class Seeds {
    /** Without barriers, the transfers that may be spent on constructions that need too many virtual channels. */
    private static final int MAX_RETRIED = 20_000;

    private static final int RESTRAINTS = 2;
    private static final int MAX_TRIES = 64;

    private Seeds() {}

    /** Without barriers, it has more virtual channels than the model only if no construction could do with those. */
    static Finalist first(Problem problem, Species species, @Nullable Schedule from, SplittableRandom random) {
        List<Draft> drafts = new ArrayList<>();
        Draft draft = from == null ? species.construct(random) : species.adopt(from, random);
        long transfers = 0;
        for (int tries = 0; tries <= RESTRAINTS || (transfers < MAX_RETRIED && tries < MAX_TRIES); tries++) {
            Schedule schedule = draft.schedule();
            Optional<Finalist> safe = Trials.of(schedule, draft, problem.model().vcs());
            if (safe.isPresent()) {
                return safe.get();
            }
            drafts.add(draft);
            transfers += schedule.transfers();
            draft = species.restrain(draft, random);
        }
        return drafts.stream()
                .limit(RESTRAINTS + 1)
                .flatMap(candidate -> Trials.of(candidate, Model.MAX_VCS).stream())
                .min(Finalist.ORDER)
                .orElseThrow(() -> new InputException("no schedule free of deadlock was found with up to "
                        + Model.MAX_VCS + " virtual channels: use --sync barrier"));
    }
}
