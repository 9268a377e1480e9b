package dev.lockstep.cli;

import dev.lockstep.bound.Bounds;
import dev.lockstep.input.Names;
import dev.lockstep.input.Plural;
import dev.lockstep.input.Quantities;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.Costs;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Placements;
import dev.lockstep.schedule.RouterConfig;
import dev.lockstep.schedule.TimeFormat;
import dev.lockstep.search.Outcome;
import dev.lockstep.search.PlacementGain;
import dev.lockstep.validate.Validator;
import dev.lockstep.workflow.Durations;
import dev.lockstep.workflow.EarlierSchedule;
import dev.lockstep.workflow.GenerationLog;
import dev.lockstep.workflow.ValidatedResult;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The result of a search as text and as JSON.
 *
 * @param fresh what a search from scratch found, if that beats a repair
 */
record EvolveSummary(
        ValidatedResult result,
        @Nullable EarlierSchedule earlier,
        @Nullable FreshResult fresh,
        @Nullable Path file,
        @Nullable GenerationLog log,
        Duration elapsed,
        boolean interrupted) {

    private static final int MAX_RANKS_SHOWN = 16;

    /** The length of a schedule from scratch, and the command that searches for one. */
    record FreshResult(long time, String command) {}

    /** What a bound rests on. */
    private enum BoundEvidence {
        COUNTING("counting, which 'lockstep validate' repeats"),
        PROGRAM("a linear program, which 'lockstep validate' repeats"),
        CERTIFICATE("a flow certificate, which 'lockstep validate' rechecks in exact arithmetic"),
        EXHAUSTIVE("an exhaustive search of all schedules, which 'lockstep validate' does not repeat");

        private final String words;

        BoundEvidence(String words) {
            this.words = words;
        }

        static BoundEvidence of(Bound bound) {
            if (bound.kind().equals(Bound.EXHAUSTIVE)) {
                return EXHAUSTIVE;
            }
            if (bound.certificate() != null) {
                return CERTIFICATE;
            }
            return Set.of("trees", "rounding", "relaxation").contains(bound.kind()) ? PROGRAM : COUNTING;
        }
    }

    Map<String, @Nullable Object> json() {
        Outcome outcome = result.outcome();
        Model model = result.schedule().model();
        Map<String, @Nullable Object> json = SummaryText.lengthJson(
                model, result.outcome().time(), result.bound().time());
        json.putAll(SummaryText.placementJson(
                result.problem(), result.outcome().time(), shownBound().time()));
        if (outcome.placing() != null) {
            json.put("inOrder", TimeFormat.value(model, outcome.placing().inOrder()));
            json.put("inOrderBound", TimeFormat.value(model, inOrderBound(outcome.placing())));
        }
        if (inBytes()) {
            json.putAll(new ByteDetails(result).json());
        } else {
            json.put("cycles", outcome.cycles());
        }
        if (model.unit() == Model.Unit.CYCLE) {
            json.put("deadlockFree", Validator.isDeadlockFree(result.schedule()));
        }
        json.put("seconds", Durations.seconds(elapsed));
        json.put("proof", Names.of(BoundEvidence.of(result.bound())));
        json.put("reason", result.bound().reason());
        json.put("transfers", result.schedule().transfers());
        json.put("vcs", model.vcs());
        json.put("changed", earlier == null ? null : earlier.changedIn(result.schedule()));
        if (earlier != null && earlier.repair()) {
            json.put(
                    "fresh",
                    fresh == null
                            ? null
                            : new TreeMap<>(Map.of(
                                    model.isTimed() ? "time" : "steps",
                                    TimeFormat.value(model, fresh.time()),
                                    "command",
                                    fresh.command())));
        }
        json.put("generations", outcome.generations());
        json.put("secondsToBest", Durations.seconds(outcome.foundAfter()));
        json.put("interrupted", interrupted);
        json.put("memoryLimited", outcome.memoryLimited());
        return json;
    }

    List<String> lines() {
        Outcome outcome = result.outcome();
        List<String> lines = new ArrayList<>();
        lines.add(SummaryText.title(result.problem()));
        lines.add(verdict());
        lines.add("  bound   " + shownBound().reason());
        lines.add("  proof   " + BoundEvidence.of(shownBound()).words);
        lines.addAll(placement());
        if (inBytes()) {
            lines.addAll(new ByteDetails(result).lines());
        }
        if (result.problem().model().isTimed()
                || (result.problem().model().switching() != Switching.TDM
                        && !result.problem().model().costs().equals(Costs.Flits.DEFAULT))) {
            lines.add("  costs   " + costs());
        }
        lines.add("  checks  " + checks());
        if (result.problem().model().unit() == Model.Unit.CYCLE) {
            lines.add("  drift   if starts slip, it "
                    + SummaryText.deadlockRisk(Validator.isDeadlockFree(result.schedule())));
        }
        if (earlier != null) {
            lines.add((earlier.repair() ? "  repair  " : "  from    ") + changes(earlier));
        }
        lines.add("  search  " + search());
        lines.add("  file    " + (file == null ? "none: add -o FILE to save the schedule" : file));
        if (log != null) {
            lines.add("  log     " + log.path() + ": " + logged(log));
        }
        if (outcome.memoryLimited()) {
            lines.add("The search stopped for lack of memory: " + SummaryText.heapAdvice() + ".");
        }
        if (fresh != null) {
            lines.add("This repair is longer than a fresh search, which found "
                    + TimeFormat.text(result.problem().model(), fresh.time())
                    + " in a short trial. For that, at any cost in changes, run: " + fresh.command());
        }
        if (earlier != null && earlier.repair() && !outcome.optimal()) {
            lines.add((result.problem().model().isTimed()
                            ? "A repair keeps the paths that still work."
                            : "A repair changes few transfers.")
                    + " To go on towards the bound, continue from its file with --from.");
        }
        if (result.shortOfVcs()) {
            lines.add("No schedule free of deadlock was found with "
                    + Plural.count(result.problem().model().vcs(), "VC") + "; "
                    + result.schedule().model().vcs() + " VCs did suffice, and this schedule needs them.");
        }
        if (result.missedTarget()) {
            int target = result.settings().budget().steps();
            lines.add("--steps " + target + " was not reached"
                    + (target < result.bound().steps() ? ", and the bound rules it out." : "."));
        }
        return lines;
    }

    private String verdict() {
        Model model = result.problem().model();
        long time = result.outcome().time();
        long bound = shownBound().time();
        return TimeFormat.text(model, time) + ", "
                + (time == bound
                        ? "optimal"
                        : SummaryText.gap(model, time, bound) + " above the lower bound of "
                                + (model.isTimed() ? TimeFormat.text(model, bound) : Long.toString(bound)))
                + (isForPlacementOnly() ? " for this placement" : "");
    }

    /** The bound of the schedule's own placement, unless one for every placement is as high. */
    private Bound shownBound() {
        return Bounds.best(List.of(result.bound(), result.outcome().bound()));
    }

    private boolean isForPlacementOnly() {
        return shownBound().time() > result.bound().time();
    }

    private List<String> placement() {
        List<String> lines = new ArrayList<>();
        Model model = result.problem().model();
        if (isForPlacementOnly()) {
            lines.add("  others  " + SummaryText.everyPlacement(model, result.bound()));
        }
        PlacementGain placing = result.outcome().placing();
        if (placing != null) {
            long time = result.outcome().time();
            lines.add("  gain    ranks in order took " + TimeFormat.text(model, placing.inOrder())
                    + (inOrderBound(placing) < placing.inOrder()
                            ? " in a short search (their bound is " + TimeFormat.text(model, inOrderBound(placing))
                                    + ")"
                            : "")
                    + (placing.inOrder() == time
                            ? ", and no better placement was found"
                            : String.format(
                                    Locale.ROOT, ", which is %.2f times as long", (double) placing.inOrder() / time)));
        }
        List<String> names = Placements.names(result.problem());
        if (!names.isEmpty()) {
            lines.add("  ranks   from rank 0, on "
                    + String.join(", ", names.subList(0, Math.min(MAX_RANKS_SHOWN, names.size())))
                    + (names.size() > MAX_RANKS_SHOWN
                            ? " and " + (names.size() - MAX_RANKS_SHOWN) + " more, which --json lists"
                            : ""));
        }
        return lines;
    }

    private static long inOrderBound(PlacementGain placing) {
        return Math.max(placing.inOrderBound(), placing.bound().time());
    }

    private boolean inBytes() {
        return result.problem().collective().isSized();
    }

    private String costs() {
        Model model = result.problem().model();
        if (model.costs() instanceof Costs.Bytes costs) {
            return "start-up " + Quantities.formatTime(costs.startup())
                    + (costs.holdLatency() ? ", latency holds the path" : "") + (costs.packing() ? "" : ", no packing");
        }
        Costs.Flits costs = model.flitCosts();
        RouterConfig router = costs.router();
        return "messages of " + Plural.count(router.flits(), "flit") + ", buffers of " + router.buffer()
                + "; in cycles, start-up " + costs.startup() + ", link " + linkLatencies(router) + ", routing "
                + router.routingDelay() + ", credit " + router.creditDelay()
                + (model.sync() == Model.Sync.BARRIER ? ", barrier " + costs.barrier() : "");
    }

    /** One figure, or the range where the links have their own. */
    private String linkLatencies(RouterConfig router) {
        Network network = result.problem().network();
        IntSummaryStatistics cycles = IntStream.range(0, network.channels())
                .map(channel -> network.figures(channel).cyclesOr(router.linkLatency()))
                .summaryStatistics();
        return cycles.getCount() == 0
                ? Integer.toString(router.linkLatency())
                : cycles.getMin() + (cycles.getMax() > cycles.getMin() ? " to " + cycles.getMax() : "");
    }

    private String checks() {
        Model model = result.schedule().model();
        String valid = Plural.count(result.schedule().transfers(), "transfer") + ", valid";
        if (inBytes()) {
            return valid + "; on time in the message simulator";
        }
        if (model.isTimed()) {
            return valid + "; no stall in the flit simulator";
        }
        String messages = model.switching() == Switching.TDM
                ? ""
                : " with " + model.flitCosts().router().flits() + "-flit messages";
        return valid + "; " + Plural.count(result.outcome().cycles(), "cycle") + messages
                + (model.sync() == Model.Sync.BARRIER ? ", no stall" : ", free of deadlock under any timing");
    }

    private String changes(EarlierSchedule before) {
        return Plural.count(before.changedIn(result.schedule()), "transfer") + " changed"
                + (result.problem().model().isTimed() ? " in path or pieces" : "") + "; the earlier schedule had "
                + TimeFormat.text(result.problem().model(), before.time());
    }

    private String logged(GenerationLog log) {
        if (!log.complete()) {
            return "incomplete, since a write failed after " + Plural.count(log.rows(), "row");
        }
        if (log.rows() > 0) {
            return Plural.count(log.rows(), "row");
        }
        Outcome outcome = result.outcome();
        return outcome.optimal() && outcome.generations() == 0
                ? "only the header, since the bound was met before the first generation"
                : "only the header, since no generation of the genetic algorithm ran";
    }

    private String search() {
        Outcome outcome = result.outcome();
        return (interrupted ? "interrupted after " : "") + Durations.format(elapsed) + ", "
                + Plural.count(outcome.generations(), "generation") + ", seed "
                + result.settings().seed() + "; this length was found after " + Durations.format(outcome.foundAfter());
    }
}
