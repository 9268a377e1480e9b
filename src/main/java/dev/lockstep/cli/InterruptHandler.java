package dev.lockstep.cli;

import dev.lockstep.search.Monitor;
import java.io.PrintWriter;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntSupplier;

/**
 * Turns Ctrl-C and SIGTERM into a request to stop. The shutdown hook holds the JVM open until the command has saved
 * and printed what it has, and then exits with the command's own code.
 */
final class InterruptHandler implements Monitor {
    private final CompletableFuture<Integer> exit = new CompletableFuture<>();
    private final Thread hook = new Thread(this::awaitExit);
    private volatile boolean requested;

    @Override
    public boolean cancelled() {
        return requested;
    }

    /** Runs work that looks at {@link #cancelled()}, and returns its exit code. A handler serves once. */
    int guard(IntSupplier work, PrintWriter err) {
        Runtime.getRuntime().addShutdownHook(hook);
        int code = Main.BUG;
        try {
            code = work.getAsInt();
        } catch (RuntimeException | OutOfMemoryError fault) {
            code = ErrorHandler.report(fault, err);
        } finally {
            err.flush();
            exit.complete(code);
            release();
        }
        return code;
    }

    /** Lets a later signal end the process at once. After an earlier one, the work still runs to its end. */
    void release() {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException shuttingDown) {
            // The hook is running, and ends the process.
        }
    }

    private void awaitExit() {
        requested = true;
        Runtime.getRuntime().halt(exit.join());
    }
}
