package dev.lockstep.cli;

import dev.lockstep.input.Plural;
import dev.lockstep.input.Quantities;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.TimeFormat;
import dev.lockstep.workflow.faults.Failure;
import dev.lockstep.workflow.faults.FailureClass;
import dev.lockstep.workflow.faults.FailureImpact;
import dev.lockstep.workflow.faults.FailureImpact.Fatal;
import dev.lockstep.workflow.faults.FailureImpact.Scheduled;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The table of failures as text and as JSON.
 *
 * @param impacts one for each class, or fewer after an interruption
 */
record FaultsSummary(Problem problem, Scheduled intact, List<FailureClass> classes, List<FailureImpact> impacts) {
    Map<String, Object> json() {
        Map<String, Object> json = new LinkedHashMap<>();
        if (model().isTimed()) {
            json.put("unit", TimeFormat.unit(model()));
        }
        json.put("intact", json(intact));
        json.put("failures", tried().mapToObj(this::json).toList());
        json.put("untried", classes.size() - impacts.size());
        return json;
    }

    List<String> lines() {
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of(
                "failure", "alike", model().isTimed() ? TimeFormat.unit(model()) : "steps", "change", "bound", ""));
        rows.add(row("none", "", intact));
        tried().forEach(i -> rows.add(row(name(i), Integer.toString(size(i)), impacts.get(i))));
        List<String> lines = new ArrayList<>(List.of(SummaryText.title(problem)));
        lines.addAll(SummaryText.table("lrrrrl", rows));
        tried().filter(i -> impacts.get(i) instanceof Scheduled)
                .boxed()
                .max(Comparator.comparingLong(this::time))
                .ifPresent(worst -> lines.add("The worst failure with a schedule is " + name(worst) + ": "
                        + TimeFormat.text(model(), time(worst)) + ", against " + figure(intact.time())
                        + " with none."));
        if (aFailedLinkSeemsToHelp()) {
            lines.add(
                    "A failed link seems to save time only because the search without failures stopped short: raise --time.");
        }
        int fatal = tried().filter(i -> impacts.get(i) instanceof Fatal)
                .map(this::size)
                .sum();
        if (fatal > 0) {
            lines.add("No schedule exists after " + fatal + " of the "
                    + Plural.count(tried().map(this::size).sum(), "failure") + ".");
        }
        if (intact.memoryLimited()
                || impacts.stream().anyMatch(impact -> impact instanceof Scheduled found && found.memoryLimited())) {
            lines.add("A search stopped for lack of memory: " + SummaryText.heapAdvice() + ".");
        }
        if (impacts.size() < classes.size()) {
            lines.add("Interrupted after " + impacts.size() + " of " + classes.size() + " classes of failures.");
        }
        return lines;
    }

    private Map<String, @Nullable Object> json(int index) {
        Map<String, @Nullable Object> json = new LinkedHashMap<>();
        json.put("failure", name(index));
        json.put("alike", classes.get(index).members().stream().map(this::name).toList());
        json.putAll(json(impacts.get(index)));
        json.put("fatal", impacts.get(index) instanceof Fatal fatal ? fatal.reason() : null);
        return json;
    }

    private Map<String, @Nullable Object> json(FailureImpact impact) {
        Scheduled found = impact instanceof Scheduled scheduled ? scheduled : null;
        Map<String, @Nullable Object> json = SummaryText.lengthJson(
                model(), found == null ? null : found.time(), found == null ? null : found.bound());
        json.put("vcs", found == null ? null : found.vcs());
        return json;
    }

    private List<String> row(String failure, String alike, FailureImpact impact) {
        if (!(impact instanceof Scheduled found)) {
            return List.of(failure, alike, "-", "", "-", ((Fatal) impact).reason());
        }
        long change = found.time() - intact.time();
        return List.of(
                failure,
                alike,
                figure(found.time()),
                change == 0 ? "" : (change > 0 ? "+" : "-") + figure(Math.abs(change)),
                figure(found.bound()),
                (found.optimal() ? "optimal" : "gap of " + SummaryText.gap(model(), found.time(), found.bound()))
                        + (found.vcs() > problem.model().vcs() ? ", needs " + found.vcs() + " VCs" : ""));
    }

    /** Under minimal routing it really can, since it makes detours the shortest paths. */
    private boolean aFailedLinkSeemsToHelp() {
        return model().routing() == Model.Routing.ANY
                && !intact.optimal()
                && tried().anyMatch(i -> classes.get(i).first() instanceof Failure.LinkFailure
                        && impacts.get(i) instanceof Scheduled found
                        && found.time() < intact.time());
    }

    private IntStream tried() {
        return IntStream.range(0, impacts.size());
    }

    private long time(int index) {
        return ((Scheduled) impacts.get(index)).time();
    }

    /** A time without its unit. Microseconds have equal decimals, so that they line up. */
    private String figure(long time) {
        return problem.collective().isSized()
                ? String.format(Locale.ROOT, "%,.3f", Quantities.microseconds(time))
                : Long.toString(time);
    }

    private Model model() {
        return problem.model();
    }

    private int size(int index) {
        return classes.get(index).members().size();
    }

    private String name(int index) {
        return name(classes.get(index).first());
    }

    private String name(Failure failure) {
        return failure.describe(problem.network());
    }
}
