package dev.lockstep.cli;

import dev.lockstep.workflow.Durations;
import java.io.Console;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.Locale;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import org.jspecify.annotations.Nullable;

/** One line on standard error that is redrawn while work goes on and wiped afterwards. Only a terminal gets it. */
final class ProgressLine implements AutoCloseable {
    private static final int BAR = 20;
    private static final int REDRAW_MILLIS = 100;

    private final PrintWriter err;
    private final @Nullable ProgressBar bar;
    private boolean closed;

    /** The share is from 0 to 1, or NaN where the end is unknown. */
    ProgressLine(PrintWriter err, DoubleSupplier share, Supplier<String> status) {
        this.err = err;
        bar = !onTerminal()
                ? null
                : ProgressBar.builder()
                        .setUpdateIntervalMillis(REDRAW_MILLIS)
                        .continuousUpdate()
                        .setRenderer((state, width) -> line(share.getAsDouble(), state.getTotalElapsed(), status.get()))
                        .setConsumer(new DelegatingProgressBarConsumer(this::draw, 80))
                        .build();
    }

    static String line(double share, Duration elapsed, String status) {
        String clock = String.format(Locale.ROOT, "%.1f s  %s", Durations.seconds(elapsed), status);
        if (Double.isNaN(share)) {
            return clock;
        }
        int filled = (int) Math.round(BAR * Math.min(1, share));
        return "[" + "#".repeat(filled) + "-".repeat(BAR - filled) + "] " + clock;
    }

    /** Java can only tell whether input and output are a terminal; the launcher knows it of standard error. */
    private static boolean onTerminal() {
        String property = System.getProperty("lockstep.terminal");
        return (property == null ? hasConsole() : Boolean.parseBoolean(property))
                && !"dumb".equals(System.getenv("TERM"));
    }

    /** Before JDK 22 only a terminal has a console; from then on the console has to be asked. */
    @SuppressWarnings("SystemConsoleNull")
    private static boolean hasConsole() {
        Console console = System.console();
        try {
            return console != null
                    && (Boolean) Console.class.getMethod("isTerminal").invoke(console);
        } catch (ReflectiveOperationException olderJdk) {
            return true;
        }
    }

    /** Overwrites the line, with wrapping off so that a narrow window cuts it short. */
    private synchronized void draw(String line) {
        if (!closed) {
            err.append("\r\033[?7l").append(line).append("\033[K\033[?7h").flush();
        }
    }

    @Override
    public void close() {
        if (bar != null) {
            synchronized (this) {
                draw("");
                closed = true;
            }
            bar.close();
        }
    }
}
