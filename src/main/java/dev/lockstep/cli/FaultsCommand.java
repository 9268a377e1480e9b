package dev.lockstep.cli;

import dev.lockstep.schedule.Problem;
import dev.lockstep.search.Settings;
import dev.lockstep.workflow.faults.FailureClass;
import dev.lockstep.workflow.faults.FailureImpact;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Searches anew after each single failure. */
@Command(
        name = "faults",
        description = "Try every single failure of a link or a node, and tabulate the length against the bound.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  lockstep faults mesh:4x4 alltoall",
            "  lockstep faults torus:6x6 broadcast --ports 1 --time 5s --json",
            "",
            "Failures that a symmetry maps to each other are tried once. The budget is for each search."
        })
final class FaultsCommand implements Callable<Integer> {
    private static final Duration TIME_FOR_EACH = Duration.ofSeconds(1);

    @Mixin
    SearchFlags search = new SearchFlags(TIME_FOR_EACH);

    @Mixin
    ProblemOptions options = new ProblemOptions();

    @Mixin
    Output output = new Output();

    @Override
    public Integer call() {
        Settings settings = search.settings();
        Problem problem = options.problem(output::note);
        FailureImpact.requireAdaptable(problem.model());
        InterruptHandler interruption = new InterruptHandler();
        return interruption.guard(() -> tryAll(problem, settings, interruption), output.err());
    }

    private int tryAll(Problem problem, Settings settings, InterruptHandler interruption) {

        List<FailureClass> classes = FailureClass.of(problem);
        List<FailureImpact> impacts = new CopyOnWriteArrayList<>();
        FailureImpact.Scheduled intact;
        ProgressLine progress = new ProgressLine(
                output.err(),
                () -> (double) impacts.size() / classes.size(),
                () -> impacts.size() + " of " + classes.size() + " classes of failures");
        try (progress) {
            intact = FailureImpact.none(problem, settings, interruption);
            for (int next = 0; next < classes.size() && !interruption.cancelled(); next++) {
                FailureImpact impact = FailureImpact.of(classes.get(next).first(), problem, settings, interruption);
                // A search that was cut short would make its failure look worse than it is.
                if (!interruption.cancelled()) {
                    impacts.add(impact);
                }
            }
        }
        FaultsSummary summary = new FaultsSummary(problem, intact, classes, impacts);
        output.print(summary::json, summary::lines);
        return Main.DONE;
    }
}
