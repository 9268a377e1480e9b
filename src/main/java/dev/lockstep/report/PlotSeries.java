package dev.lockstep.report;

import java.util.List;
import java.util.function.Predicate;

/**
 * Points of a plot that belong together. Series of one name look alike in every panel.
 *
 * @param panel its heading; empty in a plot of one panel
 */
record PlotSeries(String panel, String name, Role role, List<DataPoint> points) {
    enum Role {
        LINE,

        /** Grey and dashed, to hold the lines against. */
        REFERENCE,

        /** Crosses that belong to the line before them. */
        CROSSES,

        /** An upright line that marks a place on the x axis. */
        LIMIT
    }

    record DataPoint(double x, double y, double error) {}

    PlotSeries keeping(Predicate<DataPoint> kept) {
        return new PlotSeries(panel, name, role, points.stream().filter(kept).toList());
    }

    PlotSeries in(String heading) {
        return new PlotSeries(heading, name, role, points);
    }
}
