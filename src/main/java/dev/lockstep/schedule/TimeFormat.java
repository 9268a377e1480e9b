package dev.lockstep.schedule;

import dev.lockstep.input.Plural;
import dev.lockstep.input.Quantities;
import java.util.Locale;

/** The times of a model as users read them: steps, slots, cycles or microseconds. */
public final class TimeFormat {
    private TimeFormat() {}

    /** The unit in the plural, as JSON and tables name it. */
    public static String unit(Model model) {
        return model.unit() == Model.Unit.PICOSECOND ? "us" : noun(model) + "s";
    }

    /** A time in that unit: a whole number, or microseconds with their fraction. */
    public static Number value(Model model, long time) {
        if (model.unit() == Model.Unit.PICOSECOND) {
            return Quantities.microseconds(time);
        }
        return time;
    }

    /** As in {@code 1 step}, {@code 2,239 cycles} or {@code 2,884.62 us}. */
    public static String text(Model model, long time) {
        return switch (model.unit()) {
            case STEP -> time + " " + noun(model) + (time == 1 ? "" : "s");
            case CYCLE -> Plural.count(time, noun(model));
            case PICOSECOND -> Quantities.formatTime(time);
        };
    }

    /** How far a time lies above a positive bound, as in {@code 7.9%}. A gap never reads as 0. */
    public static String gap(long time, long bound) {
        double percent = 100.0 * (time - bound) / bound;
        return percent < 0.01
                ? "less than 0.01%"
                : String.format(Locale.ROOT, percent < 1 ? "%.2f%%" : "%,.1f%%", percent);
    }

    private static String noun(Model model) {
        if (model.isTimed()) {
            return "cycle";
        }
        return model.switching() == Model.Switching.TDM ? "slot" : "step";
    }
}
