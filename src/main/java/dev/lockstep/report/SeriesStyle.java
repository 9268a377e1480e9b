package dev.lockstep.report;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Shape;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Path2D;
import org.jspecify.annotations.Nullable;
import org.knowm.xchart.style.markers.Marker;

/** How a series looks. Lines differ in colour, dashes and marker, so that they stay apart in grey and where they meet. */
record SeriesStyle(Color colour, @Nullable BasicStroke stroke, Symbol symbol) {
    /** Colours that stay apart for readers who confuse red and green. */
    private static final int[] COLOURS = {0x0072B2, 0xD55E00, 0x009E73, 0xCC79A7, 0xE69F00, 0x56B4E9, 0x000000, 0x7B3294
    };

    /** How many lines can be told apart. */
    static final int COUNT = COLOURS.length;

    static final SeriesStyle REFERENCE = new SeriesStyle(Color.GRAY, dashed(1.2f, 3, 3), Symbol.NONE);
    static final SeriesStyle CROSSES = new SeriesStyle(Color.DARK_GRAY, null, Symbol.CROSS);

    private static final int MARKER_PIXELS = 7;

    /** Outlines of so many corners, turned by so many eighths of a circle. */
    enum Symbol {
        CIRCLE(0, 0),
        SQUARE(4, 1),
        TRIANGLE_UP(3, 6),
        DIAMOND(4, 0),
        TRIANGLE_DOWN(3, 2),
        PENTAGON(5, 6),
        TRIANGLE_RIGHT(3, 0),
        TRIANGLE_LEFT(3, 4),
        CROSS(4, 1),
        DASH(2, 0),
        NONE(0, 0);

        private final int corners;
        private final int turn;

        Symbol(int corners, int turn) {
            this.corners = corners;
            this.turn = turn;
        }

        private Shape around(double x, double y, double size) {
            if (this == CIRCLE) {
                return new Ellipse2D.Double(x - size / 2, y - size / 2, size, size);
            }
            Path2D outline = new Path2D.Double();
            double radius = size * (corners == 3 ? 0.72 : 0.62);
            for (int corner = 0; corner < corners; corner++) {
                double angle = 2 * Math.PI * (turn / 8.0 + (double) corner / corners);
                double cornerX = x + radius * Math.cos(angle);
                double cornerY = y + radius * Math.sin(angle);
                if (this == CROSS) {
                    outline.moveTo(x, y);
                } else if (corner == 0) {
                    outline.moveTo(cornerX, cornerY);
                }
                outline.lineTo(cornerX, cornerY);
            }
            outline.closePath();
            return outline;
        }
    }

    /** The first is solid, and each later one has wider gaps, through which those beneath it show. */
    static SeriesStyle ofLine(int index) {
        BasicStroke stroke =
                index == 0 ? new BasicStroke(1.8f) : dashed(1.6f, Math.max(2, 11 - 1.5f * index), 2 + 0.6f * index);
        return new SeriesStyle(new Color(COLOURS[index]), stroke, Symbol.values()[index]);
    }

    SeriesStyle withoutSymbol() {
        return new SeriesStyle(colour, stroke, Symbol.NONE);
    }

    /** For a line of one point. */
    SeriesStyle asDash() {
        return new SeriesStyle(colour, null, Symbol.DASH);
    }

    SeriesStyle asCrosses() {
        return new SeriesStyle(colour, null, Symbol.CROSS);
    }

    /** It is hollow, and large enough to enclose so many others at the same place. */
    Marker marker(int enclosed) {
        return new Marker() {
            @Override
            public void paint(Graphics2D canvas, double x, double y, int unusedSize) {
                if (symbol != Symbol.NONE) {
                    canvas.setColor(colour);
                    canvas.setStroke(new BasicStroke(1.2f));
                    canvas.draw(symbol.around(x, y, MARKER_PIXELS + 6 * Math.pow(enclosed, 0.75)));
                }
            }
        };
    }

    private static BasicStroke dashed(float width, float dash, float gap) {
        return new BasicStroke(width, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 1, new float[] {dash, gap}, 0);
    }
}
