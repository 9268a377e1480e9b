package dev.lockstep.report.page.layout;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The line of a link or a channel, as lists of points. It has one piece, but a wrap link has two: it leaves the grid on
 * one side and comes back on the other.
 */
public record LinkShape(List<List<Point>> pieces) {
    static LinkShape of(List<Point> points) {
        return new LinkShape(List.of(points));
    }

    public List<Point> lastPiece() {
        return pieces.get(pieces.size() - 1);
    }

    double length() {
        return pieces.stream()
                .mapToDouble(piece -> IntStream.range(1, piece.size())
                        .mapToDouble(i -> piece.get(i - 1).distance(piece.get(i)))
                        .sum())
                .sum();
    }

    LinkShape reversed() {
        return new LinkShape(backwards(pieces.stream().map(LinkShape::backwards).toList()));
    }

    /** Moved sideways, to the right of its direction. */
    LinkShape moved(double offset) {
        return new LinkShape(pieces.stream().map(piece -> moved(piece, offset)).toList());
    }

    LinkShape shortened(double atStart, double atEnd) {
        return startedLater(atStart).reversed().startedLater(atEnd).reversed();
    }

    private LinkShape startedLater(double by) {
        List<Point> rest = new ArrayList<>(pieces.get(0));
        double left = by;
        while (rest.size() > 2 && rest.get(0).distance(rest.get(1)) <= left) {
            left -= rest.remove(0).distance(rest.get(0));
        }
        left = Math.min(left, 0.9 * rest.get(0).distance(rest.get(1)));
        rest.set(0, rest.get(0).plus(rest.get(0).towards(rest.get(1)).times(left)));
        List<List<Point>> all = new ArrayList<>(pieces);
        all.set(0, rest);
        return new LinkShape(all);
    }

    private static List<Point> moved(List<Point> line, double offset) {
        int last = line.size() - 1;
        return IntStream.rangeClosed(0, last)
                .mapToObj(i -> {
                    Point ahead = line.get(Math.max(0, i - 1)).towards(line.get(Math.min(last, i + 1)));
                    return line.get(i).plus(ahead.right().times(offset));
                })
                .toList();
    }

    private static <T> List<T> backwards(List<T> items) {
        List<T> reversed = new ArrayList<>(items);
        Collections.reverse(reversed);
        return reversed;
    }
}
