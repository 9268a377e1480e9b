package dev.lockstep.search;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The threads of a run. With one thread, tasks run on the caller's. */
public final class WorkerPool implements AutoCloseable {
    private final ExecutorService pool;
    private final Executor executor;
    private final int threads;

    /** Each thread is handed to {@code started} before it runs. */
    public WorkerPool(int threads, Consumer<Thread> started) {
        this.threads = threads;
        pool = Executors.newFixedThreadPool(threads, task -> {
            Thread thread = new Thread(task, "lockstep-search");
            thread.setDaemon(true);
            started.accept(thread);
            return thread;
        });
        executor = threads == 1 ? Runnable::run : pool;
    }

    int threads() {
        return threads;
    }

    <T> CompletableFuture<T> start(Supplier<T> task) {
        return CompletableFuture.supplyAsync(task, executor);
    }

    /** The results in the tasks' order. */
    public <T> List<T> runAll(List<Supplier<T>> tasks) {
        return tasks.stream().map(this::start).toList().stream()
                .map(WorkerPool::result)
                .toList();
    }

    /** Waits for a task, and throws what it threw. */
    static <T> T result(CompletableFuture<T> task) {
        try {
            return task.join();
        } catch (CompletionException wrapped) {
            if (wrapped.getCause() instanceof Error error) {
                throw error;
            }
            throw wrapped.getCause() instanceof RuntimeException cause ? cause : wrapped;
        }
    }

    @Override
    public void close() {
        pool.shutdownNow();
    }
}
