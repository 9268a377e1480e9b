package dev.lockstep.workflow;

import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.search.Seeds;
import dev.lockstep.workflow.compare.Textbook;
import dev.lockstep.workflow.compare.rival.Rival;
import dev.lockstep.workflow.compare.rival.Rivals;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The algorithms that {@code compare} holds a timed schedule against, as seeds for its search. */
final class LibrarySeeds implements Seeds {
    /** Roughly the work of the textbook schedules for each delivery. */
    private static final long WORK_PER_DELIVERY = 10_000;

    private final Map<Problem, Rivals> known;

    /** The rivals of some problems may have been timed already. */
    LibrarySeeds(Map<Problem, Rivals> known) {
        this.known = known;
    }

    @Override
    public List<Schedule> make(Problem problem, long maxTime, Effort effort) {
        Collective collective = problem.collective();
        if (collective.isSized()) {
            return Optional.ofNullable(known.get(problem)).orElseGet(() -> Rivals.of(problem, effort)).timed().stream()
                    .filter(rival -> rival.time() <= maxTime)
                    .sorted(Comparator.comparingLong(Rival::time))
                    .map(Rival::schedule)
                    .toList();
        }
        collective.forEachPair((sender, receiver, pieces) -> effort.spend(WORK_PER_DELIVERY * pieces));
        Problem inSteps = problem.withModel(problem.model().inSteps());
        return effort.exhausted()
                ? List.of()
                : Textbook.baselines(inSteps).stream()
                        .map(Textbook.Baseline::schedule)
                        .toList();
    }
}
