package dev.lockstep.experiment.table;

import dev.lockstep.schedule.Schedule;
import dev.lockstep.simulate.SimulationOptions;
import dev.lockstep.workflow.compare.Comparison;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Simulated cycles at one message length.
 *
 * @param formula the steps times the sum of start-up and flits
 * @param textbook at least one
 */
public record SimulatedCycles(int flits, long evolved, long formula, List<BaselineCycles> textbook) {
    /** A textbook algorithm's cycles. */
    public record BaselineCycles(String name, long cycles) {}

    public static List<SimulatedCycles> measure(Schedule schedule, List<Integer> flits, int startup) {
        if (flits.isEmpty() || schedule.model().isTimed()) {
            return List.of();
        }
        Comparison times = Comparison.of(
                schedule, flits, SimulationOptions.of(schedule.model()).withStartup(startup), share -> {});
        return IntStream.range(0, flits.size())
                .mapToObj(size -> new SimulatedCycles(
                        flits.get(size),
                        times.evolved().cycles().get(size),
                        (long) schedule.length() * (startup + flits.get(size)),
                        times.textbook().stream()
                                .map(entry -> new BaselineCycles(
                                        entry.name(), entry.cycles().get(size)))
                                .toList()))
                .toList();
    }

    BaselineCycles fastest() {
        return textbook.stream()
                .min(Comparator.comparingLong(BaselineCycles::cycles))
                .orElseThrow();
    }

    /** How many times as fast as the fastest textbook algorithm the evolved schedule is. */
    double speedUp() {
        return evolved == 0 ? 1 : (double) fastest().cycles() / evolved;
    }
}
