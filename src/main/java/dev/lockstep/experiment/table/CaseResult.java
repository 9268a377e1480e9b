package dev.lockstep.experiment.table;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.lockstep.experiment.plan.CaseKey;
import dev.lockstep.experiment.plan.CaseOptions;
import dev.lockstep.experiment.plan.ProblemIdentity;
import dev.lockstep.experiment.plan.PublishedResult;
import dev.lockstep.experiment.run.RunResult;
import dev.lockstep.input.Names;
import dev.lockstep.input.Plural;
import dev.lockstep.schedule.Costs;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.TimeFormat;
import dev.lockstep.search.Settings.Budget;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A case with all that its runs gave.
 *
 * @param bound the highest that any run of this problem proved, with whatever method
 * @param argument the kind of that bound
 * @param schedule the file of the best run, within the experiment's folder; empty if it is not kept
 * @param textbook null unless the row is timed and the experiment asks for it
 */
public record CaseResult(
        CaseOptions options,
        ProblemIdentity identity,
        long bound,
        String argument,
        String schedule,
        List<PublishedResult> figures,
        List<SimulatedCycles> timings,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable BaselineTime textbook,
        List<FailedRun> failures,
        List<RunResult> runs) {

    /** The best run comes first. */
    public static final Comparator<RunResult> ORDER = Comparator.comparingLong(RunResult::time)
            .thenComparingLong(RunResult::cycles)
            .thenComparingLong(RunResult::seed);

    /** A run that gave no schedule. */
    public record FailedRun(long seed, String reason) {}

    public CaseResult with(List<PublishedResult> others) {
        return new CaseResult(options, identity, bound, argument, schedule, others, timings, textbook, failures, runs);
    }

    public boolean solved() {
        return !runs.isEmpty();
    }

    public RunResult best() {
        return runs.stream().min(ORDER).orElseThrow();
    }

    /** The least length, in the unit of the model. */
    public long time() {
        return best().time();
    }

    public boolean optimal() {
        return solved() && time() == bound;
    }

    int seeds() {
        return runs.size() + failures.size();
    }

    String unit() {
        return TimeFormat.unit(identity.model());
    }

    /** A time of the model as a number in the {@link #unit}. */
    double inUnit(double time) {
        return time * TimeFormat.value(identity.model(), 1).doubleValue();
    }

    /** The same as a cell, where microseconds have at most four decimals. */
    String figure(long time) {
        return figure((double) time);
    }

    String figure(double time) {
        return BigDecimal.valueOf(inUnit(time))
                .setScale(4, RoundingMode.HALF_UP)
                .stripTrailingZeros()
                .toPlainString();
    }

    /** The value of a key, or the default that stands for it. */
    String value(CaseKey key) {
        Model model = identity.model();
        return switch (key) {
            case CHUNKS -> options.has(key) ? options.get(key) : options.anyChunks() ? "any" : "1";
            case HOLD_LATENCY -> model.costs() instanceof Costs.Bytes costs ? onOrOff(costs.holdLatency()) : "";
            case PACKING -> model.costs() instanceof Costs.Bytes costs ? onOrOff(costs.packing()) : "";
            case SWITCHING -> Names.of(model.switching());
            case PORTS -> model.allPorts() ? "all" : Integer.toString(model.ports());
            case DUPLEX -> Names.of(model.duplex());
            case ROUTING -> Names.of(model.routing());
            case SYNC -> Names.of(model.sync());
            case VCS -> Integer.toString(model.vcs());
            case METHOD -> Names.of(options.method());
            default -> options.get(key);
        };
    }

    /** What each run was allowed. */
    String budget() {
        Budget budget = options.budget();
        Duration time = budget.time();
        List<String> limits = new ArrayList<>();
        if (time != null) {
            limits.add(
                    BigDecimal.valueOf(time.toNanos(), 9).stripTrailingZeros().toPlainString()
                            + (budget.cpu() ? " s CPU time" : " s"));
        }
        if (budget.generations() != Long.MAX_VALUE) {
            limits.add(Plural.count(budget.generations(), "generation"));
        }
        return String.join(" or ", limits);
    }

    private static String onOrOff(boolean on) {
        return on ? "on" : "off";
    }
}
