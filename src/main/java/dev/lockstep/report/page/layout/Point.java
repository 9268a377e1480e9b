package dev.lockstep.report.page.layout;

import java.awt.geom.Line2D;

/** A position or a direction in the plane. As in SVG, y points down. */
public record Point(double x, double y) {
    static final Point ORIGIN = new Point(0, 0);

    static Point polar(double length, double angle) {
        return new Point(length * Math.cos(angle), length * Math.sin(angle));
    }

    public Point plus(Point other) {
        return new Point(x + other.x, y + other.y);
    }

    public Point minus(Point other) {
        return new Point(x - other.x, y - other.y);
    }

    public Point times(double factor) {
        return new Point(x * factor, y * factor);
    }

    public double distance(Point other) {
        Point way = other.minus(this);
        return Math.sqrt(way.dot(way));
    }

    /** The direction of length 1 that leads to another point. */
    public Point towards(Point other) {
        return other.minus(this).times(1 / Math.max(distance(other), 1e-9));
    }

    /** This direction turned a quarter clockwise. */
    public Point right() {
        return new Point(-y, x);
    }

    double dot(Point other) {
        return x * other.x + y * other.y;
    }

    double angle() {
        return Math.atan2(y, x);
    }

    Point rotated(double angle) {
        return times(Math.cos(angle)).plus(right().times(Math.sin(angle)));
    }

    /** How near the segment between two points comes. */
    double distanceToSegment(Point start, Point end) {
        return Line2D.ptSegDist(start.x, start.y, end.x, end.y, x, y);
    }
}
