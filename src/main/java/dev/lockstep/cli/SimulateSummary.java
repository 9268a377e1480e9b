package dev.lockstep.cli;

import dev.lockstep.input.Plural;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.TimeFormat;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.simulate.CycleBreakdown;
import dev.lockstep.simulate.Deadlock;
import dev.lockstep.simulate.Simulation;
import dev.lockstep.simulate.SimulationOptions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * What {@code simulate} prints.
 *
 * @param withoutJitter the same run without jitter
 */
record SimulateSummary(Schedule schedule, SimulationOptions options, Simulation run, Simulation withoutJitter) {
    private static final int MAX_WAITS_SHOWN = 40;

    record LoadJson(String channel, long flits) {}

    Map<String, Object> json() {
        Deadlock deadlock = run.deadlock();
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("cycles", run.cycles());
        json.put("stallCycles", run.stallCycles());
        json.put(
                "deadlock",
                deadlock == null
                        ? null
                        : deadlock.waits().stream().map(this::json).toList());
        if (timed()) {
            json.put("unit", TimeFormat.unit(schedule.model()));
            json.put("plannedTime", schedule.time());
        } else {
            json.put("steps", schedule.length());
        }
        json.put("transfers", schedule.transfers());
        json.put("undelivered", run.undelivered());
        json.put("flitHops", run.flitHops());
        json.put("breakdown", parts());
        if (!timed()) {
            json.put("formulaCycles", formula());
        }
        json.put("cyclesWithoutJitter", withoutJitter.deadlock() == null ? withoutJitter.cycles() : null);
        json.put(
                "busiestChannels",
                run.busiest().stream()
                        .map(load -> new LoadJson(schedule.network().describe(load.channel()), load.flits()))
                        .toList());
        return json;
    }

    List<String> lines() {
        String transfers = Plural.count(schedule.transfers(), "transfer") + " of " + Plural.count(flits(), "flit");
        List<String> lines = new ArrayList<>(List.of(
                SummaryText.title(schedule.problem()),
                timed()
                        ? transfers + ", planned to end at " + Plural.count(schedule.time(), "cycle") + "."
                        : SummaryText.length(schedule.model(), schedule.length()) + ", " + transfers + "."));
        Deadlock deadlock = run.deadlock();
        if (deadlock != null) {
            lines.addAll(explain(deadlock));
            return lines;
        }
        lines.add("Done in " + Plural.count(run.cycles(), "cycle") + ". "
                + (run.stallCycles() == 0
                        ? "No worm stalls."
                        : "The worms stall for " + Plural.count(run.stallCycles(), "cycle") + " in all."));
        if (options.jitter() > 0) {
            lines.add(jitter());
        }
        if (run.cycles() > 0) {
            SummaryText.section(lines, "Along the critical path:", "lrr", breakdown());
            if (!timed()) {
                lines.addAll(List.of("", formulaLine()));
            }
            SummaryText.section(lines, "Busiest channels:", "lrr", busiest());
        }
        return lines;
    }

    /** Steps and transfers count from 1. A timed schedule has a start in place of the step. */
    private Map<String, Object> json(Deadlock.WaitingTransfer wait) {
        Network network = schedule.network();
        Map<String, Object> json = new LinkedHashMap<>();
        json.put(timed() ? "start" : "step", timed() ? transfer(wait).start() : wait.step() + 1);
        json.put("transfer", wait.index() + 1);
        json.put("path", path(wait));
        json.put("holds", network.describe(wait.holds()));
        json.put("holdsVc", wait.holdsVc());
        json.put("waitsFor", network.describe(wait.waitsFor()));
        json.put("waitsForVc", wait.waitsForVc());
        return json;
    }

    private Transfer transfer(Deadlock.WaitingTransfer wait) {
        return schedule.steps().get(wait.step()).get(wait.index());
    }

    private List<String> path(Deadlock.WaitingTransfer wait) {
        return Arrays.stream(transfer(wait).path())
                .mapToObj(schedule.network()::name)
                .toList();
    }

    private List<String> explain(Deadlock deadlock) {
        List<String> lines = deadlock.waits().stream()
                .limit(MAX_WAITS_SHOWN)
                .map(wait -> "  " + wait.position(schedule) + " (" + String.join(" ", path(wait)) + ") "
                        + wait.describe(schedule.network()))
                .collect(Collectors.toCollection(ArrayList::new));
        if (deadlock.waits().size() > lines.size()) {
            lines.add("  and " + (deadlock.waits().size() - lines.size()) + " more, which --json lists");
        }
        lines.add(
                0,
                "Deadlock: nothing moves after " + Plural.count(run.cycles(), "cycle") + ", with "
                        + Plural.count(run.undelivered(), "transfer") + " undelivered. Each worm waits for the next:");
        return lines;
    }

    private String jitter() {
        String start = "Terminals were up to " + Plural.count(options.jitter(), "cycle") + " late. Without that, it ";
        if (withoutJitter.deadlock() != null) {
            return start + "deadlocks.";
        }
        return start
                + String.format(
                        Locale.ROOT,
                        "takes %s, so stragglers cost %,d.",
                        Plural.count(withoutJitter.cycles(), "cycle"),
                        run.cycles() - withoutJitter.cycles());
    }

    /** The parts of the time, by their keys in JSON. */
    private Map<String, Long> parts() {
        CycleBreakdown parts = run.breakdown();
        Map<String, Long> json = new LinkedHashMap<>();
        if (timed()) {
            json.put("waiting", parts.waiting());
        }
        json.put("startup", parts.startup());
        json.put("hops", parts.hops());
        json.put("serialisation", parts.serialisation());
        json.put("stalls", parts.stalls());
        json.put("barriers", parts.barriers());
        json.put("jitter", parts.jitter());
        return json;
    }

    private List<List<String>> breakdown() {
        Map<String, Long> parts = parts();
        if (timed() || schedule.model().switching() == Switching.TDM) {
            parts.remove("barriers");
        }
        if (options.jitter() == 0) {
            parts.remove("jitter");
        }
        return parts.entrySet().stream()
                .map(part ->
                        share(part.getKey().equals("startup") ? "start-up" : part.getKey(), part.getValue(), "cycle"))
                .toList();
    }

    private List<List<String>> busiest() {
        return run.busiest().stream()
                .map(load -> share(schedule.network().describe(load.channel()), load.flits(), "flit"))
                .toList();
    }

    private List<String> share(String name, long amount, String unit) {
        return List.of(
                name, Plural.count(amount, unit), String.format(Locale.ROOT, "%.0f%%", 100.0 * amount / run.cycles()));
    }

    private String formulaLine() {
        return String.format(
                Locale.ROOT,
                "Start-up plus size over bandwidth: %s x (%,d + %,d) = %s. The run takes %.2f times that.",
                SummaryText.length(schedule.model(), usedSteps()),
                startup(),
                flits(),
                Plural.count(formula(), "cycle"),
                (double) run.cycles() / formula());
    }

    /** The alpha-beta model: a step costs a start-up and a message at one flit a cycle. */
    private long formula() {
        return (long) usedSteps() * (startup() + flits());
    }

    private int usedSteps() {
        return tdm()
                ? schedule.length()
                : (int) schedule.steps().stream()
                        .filter(step -> !step.isEmpty())
                        .count();
    }

    private int startup() {
        return tdm() ? 0 : options.startup();
    }

    private int flits() {
        return tdm() ? 1 : options.flits();
    }

    private boolean timed() {
        return schedule.model().isTimed();
    }

    private boolean tdm() {
        return schedule.model().switching() == Switching.TDM;
    }
}
