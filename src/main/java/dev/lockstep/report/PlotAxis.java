package dev.lockstep.report;

import dev.lockstep.input.Quantities;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.DoubleSummaryStatistics;
import java.util.stream.DoubleStream;

/**
 * The range and the labels of an axis, which all panels share.
 *
 * @param whole whether ticks stand at whole numbers only
 * @param bytes whether the labels are sizes, such as {@code 1 MB}
 */
record PlotAxis(String title, boolean logarithmic, boolean whole, boolean bytes, double min, double max) {
    private static final int LABEL_PIXELS = 40;

    /** A label of this text is left out. XChart measures it, so it cannot be empty. */
    private static final String NO_LABEL = " ";

    static PlotAxis titled(String title) {
        return new PlotAxis(title, false, false, false, 0, 1);
    }

    PlotAxis asLogarithmic() {
        return new PlotAxis(title, true, whole, bytes, min, max);
    }

    PlotAxis asWhole() {
        return new PlotAxis(title, logarithmic, true, bytes, min, max);
    }

    PlotAxis asBytes() {
        return new PlotAxis(title, true, true, true, min, max);
    }

    boolean canShow(double value) {
        return Double.isFinite(value) && (value > 0 || !logarithmic);
    }

    /** Over less than a power of ten it is linear, or it might get no label. A linear axis that comes near 0 begins there. Whole ticks need a range of two. */
    PlotAxis spanning(DoubleStream values) {
        DoubleSummaryStatistics range = values.summaryStatistics();
        if (range.getCount() == 0) {
            return titled(title);
        }
        double low = whole ? Math.floor(range.getMin()) : range.getMin();
        double high = whole && range.getMax() > low ? Math.max(Math.ceil(range.getMax()), low + 2) : range.getMax();
        boolean wide = low > 0 && high >= 10 * low;
        return new PlotAxis(title, logarithmic && wide, whole, bytes, wide && !logarithmic ? 0 : low, high);
    }

    /** From 0 at the least value to 1 at the greatest. */
    double position(double value) {
        if (min == max) {
            return 0;
        }
        return logarithmic ? Math.log(value / min) / Math.log(max / min) : (value - min) / (max - min);
    }

    /** The pixels that XChart should keep between two ticks. It rounds their step to 1, 2 or 5 times a power of ten. */
    int tickSpacing(int pixels, int usual) {
        return whole && !logarithmic && max > min ? (int) Math.max(usual, 0.8 * pixels / (max - min)) : usual;
    }

    /** A logarithmic axis is labelled at 1, 2 and 5 times a power of ten or, for lack of room, at fewer places. */
    String label(double value, int pixels) {
        BigDecimal rounded = BigDecimal.valueOf(Math.abs(value) < 1e-12 ? 0 : value)
                .round(new MathContext(9))
                .stripTrailingZeros();
        if ((whole && rounded.scale() > 0) || (logarithmic && !hasRoom(rounded, pixels))) {
            return NO_LABEL;
        }
        return bytes ? Quantities.formatBytes(rounded.longValue()) : rounded.toPlainString();
    }

    private boolean hasRoom(BigDecimal value, int pixels) {
        double labelsPerDecade = pixels / Math.log10(max / min) / (bytes ? 1.5 * LABEL_PIXELS : LABEL_PIXELS);
        int digit = value.unscaledValue().intValue();
        if (labelsPerDecade >= 3) {
            return digit == 1 || digit == 2 || digit == 5;
        }
        return digit == 1 && (labelsPerDecade >= 1 || value.scale() % (bytes ? 3 : 2) == 0);
    }
}
