package dev.lockstep.workflow.compare;

import dev.lockstep.input.InputException;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.simulate.SimulationOptions;
import dev.lockstep.workflow.compare.Textbook.Baseline;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.DoubleConsumer;
import java.util.stream.Stream;

/**
 * The simulated times of an evolved schedule and of the textbook ones, on one machine and under one model.
 *
 * @param flits the message sizes
 * @param textbook at least one
 */
public record Comparison(List<Integer> flits, ComparedSchedule evolved, List<ComparedSchedule> textbook) {
    /** A textbook schedule contends, so each of its flits must be moved. The default sizes stay below this many moves. */
    private static final long MAX_DEFAULT_FLIT_HOPS = 20_000_000;

    private static final List<Integer> DEFAULT_FLITS = List.of(1, 4, 16, 64, 256, 1_024);

    /**
     * One schedule.
     *
     * @param vcs the model's, or more for the textbook schedules if one could deadlock with those
     * @param cycles for each message size
     */
    public record ComparedSchedule(String name, int steps, int vcs, List<Long> cycles) {}

    /** Refuses a model in which schedules that contend cannot run at all. */
    public static void requireComparable(Model model) {
        if (model.switching() == Switching.TDM) {
            throw new InputException("compare has no meaning under --switching tdm, where nothing may wait and the"
                    + " textbook schedules would collide: use wormhole or store-and-forward");
        }
    }

    /** Sizes from 1 to 1,024 flits, without those that would take long for a schedule this large. */
    public static List<Integer> defaultFlits(Schedule schedule) {
        return defaultFlits(schedule.stream().mapToLong(Transfer::hops).sum());
    }

    /** The same before there is a schedule, as if each chunk went straight to each terminal that needs it. */
    public static List<Integer> defaultFlits(Problem problem) {
        LongAdder hops = new LongAdder();
        problem.collective()
                .forEachPair((sender, receiver, pieces) ->
                        hops.add((long) pieces * problem.network().distances().between(sender, receiver)));
        return defaultFlits(hops.sum());
    }

    private static List<Integer> defaultFlits(long hops) {
        return DEFAULT_FLITS.stream()
                .filter(flits -> flits == 1 || flits * hops <= MAX_DEFAULT_FLIT_HOPS)
                .toList();
    }

    /**
     * Simulates a valid schedule and the textbook ones for its problem.
     *
     * @param machine its own message length is not used
     * @param progress takes the share of the work that is done
     */
    public static Comparison of(
            Schedule evolved, List<Integer> flits, SimulationOptions machine, DoubleConsumer progress) {
        requireComparable(evolved.model());
        List<Baseline> contenders = new ArrayList<>(List.of(new Baseline(Standing.EVOLVED, evolved, 1)));
        contenders.addAll(Textbook.safeBaselines(evolved.problem()));
        double work =
                contenders.size() * flits.stream().mapToDouble(size -> size).sum();
        double done = 0;
        List<ComparedSchedule> entries = new ArrayList<>();
        for (Baseline contender : contenders) {
            List<Long> cycles = new ArrayList<>();
            for (int size : flits) {
                cycles.add(contender.cycles(machine.withFlits(size)));
                done += size;
                progress.accept(done / work);
            }
            Schedule schedule = contender.schedule();
            entries.add(new ComparedSchedule(
                    contender.name(), schedule.length(), schedule.model().vcs(), cycles));
        }
        return new Comparison(flits, entries.get(0), entries.subList(1, entries.size()));
    }

    /** The evolved schedule, then the textbook ones. */
    public List<ComparedSchedule> entries() {
        return Stream.concat(Stream.of(evolved), textbook.stream()).toList();
    }

    /** The fastest textbook schedule at the size with this index. */
    public ComparedSchedule bestTextbook(int size) {
        return textbook.stream()
                .min(Comparator.comparing(entry -> entry.cycles().get(size)))
                .orElseThrow();
    }

    /** At the size with this index. */
    public Standing standing(int size) {
        ComparedSchedule best = bestTextbook(size);
        return new Standing(
                evolved.cycles().get(size), best.name(), best.cycles().get(size));
    }
}
