package dev.lockstep.search;

import dev.lockstep.bound.Bounds;
import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Kind.Payload;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.search.Settings.Method;
import dev.lockstep.search.Settings.Objective;
import dev.lockstep.search.classic.ClassicSearch;
import dev.lockstep.search.genetic.Arena;
import dev.lockstep.search.genetic.Finalist;
import dev.lockstep.search.genetic.Memetic;
import dev.lockstep.search.genetic.Policy;
import dev.lockstep.search.genetic.Trials;
import dev.lockstep.search.genome.Draft;
import dev.lockstep.search.genome.Species;
import dev.lockstep.search.route.ProductSeed;
import dev.lockstep.search.route.RouteSpecies;
import dev.lockstep.search.route.RouteSpecies.Mode;
import dev.lockstep.search.spread.Spreads;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/** One run: bounds, a first schedule, a product seed, evolution with proofs beside it, and a last tidying. */
public final class Search implements Arena {
    /** The heap that local searches may take together. It limits the threads, and so cannot change a result. */
    private static final double HEAP_SHARE = 0.4;
    /** Past this many bytes for one local search, the constructions stand. */
    private static final long MAX_FOOTPRINT = 640L << 20;
    /** The part of the budget after which {@code --objective cycles} gives up on fewer steps. */
    private static final double STEPS_SHARE = 0.6;

    private static final double PRODUCT_SHARE = 0.3;
    private static final long PRODUCT_EFFORT_PER_TRANSFER = Effort.MILLISECOND / 5;
    private static final long MAX_PRODUCT_EFFORT = 12_000 * Effort.MILLISECOND;
    private static final long TIDY_EFFORT = 200 * Effort.MILLISECOND;
    private static final long TIMED_SLICE = 200 * Effort.MILLISECOND;
    private static final long COUNTED_SLICE = 20 * Effort.MILLISECOND;
    private static final int COUNTED_CHILDREN = 8;

    private final Problem problem;
    private final Settings settings;
    private final Clock clock;
    private final SplittableRandom random;
    private final Species species;
    private final Standings standings;
    private final int threads;
    private final Workers workers;
    private final Proofs proofs;

    private Search(Problem problem, Settings settings, Monitor monitor) {
        this.problem = problem;
        this.settings = settings;
        clock = new Clock(settings.budget(), monitor);
        random = new SplittableRandom(settings.seed());
        // Only the search for private chunks needs a bound to start from. Elsewhere a first schedule spares work on it.
        Bound early = problem.collective().payload() == Payload.PRIVATE ? Bounds.best(Bounds.counting(problem)) : null;
        species = early == null ? Spreads.species(problem) : new RouteSpecies(problem, early.steps(), mode());
        Finalist first = Seeds.first(problem, species, settings.from(), random);
        Bound bound = early == null ? Bounds.best(Bounds.counting(problem, first.steps())) : early;
        standings = new Standings(first, bound, clock, monitor);
        double fitting = HEAP_SHARE * Runtime.getRuntime().maxMemory() / (1 + species.footprint(best().steps()));
        int cores = Runtime.getRuntime().availableProcessors();
        threads = (int) Math.max(1, Math.min(Math.min(settings.threads(), cores), fitting));
        workers = new Workers(threads);
        proofs =
                new Proofs(problem, standings, clock, workers, settings.method().evolves() && !settings.repair());
    }

    /** Searches until the bound or the end of the budget. A problem that has no schedule is refused. */
    public static Outcome run(Problem problem, Settings settings, Monitor monitor) {
        problem.requireSolvable();
        if (settings.method() == Method.CLASSIC) {
            ClassicSearch.requireSupported(problem);
        }
        Search search = new Search(problem, settings, monitor);
        try (search.workers;
                search.proofs) {
            search.improve();
        }
        if (!settings.repair()) {
            search.tidy();
        }
        return search.standings.outcome();
    }

    private void improve() {
        if (mode() == Mode.SYMMETRIC && best().steps() > goal()) {
            Effort effort = clock.share(
                    PRODUCT_SHARE,
                    Math.min(
                            MAX_PRODUCT_EFFORT,
                            PRODUCT_EFFORT_PER_TRANSFER * best().schedule().transfers()));
            ProductSeed.of(problem, standings.bound().steps(), best().steps(), random.split(), effort)
                    .flatMap(schedule -> Trials.of(schedule, null, best().vcs()))
                    .ifPresent(standings::offer);
        }
        if (settings.method() == Method.GREEDY
                || !clock.before(1)
                || best().steps() == 0
                || species.footprint(best().steps()) > MAX_FOOTPRINT) {
            return;
        }
        if (settings.repair() && settings.from() != null) {
            new Repair(species, this, settings.from(), random.split()).run();
            return;
        }
        Memetic memetic = new Memetic(species, this, policy(), random.split());
        boolean cycles = settings.objective() == Objective.CYCLES;
        if (settings.method() == Method.LOCAL) {
            memetic.climb();
        } else if (settings.method() == Method.CLASSIC) {
            classic();
        } else {
            memetic.saveSteps(() -> !cycles || clock.before(STEPS_SHARE));
        }
        if (cycles && clock.before(1)) {
            memetic.saveCycles();
        }
    }

    /** The textbook algorithm has a fixed length, so it is asked for one step less than the best, with growing effort. */
    private void classic() {
        long effort = COUNTED_CHILDREN * COUNTED_SLICE;
        for (boolean going = best().steps() > goal();
                going;
                going = generationDone(effort) && best().steps() > goal()) {
            Optional<Schedule> found = ClassicSearch.solve(
                    problem, best().steps() - 1, random.nextLong(), new Effort(effort, this::stopped));
            found.flatMap(schedule -> Trials.of(schedule, null, best().vcs())).ifPresent(standings::offer);
            effort *= found.isEmpty() && clock.timed() ? 2 : 1;
        }
    }

    private void tidy() {
        Finalist best = best();
        Draft draft = best.draft();
        Draft tidied = draft == null ? null : species.tidy(draft, random.split(), Effort.of(TIDY_EFFORT));
        if (tidied != null && !tidied.equals(draft)) {
            Trials.of(tidied, best.vcs())
                    .filter(finalist -> finalist.steps() <= best.steps())
                    .filter(finalist -> settings.objective() == Objective.STEPS || finalist.cycles() <= best.cycles())
                    .ifPresent(standings::replace);
        }
    }

    private Mode mode() {
        if (settings.repair()) {
            return Mode.REPAIR;
        }
        return settings.method().symmetry() ? Mode.SYMMETRIC : Mode.PLAIN;
    }

    private Policy policy() {
        boolean crossover = settings.method().crossover();
        return clock.timed()
                ? new Policy(crossover, threads, TIMED_SLICE)
                : new Policy(crossover, COUNTED_CHILDREN, COUNTED_SLICE);
    }

    @Override
    public Finalist best() {
        return standings.best();
    }

    @Override
    public void offer(Finalist finalist) {
        standings.offer(finalist);
    }

    @Override
    public int goal() {
        int earlier =
                settings.repair() && settings.from() != null ? settings.from().length() : 0;
        return Math.max(
                standings.bound().steps(), Math.max(earlier, settings.budget().steps()));
    }

    @Override
    public boolean stopped() {
        return clock.stopped();
    }

    @Override
    public <T> List<T> runAll(List<Supplier<T>> tasks) {
        return workers.runAll(tasks);
    }

    @Override
    public boolean generationDone(long work) {
        clock.countGeneration();
        proofs.advance(work);
        return clock.before(1);
    }
}
