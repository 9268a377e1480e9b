package dev.lockstep.cli;

import dev.lockstep.input.Plural;
import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.CollectiveBandwidth;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.TimeFormat;
import dev.lockstep.validate.Validator;
import dev.lockstep.validate.Verdict;
import dev.lockstep.validate.Violation;
import dev.lockstep.workflow.Validation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import org.apache.commons.lang3.StringUtils;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Judges a schedule file and prints the verdict. */
@Command(
        name = "validate",
        description = "Check a schedule against every rule of its model, and its length against the lower bound.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  lockstep validate schedule.json",
            "  lockstep validate schedule.json --sync none --vcs 2",
            "  lockstep validate typed.csv --network ring:4 --collective alltoall",
            "",
            "A model option overrides the file's. The exit code is 1 for an invalid schedule."
        })
final class ValidateCommand implements Callable<Integer> {
    /** Past so many lines, only the first violation of each further kind is shown. */
    private static final int MAX_SHOWN = 20;

    @Mixin
    ScheduleInput input = new ScheduleInput();

    @Mixin
    Output output = new Output();

    @Override
    public Integer call() {
        Validation validation = ResultFiles.validate(input.read(output::note), input);
        output.print(() -> json(validation), () -> lines(validation));
        return validation.valid() ? Main.DONE : Main.NO;
    }

    private static Map<String, Object> json(Validation validation) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("valid", validation.valid());
        Model model = validation.schedule().model();
        Bound bound = validation.overall();
        json.putAll(SummaryText.lengthJson(model, validation.time(), bound == null ? null : bound.time()));
        json.put("optimal", validation.optimal());
        Bound own = validation.bound();
        json.putAll(SummaryText.placementJson(
                validation.schedule().problem(), validation.time(), own == null ? null : own.time()));
        json.put("transfers", validation.schedule().transfers());
        json.put("reason", bound == null ? null : bound.reason());
        if (model.unit() == Model.Unit.CYCLE) {
            json.put("deadlockFree", validation.valid() ? Validator.isDeadlockFree(validation.schedule()) : null);
        }
        if (model.unit() == Model.Unit.PICOSECOND && validation.valid()) {
            json.put("algbw", bandwidth(validation).algbw());
            json.put("busbw", bandwidth(validation).busbw());
        }
        json.put("certificate", validation.certificate().toString());
        Bound claimed = validation.claimed();
        json.put("claimedBound", claimed == null ? null : TimeFormat.value(model, claimed.time()));
        json.put("violationCount", validation.verdict().count());
        json.put(
                "violations",
                validation.verdict().violations().stream()
                        .map(violation -> json(violation, model))
                        .toList());
        return json;
    }

    private static Map<String, Object> json(Violation violation, Model model) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("kind", violation.kind().toString());
        violation.step().ifPresent(step -> json.put("step", step));
        violation.time().ifPresent(time -> json.put("time", TimeFormat.value(model, time)));
        json.put("message", violation.message());
        return json;
    }

    private static List<String> lines(Validation validation) {
        List<String> lines =
                new ArrayList<>(List.of(SummaryText.title(validation.schedule().problem())));
        Bound bound = validation.bound();
        if (!validation.valid() || bound == null) {
            lines.addAll(faults(validation.verdict()));
            return lines;
        }
        Model model = validation.schedule().model();
        lines.add("Valid: " + TimeFormat.text(model, validation.time()) + ", "
                + Plural.count(validation.schedule().transfers(), "transfer")
                + (model.sync() == Model.Sync.NONE ? ", free of deadlock under any timing." : "."));
        if (model.unit() == Model.Unit.CYCLE) {
            lines.add("If starts slip, it " + SummaryText.deadlockRisk(Validator.isDeadlockFree(validation.schedule()))
                    + ".");
        }
        if (model.unit() == Model.Unit.PICOSECOND) {
            lines.add("Speed: " + SummaryText.speed(bandwidth(validation)) + ".");
        }
        Bound overall = Objects.requireNonNullElse(validation.overall(), bound);
        Bound shown = validation.optimal() ? overall : bound;
        String scope = shown.time() > overall.time() ? " for this placement" : "";

        lines.add((shown.time() == validation.time()
                        ? "Optimal" + scope + ": the lower bound is " + figure(model, shown.time())
                        : gap(model, validation.time(), shown.time()) + " above the lower bound of "
                                + figure(model, shown.time()) + scope)
                + " (" + shown.kind() + "): " + shown.reason() + ".");
        if (model.unit() == Model.Unit.PICOSECOND) {
            lines.add("That bound is for the file's "
                    + Plural.count(validation.schedule().collective().chunks(), "piece")
                    + " a block; 'lockstep bounds' gives one for any number.");
        }
        if (!scope.isEmpty()) {
            lines.add(StringUtils.capitalize(SummaryText.everyPlacement(model, overall)) + ".");
        }
        switch (validation.certificate()) {
            case VERIFIED -> lines.add("The file's certificate holds, rechecked in exact arithmetic.");
            case OTHER_MODEL -> lines.add("The file's certificate holds for its own model only, and was not used.");
            case NONE, REJECTED -> {}
        }
        Bound claimed = validation.claimed();
        if (claimed != null) {
            lines.add("The file states a bound of " + figure(model, claimed.time()) + " for its own model"
                    + (claimed.kind().equals(Bound.EXHAUSTIVE) ? ", from an exhaustive search" : "")
                    + ": claimed, not rechecked.");
        }
        return lines;
    }

    private static String gap(Model model, long time, long bound) {
        return model.isTimed() ? SummaryText.gap(model, time, bound) : TimeFormat.text(model, time - bound);
    }

    private static String figure(Model model, long time) {
        return model.isTimed() ? TimeFormat.text(model, time) : Long.toString(time);
    }

    private static CollectiveBandwidth bandwidth(Validation validation) {
        return CollectiveBandwidth.of(validation.schedule().collective(), validation.time());
    }

    private static List<String> faults(Verdict verdict) {
        List<String> shown = new ArrayList<>();
        Set<Violation.Rule> seen = new HashSet<>();
        for (Violation violation : verdict.violations()) {
            if (seen.add(violation.kind()) || shown.size() < MAX_SHOWN) {
                shown.add("  " + violation.kind() + ": " + violation.message());
            }
        }
        if (verdict.count() > shown.size()) {
            shown.add("  and " + (verdict.count() - shown.size()) + " more; --json lists up to " + Verdict.MAX_PER_KIND
                    + " of each kind");
        }
        shown.add(0, "Invalid: " + Plural.count(verdict.count(), "violation") + ".");
        return shown;
    }
}
