package dev.lockstep.report;

import dev.lockstep.format.Csv;
import dev.lockstep.format.InputFile;
import dev.lockstep.format.OutputFile;
import dev.lockstep.input.InputException;
import dev.lockstep.network.Network;
import dev.lockstep.report.page.HeatMap;
import dev.lockstep.simulate.traffic.TrafficMeasurement;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** The load of each channel under traffic: a table of all runs, or a heat map of one. */
public record ChannelLoads(Network network, LoadCurve curve) {
    /** Refuses a file that {@link #write} would refuse, so that the user hears of it before any long work. */
    public static void requireFormat(Network network, Path file) {
        if (InputFile.extension(file).equals("svg")) {
            HeatMap.requireDrawable(network);
        } else if (!LoadCurve.isTable(file)) {
            throw new InputException(
                    "the name " + file + " gives no format: end it in .csv for a table, or in .svg for a heat map");
        }
    }

    /** Writes CSV or SVG, as the file's name says. */
    public void write(Path file) {
        if (LoadCurve.isTable(file)) {
            OutputFile.write(file, this::writeTable);
            return;
        }
        TrafficMeasurement run = curve.featured();
        String legend = String.format(
                Locale.ROOT,
                "Share of the cycles in which a channel carries a flit, at an offered load of %.3g%s",
                run.offered(),
                run.steady() ? "" : run.deadlocked() ? " (deadlocked)" : " (saturated)");
        OutputFile.write(file, new HeatMap(network, run::load, legend)::write);
    }

    private void writeTable(Writer out) throws IOException {
        Csv.write(out, List.of("offered", "from", "to", "lane", "flits", "load"));
        for (TrafficMeasurement run : curve.points()) {
            for (int channel = 0; channel < network.channels(); channel++) {
                Csv.write(
                        out,
                        List.of(
                                Double.toString(run.offered()),
                                network.name(network.from(channel)),
                                network.name(network.to(channel)),
                                Integer.toString(network.lane(channel)),
                                Long.toString(run.channelFlits().get(channel)),
                                Double.toString(run.load(channel))));
            }
        }
    }
}
