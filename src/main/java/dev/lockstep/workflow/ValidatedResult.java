package dev.lockstep.workflow;

import dev.lockstep.bound.Bounds;
import dev.lockstep.format.ScheduleFile;
import dev.lockstep.input.Names;
import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.search.GeneticSettings;
import dev.lockstep.search.Outcome;
import dev.lockstep.search.PlacementGain;
import dev.lockstep.search.Settings;
import dev.lockstep.validate.CertificateChecker;
import dev.lockstep.validate.Validator;
import dev.lockstep.validate.Verdict;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A search's result that the validator has passed, with the certificate of its bound. The constructor checks both, and has the simulator confirm a timed schedule.
 *
 * @param problem as it was asked, whereas the schedule's own may have more virtual channels
 * @param bound that of the outcome or, for a placed schedule, one that holds for every placement
 */
public record ValidatedResult(Problem problem, Settings settings, Outcome outcome, Bound bound) {
    /** The problem has its ranks in order if the search has placed them. */
    public ValidatedResult(Problem problem, Settings settings, Outcome outcome) {
        this(withPlacement(problem, outcome), settings, outcome, overallBound(problem, outcome));
    }

    public ValidatedResult {
        Verdict verdict = Validator.check(outcome.schedule());
        if (outcome.bound().certificate() != null) {
            verdict = verdict.and(
                    CertificateChecker.check(problem, outcome.bound().certificate())
                            .verdict());
        }
        if (!verdict.valid()) {
            throw new IllegalStateException("the validator refused the result of the search: "
                    + verdict.violations().get(0).message());
        }
        if (problem.model().isTimed()) {
            TimedReplay.deviation(outcome.schedule()).ifPresent(deviation -> {
                throw new IllegalStateException("the simulator refused the result of the search: " + deviation);
            });
        }
        if (verdict.time() != outcome.time()) {
            throw new IllegalStateException(
                    "the validator counts " + verdict.time() + " where the search has " + outcome.time());
        }
        Bound highest = Bounds.best(List.of(outcome.bound(), bound));
        if (outcome.time() < highest.time()) {
            throw new IllegalStateException("the result of the search is below its bound: " + highest.reason());
        }
    }

    private static Problem withPlacement(Problem asked, Outcome outcome) {
        return outcome.placing() == null
                ? asked
                : asked.withCollective(asked.collective()
                        .placed(outcome.schedule().collective().placement()));
    }

    private static Bound overallBound(Problem asked, Outcome outcome) {
        PlacementGain placing = outcome.placing();
        return placing == null ? Validation.overallBound(asked, outcome.bound()) : placing.bound();
    }

    /** Whether no schedule is shorter, under any placement if it has one. */
    public boolean optimal() {
        return outcome.time() == bound.time();
    }

    public Schedule schedule() {
        return outcome.schedule();
    }

    /** Whether it needs more virtual channels to be free of deadlock than the problem has. */
    public boolean shortOfVcs() {
        return schedule().model().vcs() > problem.model().vcs();
    }

    /** Whether it is longer than the steps that were asked for. */
    public boolean missedTarget() {
        int target = settings.budget().steps();
        return target > 0 && outcome.steps() > target;
    }

    /** The file has no running time and no thread count, so that a reproducible run gives the same bytes. */
    public ScheduleFile file() {
        Map<String, Object> about = new LinkedHashMap<>();
        if (problem.model().isTimed()) {
            about.put("time", outcome.time());
            about.put("optimal", optimal());
        } else {
            about.put("steps", outcome.steps());
            about.put("optimal", optimal());
            about.put("cycles", outcome.cycles());
        }
        if (problem.collective().isPlaced()) {
            about.put("optimalForPlacement", optimal() || outcome.optimal());
        }
        about.put("method", Names.of(settings.method()));
        about.put("objective", Names.of(settings.objective()));
        putGeneticSettings(about);
        about.put("seed", settings.seed());
        about.put("generations", outcome.generations());
        return new ScheduleFile(schedule(), outcome.bound(), about);
    }

    /** Only those that were given. */
    private void putGeneticSettings(Map<String, Object> about) {
        GeneticSettings genetic = settings.genetic();
        Optional.ofNullable(genetic.population()).ifPresent(size -> about.put("population", size));
        Optional.ofNullable(genetic.crossoverRate()).ifPresent(rate -> about.put("crossoverRate", rate));
        Optional.ofNullable(genetic.mutationRate()).ifPresent(rate -> about.put("mutationRate", rate));
    }
}
