package dev.lockstep.cli;

import dev.lockstep.network.Network;
import dev.lockstep.report.LoadCurve;
import dev.lockstep.simulate.traffic.TrafficMeasurement;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;

/** What {@code traffic} prints. */
record TrafficSummary(Network network, LoadCurve curve) {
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
        rows.add(List.of("offered", "accepted", "latency", "95% interval", "zero load", "packets", "cycles"));
        curve.points().forEach(point -> rows.add(row(point)));
        List<String> lines = new ArrayList<>(List.of(curve.title(), ""));
        lines.addAll(SummaryText.table("rrrrrrr", rows));
        lines.addAll(List.of("", "Loads are in flits per terminal and cycle, latencies in cycles."));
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
        return lines;
    }

    private Map<String, Object> json(TrafficMeasurement point) {
        Map<String, Object> json = LoadCurve.fields(point);
        json.put(
                "deadlock",
                point.deadlocked() ? point.deadlock().stream().map(this::json).toList() : null);
        return json;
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
