package dev.lockstep.cli;

import dev.lockstep.input.Plural;
import dev.lockstep.input.Quantities;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.TimeFormat;
import dev.lockstep.simulate.Simulation;
import dev.lockstep.simulate.message.MessageSimulation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What {@code simulate} prints for a schedule in bytes.
 *
 * @param jitter in picoseconds
 * @param withoutJitter the same run without jitter
 */
record MessageRunSummary(Schedule schedule, long jitter, MessageSimulation run, MessageSimulation withoutJitter) {
    /** The bytes that the schedule sends over a channel, and the share of the run that they take at its bandwidth. */
    record ChannelBytes(String channel, long bytes, double utilisation) {}

    Map<String, @Nullable Object> json() {
        Map<String, @Nullable Object> json = new LinkedHashMap<>();
        json.put("unit", TimeFormat.unit(schedule.model()));
        json.put("time", Quantities.microseconds(run.time()));
        json.put("plannedTime", Quantities.microseconds(schedule.time()));
        json.put("timeWithoutJitter", Quantities.microseconds(withoutJitter.time()));
        json.put("onTime", run.onTime());
        json.put("transfers", schedule.transfers());
        json.put("undelivered", run.undelivered());
        json.put("busiestChannels", busiest());
        return json;
    }

    List<String> lines() {
        List<String> lines = new ArrayList<>(List.of(
                SummaryText.title(schedule.problem()),
                Plural.count(schedule.transfers(), "transfer") + ", planned to end at "
                        + Quantities.formatTime(schedule.time()) + "."));
        if (run.undelivered() > 0) {
            lines.add("Stuck after " + Quantities.formatTime(run.time()) + ", with "
                    + Plural.count(run.undelivered(), "transfer") + " waiting for data that never arrives.");
            return lines;
        }
        lines.add("Done in " + Quantities.formatTime(run.time()) + ". "
                + (run.onTime() ? "Every transfer arrives as planned." : "Some transfers arrive later than planned."));
        if (jitter > 0) {
            lines.add("Transfers were up to " + Quantities.formatTime(jitter) + " late. Without that, it takes "
                    + Quantities.formatTime(withoutJitter.time()) + ", so stragglers cost "
                    + Quantities.formatTime(run.time() - withoutJitter.time()) + ".");
        }
        SummaryText.section(
                lines,
                "Busiest channels:",
                "lrr",
                busiest().stream()
                        .map(load -> List.of(
                                load.channel(),
                                Quantities.formatBytes(load.bytes()),
                                String.format(Locale.ROOT, "%.0f%%", 100 * load.utilisation())))
                        .toList());
        return lines;
    }

    private List<ChannelBytes> busiest() {
        Network network = schedule.network().merged();
        double[] bytes = new double[network.channels()];
        schedule.stream().forEach(transfer -> {
            double size = schedule.collective().bytesOf(transfer).doubleValue();
            for (int hop = 0; hop < transfer.hops(); hop++) {
                bytes[network.channel(transfer.node(hop), transfer.node(hop + 1))] += size;
            }
        });
        double seconds = (double) Math.max(1, run.time()) / Quantities.PICOSECONDS_PER_SECOND;
        return IntStream.range(0, bytes.length)
                .filter(channel -> bytes[channel] > 0)
                .mapToObj(channel -> new ChannelBytes(
                        network.describe(channel),
                        Math.round(bytes[channel]),
                        bytes[channel] / network.figures(channel).bandwidth() / seconds))
                .sorted(Comparator.comparingDouble(load -> -load.utilisation()))
                .limit(Simulation.BUSIEST)
                .toList();
    }
}
