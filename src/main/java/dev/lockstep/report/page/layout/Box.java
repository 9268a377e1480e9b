package dev.lockstep.report.page.layout;

import java.util.DoubleSummaryStatistics;
import java.util.List;

/** An upright rectangle, by its top left corner and its width and height. */
public record Box(Point corner, Point size) {
    static Box around(List<Point> points) {
        DoubleSummaryStatistics xs = points.stream().mapToDouble(Point::x).summaryStatistics();
        DoubleSummaryStatistics ys = points.stream().mapToDouble(Point::y).summaryStatistics();
        Point corner = new Point(xs.getMin(), ys.getMin());
        return new Box(corner, new Point(xs.getMax(), ys.getMax()).minus(corner));
    }

    Box grown(double margin) {
        Point edge = new Point(margin, margin);
        return new Box(corner.minus(edge), size.plus(edge.times(2)));
    }
}
