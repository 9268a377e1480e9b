package dev.lockstep.cli;

import dev.lockstep.input.Names;
import dev.lockstep.input.Plural;
import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.TimeFormat;
import dev.lockstep.search.Outcome;
import dev.lockstep.simulate.SimulationOptions;
import dev.lockstep.workflow.Durations;
import dev.lockstep.workflow.EarlierSchedule;
import dev.lockstep.workflow.GenerationLog;
import dev.lockstep.workflow.ValidatedResult;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The result of a search as text and as JSON. */
record EvolveSummary(
        ValidatedResult result,
        @Nullable EarlierSchedule earlier,
        @Nullable Path file,
        @Nullable GenerationLog log,
        Duration elapsed,
        boolean interrupted) {

    /** What a bound rests on. */
    private enum BoundEvidence {
        COUNTING("counting, which 'lockstep validate' repeats"),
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
            return bound.certificate() == null ? COUNTING : CERTIFICATE;
        }
    }

    Map<String, @Nullable Object> json() {
        Outcome outcome = result.outcome();
        Map<String, @Nullable Object> json = new LinkedHashMap<>();
        json.put("steps", outcome.steps());
        json.put("lowerBound", outcome.bound().steps());
        json.put("optimal", outcome.optimal());
        json.put("cycles", outcome.cycles());
        json.put("seconds", Durations.seconds(elapsed));
        json.put("proof", Names.of(BoundEvidence.of(outcome.bound())));
        json.put("reason", outcome.bound().reason());
        json.put("transfers", result.schedule().transfers());
        json.put("vcs", result.schedule().model().vcs());
        json.put("changed", earlier == null ? null : earlier.changedIn(result.schedule()));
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
        lines.add("  bound   " + outcome.bound().reason());
        lines.add("  proof   " + BoundEvidence.of(outcome.bound()).words);
        lines.add("  checks  " + checks());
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
        if (earlier != null && earlier.repair() && !outcome.optimal()) {
            lines.add(
                    "A repair changes few transfers. To go on towards the bound, continue from its file with --from.");
        }
        if (result.shortOfVcs()) {
            lines.add("No schedule free of deadlock was found with "
                    + Plural.count(result.problem().model().vcs(), "VC") + "; "
                    + result.schedule().model().vcs() + " VCs did suffice, and this schedule needs them.");
        }
        if (result.missedTarget()) {
            int target = result.settings().budget().steps();
            lines.add("--steps " + target + " was not reached"
                    + (target < outcome.bound().steps() ? ", and the bound rules it out." : "."));
        }
        return lines;
    }

    private String verdict() {
        Outcome outcome = result.outcome();
        String length = SummaryText.length(result.problem().model(), outcome.steps());
        int bound = outcome.bound().steps();
        return outcome.optimal()
                ? length + ", optimal"
                : length + ", " + (outcome.steps() - bound) + " above the lower bound of " + bound;
    }

    private String checks() {
        Model model = result.schedule().model();
        String messages = model.switching() == Switching.TDM
                ? ""
                : " with " + SimulationOptions.DEFAULT.flits() + "-flit messages";
        return Plural.count(result.schedule().transfers(), "transfer") + ", valid; "
                + Plural.count(result.outcome().cycles(), "cycle") + messages
                + (model.sync() == Model.Sync.BARRIER ? ", no stall" : ", free of deadlock under any timing");
    }

    private String changes(EarlierSchedule before) {
        return Plural.count(before.changedIn(result.schedule()), "transfer") + " changed; the earlier schedule had "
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
