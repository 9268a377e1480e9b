package dev.lockstep.simulate.traffic;

import dev.lockstep.format.Csv;
import dev.lockstep.format.NamedColumns;
import dev.lockstep.network.Families;
import dev.lockstep.network.Network;
import dev.lockstep.simulate.SimulationOptions;
import java.nio.file.Path;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.LongStream;

/** One of BookSim's measurements, a mean over seeds 1 to 3. The regime is stable, knee or saturated. */
public record BookSimMeasurement(
        String network, String pattern, double rate, double latency, double accepted, String regime) {
    public static List<BookSimMeasurement> read(Path file) {
        NamedColumns table = NamedColumns.byHeader(
                        Csv.read(file),
                        "topology",
                        "traffic",
                        "rate offeredflitrate",
                        "latency avgpacketlatency",
                        "accepted acceptedflitrate",
                        "regime")
                .orElseThrow();
        return table.body().stream()
                .map(row -> new BookSimMeasurement(
                        table.cell(row, "topology").replaceFirst("(?=[0-9])", ":"),
                        table.cell(row, "traffic"),
                        Double.parseDouble(table.cell(row, "rate")),
                        table.cell(row, "latency").isEmpty()
                                ? Double.NaN
                                : Double.parseDouble(table.cell(row, "latency")),
                        Double.parseDouble(table.cell(row, "accepted")),
                        table.cell(row, "regime")))
                .toList();
    }

    public static double mean(List<TrafficMeasurement> runs, ToDoubleFunction<TrafficMeasurement> figure) {
        return runs.stream().mapToDouble(figure).average().orElseThrow();
    }

    /** Lockstep's runs of the same case, with seeds 1 to 3. */
    public List<TrafficMeasurement> repeat() {
        Network grid = Families.parse(network);
        return LongStream.rangeClosed(1, 3)
                .mapToObj(seed -> new TrafficSimulator(
                                grid,
                                RoutingFunction.RoutingAlgorithm.DIMENSION_ORDER,
                                2,
                                SimulationOptions.DEFAULT.withJitter(0, seed))
                        .measure(TrafficPattern.parse(grid, pattern, seed), rate, TrafficSimulator.Window.DEFAULT))
                .toList();
    }
}
