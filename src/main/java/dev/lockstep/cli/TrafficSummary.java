package dev.lockstep.cli;

import dev.lockstep.input.Plural;
import dev.lockstep.network.Network;
import dev.lockstep.report.LoadCurve;
import dev.lockstep.simulate.Simulation;
import dev.lockstep.simulate.traffic.Packet;
import dev.lockstep.simulate.traffic.TrafficMeasurement;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What {@code traffic} prints. */
record TrafficSummary(Network network, LoadCurve curve) {
    private static final int MAX_PACKETS_SHOWN = 10;

    record ChannelJson(String channel, long flits, double load) {}

    record PacketJson(
            long cycle,
            String source,
            String destination,
            int flits,
            long latency,
            long queueing,
            long networkLatency) {}

    /** A packet of a deadlock. */
    record WaitingPacket(
            long cycle,
            String source,
            String destination,
            String holds,
            int holdsVc,
            String waitsFor,
            int waitsForVc) {}

    List<Map<String, Object>> json() {
        return curve.points().stream().map(this::json).toList();
    }

    /** A sweep also says where the network saturates. */
    List<String> lines(boolean sweep) {
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of(
                "offered",
                "accepted",
                "latency",
                "95% interval",
                "queueing",
                "network",
                "zero load",
                "packets",
                "cycles"));
        curve.points().forEach(point -> rows.add(row(point)));
        List<String> lines = new ArrayList<>(List.of(curve.title(), ""));
        lines.addAll(SummaryText.table("rrrrrrrrr", rows));
        lines.addAll(List.of(
                "",
                "Loads are in flits per terminal and cycle, latencies in cycles.",
                "A latency is the queueing at the source plus the time in the network."));
        if (sweep && curve.points().stream().anyMatch(point -> !point.deadlocked())) {
            lines.add(saturation());
        }
        curve.points().stream()
                .filter(TrafficMeasurement::deadlocked)
                .findFirst()
                .ifPresent(point -> {
                    lines.add("Deadlock" + (sweep ? " at " + load(point.offered()) : "")
                            + ". Each packet waits for the next:");
                    point.deadlock().forEach(wait -> lines.add("  " + wait.describe(network)));
                });
        TrafficMeasurement featured = curve.featured();
        SummaryText.section(
                lines,
                "Busiest channels" + (sweep ? " at a load of " + load(featured.offered()) : "") + ":",
                "lrr",
                busiest(featured));
        if (!featured.deliveries().isEmpty()) {
            addPackets(lines, featured.deliveries());
        }
        return lines;
    }

    private Map<String, Object> json(TrafficMeasurement point) {
        Map<String, Object> json = LoadCurve.fields(point);
        json.put(
                "deadlock",
                point.deadlocked() ? point.deadlock().stream().map(this::json).toList() : null);
        json.put(
                "channels",
                IntStream.range(0, network.channels())
                        .mapToObj(channel -> new ChannelJson(
                                network.describe(channel), point.channelFlits().get(channel), point.load(channel)))
                        .toList());
        if (!point.deliveries().isEmpty()) {
            json.put("deliveries", point.deliveries().stream().map(this::json).toList());
        }
        return json;
    }

    private PacketJson json(TrafficMeasurement.DeliveredPacket delivery) {
        Packet packet = delivery.packet();
        return new PacketJson(
                packet.cycle(),
                network.name(packet.source()),
                network.name(packet.destination()),
                packet.flits(),
                delivery.latency(),
                delivery.queueing(),
                delivery.latency() - delivery.queueing());
    }

    private List<List<String>> busiest(TrafficMeasurement point) {
        return point.busiestChannels()
                .limit(Simulation.BUSIEST)
                .filter(channel -> point.load(channel) > 0)
                .mapToObj(channel -> List.of(
                        network.describe(channel),
                        Plural.count(point.channelFlits().get(channel), "flit"),
                        figure("%.0f%%", 100 * point.load(channel))))
                .toList();
    }

    private void addPackets(List<String> lines, List<TrafficMeasurement.DeliveredPacket> deliveries) {
        boolean all = deliveries.size() <= MAX_PACKETS_SHOWN;
        List<List<String>> rows = new ArrayList<>();
        rows.add(List.of("cycle", "source", "destination", "flits", "latency", "queueing", "network"));
        deliveries.stream()
                .sorted(Comparator.comparingLong(delivery -> all ? 0 : -delivery.latency()))
                .limit(MAX_PACKETS_SHOWN)
                .map(this::json)
                .forEach(one -> rows.add(Stream.<Object>of(
                                one.cycle(),
                                one.source(),
                                one.destination(),
                                one.flits(),
                                one.latency(),
                                one.queueing(),
                                one.networkLatency())
                        .map(String::valueOf)
                        .toList()));
        SummaryText.section(lines, all ? "Packets:" : "The slowest packets (--json lists all):", "rllrrrr", rows);
    }

    private WaitingPacket json(TrafficMeasurement.DeadlockedPacket wait) {
        return new WaitingPacket(
                wait.packet().cycle(),
                network.name(wait.packet().source()),
                network.name(wait.packet().destination()),
                network.describe(wait.holds()),
                wait.holdsVc(),
                network.describe(wait.waitsFor()),
                wait.waitsForVc());
    }

    private static List<String> row(TrafficMeasurement point) {
        String fault = point.deadlocked() ? "deadlock" : "saturated";
        return List.of(
                load(point.offered()),
                figure("%.4f", point.accepted()),
                point.steady() ? figure("%.2f", point.latency()) : fault,
                figure("+/- %.2f", point.margin()),
                figure("%.2f", point.queueing()),
                figure("%.2f", point.networkLatency()),
                figure("%.2f", point.zeroLoadLatency()),
                figure("%,.0f", (double) point.packets()),
                figure("%,.0f", (double) point.cycles()));
    }

    private String saturation() {
        OptionalDouble first = curve.points().stream()
                .filter(TrafficMeasurement::saturated)
                .mapToDouble(TrafficMeasurement::offered)
                .min();
        OptionalDouble last = curve.points().stream()
                .filter(TrafficMeasurement::steady)
                .mapToDouble(TrafficMeasurement::offered)
                .filter(load -> load < first.orElse(Double.MAX_VALUE))
                .max();
        if (first.isEmpty()) {
            return "No saturation up to a load of " + load(last.orElseThrow()) + ".";
        }
        return "The saturation point lies "
                + (last.isEmpty() ? "below " : "between " + load(last.getAsDouble()) + " and ")
                + load(first.getAsDouble()) + ".";
    }

    private static String load(double rate) {
        return BigDecimal.valueOf(rate)
                .round(new MathContext(4))
                .stripTrailingZeros()
                .toPlainString();
    }

    private static String figure(String format, double value) {
        return Double.isNaN(value) ? "-" : String.format(Locale.ROOT, format, value);
    }
}
