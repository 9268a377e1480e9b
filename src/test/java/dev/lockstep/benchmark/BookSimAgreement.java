package dev.lockstep.benchmark;

import dev.lockstep.report.Plot;
import dev.lockstep.simulate.traffic.BookSimMeasurement;
import dev.lockstep.simulate.traffic.TrafficMeasurement;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Holds Lockstep's latency and throughput against a table of BookSim's, and plots both.
 *
 * <p>Arguments: {@code REFERENCE.csv PLOT.svg}.
 */
public final class BookSimAgreement {
    private BookSimAgreement() {}

    public static void main(String[] args) {
        Map<String, List<BookSimMeasurement>> curves = BookSimMeasurement.read(Path.of(args[0])).stream()
                .collect(Collectors.groupingBy(
                        row -> row.network() + " " + row.pattern(), LinkedHashMap::new, Collectors.toList()));
        Plot plot = new Plot(
                "Lockstep (lines) and BookSim 2 (crosses)",
                "Offered load (flits per terminal and cycle)",
                "Mean packet latency (cycles)");
        curves.forEach((name, rows) -> {
            List<Double> ours = new ArrayList<>();
            rows.forEach(row -> ours.add(compare(name, row)));
            double[] rates = rows.stream().mapToDouble(BookSimMeasurement::rate).toArray();
            plot.line(
                            name,
                            rates,
                            ours.stream().mapToDouble(Double::doubleValue).toArray())
                    .points(
                            "BookSim, " + name,
                            rates,
                            rows.stream()
                                    .mapToDouble(BookSimMeasurement::latency)
                                    .toArray());
        });
        plot.write(Path.of(args[1]));
    }

    /** Prints a row, and returns Lockstep's latency. */
    private static double compare(String name, BookSimMeasurement row) {
        List<TrafficMeasurement> runs = row.repeat();
        double latency = BookSimMeasurement.mean(runs, TrafficMeasurement::latency);
        double accepted = BookSimMeasurement.mean(runs, TrafficMeasurement::accepted);
        System.out.printf(
                "%-19s %5.3f %-9s  latency %7.2f %+6.1f%%  accepted %.4f %+5.1f%%  saturated in %d of %d%n",
                name,
                row.rate(),
                row.regime(),
                latency,
                100 * (latency / row.latency() - 1),
                accepted,
                100 * (accepted / row.accepted() - 1),
                runs.stream().filter(TrafficMeasurement::saturated).count(),
                runs.size());
        return latency;
    }
}
