package dev.lockstep.workflow.compare;

import dev.lockstep.input.InputException;
import dev.lockstep.schedule.Costs;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.workflow.compare.rival.Rival;
import dev.lockstep.workflow.compare.rival.Rivals;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * A timed schedule beside the {@link Baselines}, at the one size for which it was made. Times are in the model's unit.
 *
 * @param chunks those of each schedule, by name
 * @param times by name: the evolved schedule, then at least one rival
 * @param tooLarge the rivals that could not be timed
 * @param cutShort the rivals whose chunking could not be tuned to the end
 */
public record TimedComparison(
        Problem problem,
        long bound,
        Map<String, Long> times,
        Map<String, Integer> chunks,
        List<String> tooLarge,
        List<String> cutShort) {

    /** The bound is a lower bound on the problem's time. */
    public static TimedComparison of(Problem problem, Schedule evolved, long bound, Rivals rivals) {
        if (rivals.timed().isEmpty()) {
            throw new InputException("no rival for " + problem.collective() + " on " + problem.network()
                    + " is small enough to simulate: use fewer --chunks or a smaller network");
        }
        Map<String, Long> times = new LinkedHashMap<>(Map.of(Standing.EVOLVED, evolved.time()));
        Map<String, Integer> chunks = new LinkedHashMap<>(
                Map.of(Standing.EVOLVED, evolved.collective().chunks()));
        for (Rival rival : rivals.timed()) {
            times.put(rival.name(), rival.time());
            chunks.put(rival.name(), rival.schedule().collective().chunks());
        }
        return new TimedComparison(problem, bound, times, chunks, rivals.tooLarge(), rivals.cutShort());
    }

    /** A problem in cycles with messages of another length. */
    public static Problem withFlits(Problem problem, int flits) {
        Costs.Flits costs = problem.model().flitCosts();
        return problem.withModel(problem.model()
                .withCosts(new Costs.Flits(costs.router().withFlits(flits), costs.startup(), costs.barrier())));
    }

    /** In bytes or in flits. */
    public static long sizeOf(Problem problem) {
        return problem.model().costs() instanceof Costs.Flits costs
                ? costs.router().flits()
                : problem.collective().bytes();
    }

    public Standing standing() {
        Map.Entry<String, Long> fastest = times.entrySet().stream()
                .skip(1)
                .min(Map.Entry.comparingByValue())
                .orElseThrow();
        return new Standing(Objects.requireNonNull(times.get(Standing.EVOLVED)), fastest.getKey(), fastest.getValue());
    }
}
