package dev.lockstep.workflow;

import dev.lockstep.format.ScheduleFile;
import dev.lockstep.input.Names;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.search.GeneticSettings;
import dev.lockstep.search.Outcome;
import dev.lockstep.search.Settings;
import dev.lockstep.validate.CertificateChecker;
import dev.lockstep.validate.Validator;
import dev.lockstep.validate.Verdict;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * A search's result that the validator has passed, with the certificate of its bound. The constructor checks both, and has the simulator confirm a timed schedule.
 *
 * @param problem as it was asked, whereas the schedule's own may have more virtual channels
 */
public record ValidatedResult(Problem problem, Settings settings, Outcome outcome) {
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
        if (outcome.schedule().time() < outcome.bound().time()) {
            throw new IllegalStateException("the result of the search is below its bound: "
                    + outcome.bound().reason());
        }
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
            about.put("time", schedule().time());
            about.put("optimal", outcome.optimal());
        } else {
            about.put("steps", outcome.steps());
            about.put("optimal", outcome.optimal());
            about.put("cycles", outcome.cycles());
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
