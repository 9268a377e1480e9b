package dev.lockstep.search.kernel;

import static dev.lockstep.search.kernel.Tuning.TUNING;

import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Problem;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * A grid of equal ticks on which the ejection search can place the worms of a timed problem. Every claim is rounded up to
 * whole ticks, and is made longer by as much as the rounding of a path's delays can add up to. A tick may be part of a
 * cycle: two virtual channels can carry a short worm every five and a half.
 */
public final class TickGrid {
    private final Problem problem;
    private final WormTiming worms;
    private final Resources resources;

    private final long length;
    private final double tick;
    private final int[] delays;
    private final double padding;

    private TickGrid(Problem problem, WormTiming worms, int diameter, long length, double tick) {
        this.problem = problem;
        this.worms = worms;

        this.length = length;
        this.tick = tick;
        Model model = problem.model();
        resources = new Resources(problem.network(), model.duplex(), model.ports(), worms.startup() > 0);
        delays = new int[problem.network().channels()];
        Arrays.setAll(delays, channel -> (int) Math.round(worms.headDelay(channel) / tick));
        DoubleSummaryStatistics errors = DoubleStream.concat(
                        DoubleStream.of(0),
                        IntStream.range(0, delays.length)
                                .mapToDouble(channel -> worms.headDelay(channel) - tick * delays[channel]))
                .summaryStatistics();
        padding = diameter * (errors.getMax() - errors.getMin());
    }

    /**
     * The coarsest grid that wastes hardly more than the best one on which a schedule of some time has at most so many
     * ticks; if there is none, the coarsest of all.
     *
     * @param diameter the hops of the longest path that the problem needs
     */
    public static TickGrid of(Problem problem, int diameter, long time, int maxTicks) {
        WormTiming worms = new WormTiming(problem);
        long length = worms.length(diameter);
        int[] headDelays = IntStream.range(0, problem.network().channels())
                .map(worms::headDelay)
                .sorted()
                .toArray();
        double wholeWorm = worms.channelPeriod(0, length) + (double) diameter * headDelays[headDelays.length - 1];
        List<TickGrid> grids = DoubleStream.concat(
                        DoubleStream.of(
                                1.0 / problem.model().vcs(),
                                1,
                                headDelays[headDelays.length / 2],
                                worms.channelPeriod(0, length)),
                        IntStream.rangeClosed(0, 6).mapToDouble(halvings -> wholeWorm / (1 << halvings)))
                .sorted()
                .mapToObj(tick -> new TickGrid(problem, worms, diameter, length, tick))
                .toList();
        List<TickGrid> fitting =
                grids.stream().filter(grid -> time / grid.tick <= maxTicks).toList();
        double least = fitting.stream().mapToDouble(TickGrid::waste).min().orElse(0);
        return fitting.stream()
                .filter(grid -> grid.waste() <= least + TUNING.ticks().tolerance())
                .reduce((finer, coarser) -> coarser)
                .orElse(grids.get(grids.size() - 1));
    }

    /** The cycles of a tick. */
    public double tick() {
        return tick;
    }

    /** The ticks of a schedule whose last worm arrives after so many cycles, rounded down. */
    public int ticks(long time) {
        return (int) Math.max(1, (time - worms.turnaround(length)) / tick + 1);
    }

    /** The problem as one of steps, which are the ticks. */
    public Instance.Setting setting() {
        int[] spans = IntStream.range(0, resources.elements())
                .map(element -> covering(period(element)))
                .toArray();
        return new Instance.Setting(
                problem.withModel(problem.model().inSteps()),
                Timing.inTicks(problem.network(), delays, spans, covering((double) worms.turnaround(length))),
                resources);
    }

    /** The mean share by which the claims are too long. */
    private double waste() {
        return IntStream.range(0, resources.elements())
                .mapToDouble(element -> covering(period(element)) * tick / period(element) - 1)
                .average()
                .orElse(0);
    }

    /** The two directions of a half-duplex link must have one span. */
    private double period(int element) {
        if (!resources.isChannel(element)) {
            return element < resources.firstEjection(0) ? worms.injectionPeriod(length) : worms.ejectionPeriod(length);
        }
        int opposite = problem.model().duplex() == Model.Duplex.HALF
                ? problem.network().opposite(element)
                : element;
        return Math.max(
                worms.channelPeriod(element, length), worms.channelPeriod(opposite < 0 ? element : opposite, length));
    }

    private int covering(double cycles) {
        return (int) Math.ceil((cycles + padding) / tick - 1e-9);
    }
}
