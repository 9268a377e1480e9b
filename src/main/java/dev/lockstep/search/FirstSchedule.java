package dev.lockstep.search;

import static dev.lockstep.search.kernel.Tuning.TUNING;

import dev.lockstep.input.InputException;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.search.genetic.CandidateEvaluator;
import dev.lockstep.search.genetic.Incumbent;
import dev.lockstep.search.kernel.Heuristics;
import dev.lockstep.search.kernel.PartialSchedule;
import dev.lockstep.search.kernel.Tuning;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;

/** Makes the first complete schedule of a run free of deadlock, where there are no barriers. */
final class FirstSchedule {
    /** The constructions that are always tried: one under each routing rule. */
    private static final int RULES = 3;

    private FirstSchedule() {}

    /** The result has more virtual channels than the model only if no construction could do with those. */
    static Incumbent of(
            PartialSchedule complete, Heuristics heuristics, SplittableRandom random, BooleanSupplier stop) {
        Tuning.Budgets budgets = TUNING.budgets();
        int vcs = complete.space().instance().model().vcs();
        List<PartialSchedule> failed = new ArrayList<>();
        PartialSchedule next = complete;
        for (long transfers = 0;
                failed.size() < RULES
                        || (transfers < budgets.maxRetriedTransfers()
                                && failed.size() < budgets.maxRetries()
                                && !stop.getAsBoolean());
                next = heuristics.constructRestricted(next, random, stop)) {
            Schedule schedule = next.toSchedule();
            Optional<Incumbent> safe = CandidateEvaluator.evaluate(schedule, next, vcs);
            if (safe.isPresent()) {
                return safe.get();
            }
            failed.add(next);
            transfers += schedule.transfers();
        }
        return failed.stream()
                .limit(RULES)
                .flatMap(candidate -> CandidateEvaluator.evaluate(candidate, Model.MAX_VCS).stream())
                .min(Incumbent.ORDER)
                .orElseThrow(() -> new InputException("no schedule free of deadlock was found with up to "
                        + Model.MAX_VCS + " virtual channels: use --sync barrier"));
    }
}
