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
    private volatile boolean requested;

    @Override
    public boolean cancelled() {
        return requested;
    }

    /** Runs work that looks at {@link #cancelled()}, and returns its exit code. */
    int guard(IntSupplier work, PrintWriter err) {
        CompletableFuture<Integer> exit = new CompletableFuture<>();
        Thread hook = new Thread(() -> {
            requested = true;
            Runtime.getRuntime().halt(exit.join());
        });
        Runtime.getRuntime().addShutdownHook(hook);
        int code = Main.BUG;
        try {
            code = work.getAsInt();
        } catch (RuntimeException | Error fault) {
            code = ErrorHandler.report(fault, err);
        } finally {
            err.flush();
            exit.complete(code);
            removeHook(hook);
        }
        return code;
    }

    private static void removeHook(Thread hook) {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException shuttingDown) {
            // The hook is running, and ends the process.
        }
    }
}
