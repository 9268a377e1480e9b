package dev.lockstep.cli;

import dev.lockstep.bound.Bounds;
import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.Kind.Payload;
import dev.lockstep.schedule.Problem;
import dev.lockstep.workflow.SearchLimits;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Prints every lower bound of a problem with its arithmetic. */
@Command(
        name = "bounds",
        description = "Show each lower bound on the steps with its arithmetic, and which one binds.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  lockstep bounds mesh:4x4 alltoall",
            "  lockstep bounds kautz:3,3 alltoall --routing minimal",
            "  lockstep bounds torus:8x8 broadcast --ports 1 --json"
        })
final class BoundsCommand implements Callable<Integer> {
    @Mixin
    ProblemOptions options = new ProblemOptions();

    @Mixin
    Output output = new Output();

    @Override
    public Integer call() {
        Problem problem = options.problem(output::note);
        List<Bound> bounds = Bounds.all(problem, SearchLimits.boundsEffort());
        if (problem.collective().payload() == Payload.PRIVATE
                && Bounds.best(bounds).steps() > 0
                && bounds.stream().allMatch(bound -> bound.certificate() == null)) {
            output.note("the flow bound is left out, as this problem is too large for a quick one");
        }
        output.print(() -> json(bounds), () -> lines(problem, bounds));
        return Main.DONE;
    }

    private static Map<String, Object> json(List<Bound> bounds) {
        record BoundEntry(String kind, int steps, boolean binds, String reason) {}
        Bound best = Bounds.best(bounds);
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("lowerBound", best.steps());
        json.put("reason", best.reason());
        json.put(
                "bounds",
                bounds.stream()
                        .map(each ->
                                new BoundEntry(each.kind(), each.steps(), each.steps() == best.steps(), each.reason()))
                        .toList());
        return json;
    }

    private static List<String> lines(Problem problem, List<Bound> bounds) {
        int best = Bounds.best(bounds).steps();
        List<String> lines = new ArrayList<>(List.of(SummaryText.title(problem)));
        lines.addAll(SummaryText.table(
                "llrl",
                bounds.stream()
                        .map(each -> List.of(
                                each.steps() == best ? "*" : "",
                                each.kind(),
                                Integer.toString(each.steps()),
                                each.reason()))
                        .toList()));
        List<String> binding = bounds.stream()
                .filter(each -> each.steps() == best)
                .map(Bound::kind)
                .distinct()
                .toList();
        lines.add("Lower bound: " + SummaryText.length(problem.model(), best) + " (* binds: "
                + String.join(", ", binding) + ").");
        return lines;
    }
}
