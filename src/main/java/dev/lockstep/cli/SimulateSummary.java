package dev.lockstep.cli;

import dev.lockstep.input.Plural;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Schedule;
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

    /** A worm of a deadlock. Steps and transfers count from 1. */
    record WaitingWorm(
            int step, int transfer, List<String> path, String holds, int holdsVc, String waitsFor, int waitsForVc) {}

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
        json.put("steps", schedule.length());
        json.put("transfers", schedule.transfers());
        json.put("undelivered", run.undelivered());
        json.put("flitHops", run.flitHops());
        json.put("breakdown", run.breakdown());
        json.put("formulaCycles", formula());
        json.put("cyclesWithoutJitter", withoutJitter.deadlock() == null ? withoutJitter.cycles() : null);
        json.put(
                "busiestChannels",
                run.busiest().stream()
                        .map(load -> new LoadJson(schedule.network().describe(load.channel()), load.flits()))
                        .toList());
        return json;
    }

    List<String> lines() {
        List<String> lines = new ArrayList<>(List.of(
                SummaryText.title(schedule.problem()),
                SummaryText.length(schedule.model(), schedule.length()) + ", "
                        + Plural.count(schedule.transfers(), "transfer") + " of " + Plural.count(flits(), "flit")
                        + "."));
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
            section(lines, "Along the critical path:", "lrr", breakdown());
            lines.addAll(List.of("", formulaLine()));
            section(lines, "Busiest channels:", "lrr", busiest());
        }
        return lines;
    }

    private static void section(List<String> lines, String heading, String alignment, List<List<String>> rows) {
        if (!rows.isEmpty()) {
            lines.addAll(List.of("", heading));
            SummaryText.table(alignment, rows).forEach(row -> lines.add("  " + row));
        }
    }

    private WaitingWorm json(Deadlock.WaitingTransfer wait) {
        Network network = schedule.network();
        return new WaitingWorm(
                wait.step() + 1,
                wait.index() + 1,
                path(wait),
                network.describe(wait.holds()),
                wait.holdsVc(),
                network.describe(wait.waitsFor()),
                wait.waitsForVc());
    }

    private List<String> path(Deadlock.WaitingTransfer wait) {
        Transfer transfer = schedule.steps().get(wait.step()).get(wait.index());
        return Arrays.stream(transfer.path()).mapToObj(schedule.network()::name).toList();
    }

    private List<String> explain(Deadlock deadlock) {
        List<String> lines = deadlock.waits().stream()
                .limit(MAX_WAITS_SHOWN)
                .map(wait -> "  step " + (wait.step() + 1) + ", transfer " + (wait.index() + 1) + " ("
                        + String.join(" ", path(wait)) + ") " + wait.describe(schedule.network()))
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

    private List<List<String>> breakdown() {
        CycleBreakdown parts = run.breakdown();
        List<List<String>> rows = new ArrayList<>(List.of(
                share("start-up", parts.startup(), "cycle"),
                share("hops", parts.hops(), "cycle"),
                share("serialisation", parts.serialisation(), "cycle"),
                share("stalls", parts.stalls(), "cycle"),
                share("barriers", parts.barriers(), "cycle")));
        if (options.jitter() > 0) {
            rows.add(share("jitter", parts.jitter(), "cycle"));
        }
        return rows;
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

    private boolean tdm() {
        return schedule.model().switching() == Switching.TDM;
    }
}
