package dev.lockstep.report.page.layout;

import java.util.DoubleSummaryStatistics;
import java.util.List;

/** An upright rectangle, by its top left corner and its width and height. */
public record BoundingBox(Point corner, Point size) {
    static BoundingBox around(List<Point> points) {
        DoubleSummaryStatistics xs = points.stream().mapToDouble(Point::x).summaryStatistics();
        DoubleSummaryStatistics ys = points.stream().mapToDouble(Point::y).summaryStatistics();
        Point corner = new Point(xs.getMin(), ys.getMin());
        return new BoundingBox(corner, new Point(xs.getMax(), ys.getMax()).minus(corner));
    }

    BoundingBox grown(double margin) {
        Point edge = new Point(margin, margin);
        return new BoundingBox(corner.minus(edge), size.plus(edge.times(2)));
    }
}
