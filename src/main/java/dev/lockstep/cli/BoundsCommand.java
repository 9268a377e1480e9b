package dev.lockstep.cli;

import dev.lockstep.bound.Bounds;
import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.TimeFormat;
import dev.lockstep.workflow.SearchLimits;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Prints every lower bound of a problem with its arithmetic. */
@Command(
        name = "bounds",
        description = "Show each lower bound on the steps or the time with its arithmetic, and which one binds.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  lockstep bounds mesh:4x4 alltoall",
            "  lockstep bounds kautz:3,3 alltoall --routing minimal",
            "  lockstep bounds torus:8x8 broadcast --ports 1 --json",
            "  lockstep bounds torus:4x4x4 allreduce --size 64MiB --bandwidth 50GB/s --latency 0.5us"
        })
final class BoundsCommand implements Callable<Integer> {
    @Option(names = "--place", order = 10, description = "Show the bounds that hold wherever the ranks are placed.")
    boolean place;

    @Mixin
    ProblemOptions options = new ProblemOptions();

    @Mixin
    Output output = new Output();

    @Override
    public Integer call() {
        Problem problem = options.problem(output::note);
        boolean anywhere = place && Bounds.dependsOnPlacement(problem);
        List<Bound> bounds = anywhere
                ? Bounds.forEveryPlacement(problem, () -> false)
                : Bounds.all(problem, SearchLimits.boundsEffort());
        if (!anywhere
                && problem.collective().isPrivate()
                && Bounds.best(bounds).time() > 0
                && bounds.stream().allMatch(bound -> bound.certificate() == null)) {
            output.note("the flow bound is left out, as this problem is too large for a quick one");
        }
        output.print(() -> json(problem, bounds), () -> lines(problem, bounds));
        return Main.DONE;
    }

    private static Map<String, Object> json(Problem problem, List<Bound> bounds) {
        Model model = problem.model();
        Bound best = Bounds.best(bounds);
        Map<String, Object> json = new LinkedHashMap<>();
        if (model.isTimed()) {
            json.put("unit", TimeFormat.unit(model));
        }
        json.put(model.isTimed() ? "timeBound" : "lowerBound", TimeFormat.value(model, best.time()));
        json.put("reason", best.reason());
        if (problem.collective().isSized()) {
            json.put("bottleneck", new LimitingLinks(problem, best).names());
        }
        json.put(
                "bounds",
                bounds.stream()
                        .map(each -> entry(model, each, each.time() == best.time()))
                        .toList());
        return json;
    }

    private static Map<String, Object> entry(Model model, Bound bound, boolean binds) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("kind", bound.kind());
        json.put(model.isTimed() ? "time" : "steps", TimeFormat.value(model, bound.time()));
        json.put("binds", binds);
        json.put("reason", bound.reason());
        return json;
    }

    private List<String> lines(Problem problem, List<Bound> bounds) {
        Model model = problem.model();
        long best = Bounds.best(bounds).time();
        List<String> lines = new ArrayList<>(List.of(SummaryText.title(problem)));
        lines.addAll(SummaryText.table(
                "llrl",
                bounds.stream()
                        .map(each -> List.of(
                                each.time() == best ? "*" : "",
                                each.kind(),
                                problem.collective().isSized()
                                        ? TimeFormat.text(model, each.time())
                                        : Long.toString(each.time()),
                                each.reason()))
                        .toList()));
        List<String> binding = bounds.stream()
                .filter(each -> each.time() == best)
                .map(Bound::kind)
                .distinct()
                .toList();
        lines.add("Lower bound" + (place ? " for every placement: " : ": ") + TimeFormat.text(model, best)
                + " (* binds: " + String.join(", ", binding) + ").");
        if (problem.collective().isSized()) {
            new LimitingLinks(problem, Bounds.best(bounds))
                    .text()
                    .ifPresent(text -> lines.add("Limited by " + text + "."));
        }
        return lines;
    }
}
