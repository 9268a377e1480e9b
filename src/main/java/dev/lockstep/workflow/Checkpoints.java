package dev.lockstep.workflow;

import dev.lockstep.search.Outcome;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;

/**
 * Saves a search's latest best from a thread of its own, so that a kill loses little. It pauses between saves, and
 * for so long after a slow one that saving takes at most 5% of a core.
 */
final class Checkpoints implements AutoCloseable {
    private static final int PAUSE_PER_SAVE_TIME = 19;

    private final AtomicReference<Outcome> unsaved = new AtomicReference<>();
    private final CountDownLatch closed = new CountDownLatch(1);
    private final CompletableFuture<Void> saving;

    /** A save that fails is noted and ends the saving; the search goes on, since its final save may still succeed. */
    Checkpoints(Duration pause, Consumer<Outcome> save, Consumer<String> notes) {
        saving = CompletableFuture.runAsync(
                () -> {
                    try {
                        keepSaving(pause.toNanos(), save);
                    } catch (InterruptedException e) {
                        Thread.currentThread().interrupt();
                    } catch (RuntimeException | OutOfMemoryError e) {
                        notes.accept("could not save the best so far: " + e.getMessage());
                    }
                },
                task -> new Thread(task, "checkpoints").start());
    }

    void offer(Outcome best) {
        unsaved.set(best);
    }

    private void keepSaving(long minPause, Consumer<Outcome> save) throws InterruptedException {
        long pause = minPause;
        while (!closed.await(pause, TimeUnit.NANOSECONDS)) {
            long start = System.nanoTime();
            Outcome best = unsaved.getAndSet(null);
            if (best != null) {
                save.accept(best);
            }
            pause = Math.max(minPause, PAUSE_PER_SAVE_TIME * (System.nanoTime() - start));
        }
    }

    /** Begins no further save. */
    void stop() {
        closed.countDown();
    }

    /** Waits for a save in progress, which must not overtake the final one. */
    @Override
    public void close() {
        stop();
        saving.join();
    }
}
