package dev.lockstep.search;

import dev.lockstep.bound.Bounds;
import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Kind.Payload;
import dev.lockstep.schedule.Problem;
import dev.lockstep.search.exact.Answer;
import dev.lockstep.search.exact.Prover;
import dev.lockstep.search.genetic.Trials;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Closes the gap from below while evolution closes it from above: first the flow bound, then the exact prover with
 * ever more effort. One task runs at a time, beside the generations; a reproducible run waits for it instead.
 */
final class Proofs implements AutoCloseable {
    /** Easy cases end before this much work, and never pay for a proof. */
    private static final long GRACE = 40 * Effort.MILLISECOND;

    private static final long FLOW_EFFORT = 20_000 * Effort.MILLISECOND;
    private static final double FLOW_SHARE = 0.2;
    /** A try of the prover gets half the work that evolution has had, until it is this far ahead of a quarter. */
    private static final long HEAD_START = 500 * Effort.MILLISECOND;

    private final Problem problem;
    private final Standings standings;
    private final Clock clock;
    private final Workers workers;
    private final boolean takesSchedules;
    private boolean flowDue;
    private long work;
    private long nextTry = GRACE;
    private @Nullable CompletableFuture<Runnable> running;
    private volatile boolean closed;

    /** With {@code takesSchedules}, a schedule that the prover finds may become the best. */
    Proofs(Problem problem, Standings standings, Clock clock, Workers workers, boolean takesSchedules) {
        this.problem = problem;
        this.standings = standings;
        this.clock = clock;
        this.workers = workers;
        this.takesSchedules = takesSchedules;
        flowDue = problem.collective().payload() == Payload.PRIVATE;
    }

    /** Called after each generation with its work. */
    void advance(long generationWork) {
        work += generationWork;
        if (running == null
                && work >= nextTry
                && standings.best().steps() > standings.bound().steps()) {
            running = workers.start(flowDue ? flow() : proof());
            nextTry = flowDue ? work + GRACE : 2 * work;
            flowDue = false;
        }
        if (running != null && (running.isDone() || !clock.timed())) {
            Workers.result(running).run();
            running = null;
        }
    }

    private Supplier<Runnable> flow() {
        int upper = standings.best().steps();
        Effort share = clock.share(FLOW_SHARE, FLOW_EFFORT);
        Effort effort = new Effort(share.left(), () -> closed || clock.stopped());
        return () -> Bounds.flow(problem, upper, effort)
                .<Runnable>map(bound -> () -> standings.offer(bound))
                .orElse(() -> {});
    }

    private Supplier<Runnable> proof() {
        int shorter = standings.best().steps() - 1;
        int steps = shorter - standings.bound().steps() < 2 && Prover.suits(problem, shorter)
                ? shorter
                : standings.bound().steps();
        int vcs = standings.best().vcs();
        Effort effort = new Effort(Math.min(work / 2, HEAD_START + work / 4), () -> closed || clock.stopped());
        return () -> {
            Answer answer = Prover.suits(problem, steps) ? Prover.decide(problem, steps, effort) : null;
            if (answer instanceof Answer.Impossible impossible) {
                return () -> {
                    standings.offer(impossible.bound());
                    nextTry = work;
                };
            }
            if (answer instanceof Answer.Found found && takesSchedules) {
                return () -> Trials.of(found.schedule(), null, vcs).ifPresent(standings::offer);
            }
            return () -> {};
        };
    }

    /** Takes in a task that has ended, and tells one that has not to stop. */
    @Override
    public void close() {
        closed = true;
        if (running != null && running.isDone()) {
            Workers.result(running).run();
        }
    }
}
