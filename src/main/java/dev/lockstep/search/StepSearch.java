package dev.lockstep.search;

import static dev.lockstep.search.kernel.Tuning.TUNING;

import dev.lockstep.bound.Bounds;
import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.search.Settings.Method;
import dev.lockstep.search.Settings.Objective;
import dev.lockstep.search.classic.ClassicSearch;
import dev.lockstep.search.genetic.CandidateEvaluator;
import dev.lockstep.search.genetic.GeneticAlgorithm;
import dev.lockstep.search.genetic.GeneticAlgorithm.Parameters;
import dev.lockstep.search.genetic.Incumbent;
import dev.lockstep.search.genetic.ProblemOperators;
import dev.lockstep.search.genetic.RunContext;
import dev.lockstep.search.genetic.SearchContext;
import dev.lockstep.search.kernel.Construction;
import dev.lockstep.search.kernel.DetourRemover;
import dev.lockstep.search.kernel.Heuristics;
import dev.lockstep.search.kernel.Instance;
import dev.lockstep.search.kernel.PartialSchedule;
import dev.lockstep.search.kernel.Penalties;
import dev.lockstep.search.kernel.Tuning;
import dev.lockstep.search.path.PathHeuristics;
import dev.lockstep.search.tree.construction.TreeHeuristics;
import java.util.Optional;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** One run in steps: bounds, a first schedule, a product construction, evolution with proofs beside it, and a last tidying. */
final class StepSearch implements SearchContext {
    private final Problem problem;
    private final Settings settings;

    private final SearchClock clock;
    private final SplittableRandom random;

    private final Heuristics heuristics;
    private final Decomposition decomposition;
    private final @Nullable Repair repair;
    private final BestSoFar<Incumbent> best;
    private final Parameters parameters;
    private final boolean fitsInMemory;
    private final RunState state;

    /** Whether the earlier schedule needs a local search to be completed. */
    private final boolean completionDue;

    /** Whether the first schedule came from elsewhere, so that the constructions have not had their turn. */
    private final boolean constructionDue;

    /** Whether it stays close to an earlier schedule. It gives that up if the schedule cannot be completed. */
    private boolean repairing;

    StepSearch(Problem problem, Settings settings, Monitor monitor, SearchClock clock, long maxHeap) {
        this.problem = problem;
        this.settings = settings;
        this.clock = clock;
        repairing = settings.repair();
        random = new SplittableRandom(settings.seed());
        // The constructions for private chunks need a bound. For trees, a first schedule spares work on the bound.
        Bound early = problem.collective().isPrivate()
                ? Bounds.best(Bounds.counting(problem, Long.MAX_VALUE, clock::overdue))
                : null;
        heuristics = early == null
                ? new TreeHeuristics(Instance.Setting.of(problem))
                : new PathHeuristics(Instance.Setting.of(problem), early.steps());
        repair = settings.from() == null ? null : new Repair(heuristics, settings.from(), random.split());
        Optional<PartialSchedule> extended = Optional.ofNullable(repair)
                .flatMap(earlier ->
                        earlier.extend(MemoryPlan.of(earlier.kept(), maxHeap).searchesBeside(0) > 0, clock::overdue))
                .map(this::unpinnedUnlessRepairing);
        completionDue = repair != null && extended.isEmpty();
        decomposition = new Decomposition(
                problem,
                clock,
                (smaller, from, share) -> within(smaller, settings.within(from, 0), clock.part(share), maxHeap));
        Optional<Incumbent> repeated = extended.isEmpty() && Decomposition.hasManyPieces(problem)
                ? evaluate(
                        decomposition.firstRepetition(),
                        heuristics,
                        problem.model().vcs())
                : Optional.empty();
        constructionDue = !settings.repair() && (extended.isPresent() || repeated.isPresent());
        Incumbent first = repeated.orElseGet(() -> FirstSchedule.of(
                extended.or(() -> optimalProduct(early))
                        .orElseGet(() -> heuristics.construct(heuristics.space(), random, clock::overdue)),
                heuristics,
                random,
                clock::overdue));
        Bound bound = early == null ? Bounds.best(Bounds.counting(problem, first.steps(), clock::overdue)) : early;
        best = new BestSoFar<>(first, Incumbent.ORDER, bound, clock, monitor);
        parameters = settings.parameters();
        long searches =
                MemoryPlan.of(first.routes(), maxHeap).searchesBeside(settings.repair() ? 0 : parameters.population());
        fitsInMemory = searches > 0;
        state = new RunState(
                problem,
                best,
                clock,
                monitor,
                (int) Math.max(1, Math.min(settings.cores(), searches)),
                settings.method().evolves() && !settings.repair() ? this::offer : schedule -> {});
    }

    /** A brief try at a symmetric construction that meets the bound, which spares a large problem the other ones. */
    private Optional<PartialSchedule> optimalProduct(@Nullable Bound bound) {
        Tuning.Products tuning = TUNING.products();
        if (bound == null
                || !settings.method().symmetry()
                || heuristics.space().demands().count() < tuning.manyDemands()) {
            return Optional.empty();
        }
        Effort effort = clock.share(tuning.budgetShare(), tuning.firstTry());
        return heuristics
                .symmetricConstruction()
                .flatMap(product -> product.build(heuristics.space(), bound.steps() + 1, random.split(), effort));
    }

    /** Searches until the bound or the end of the budget. */
    Outcome search() {
        try (state) {
            improve();
        }
        if (!repairing && fitsInMemory) {
            tidy();
        }
        return best.outcome();
    }

    /** The result of a search within another. */
    static Schedule within(Problem problem, Settings settings, SearchClock clock, long maxHeap) {
        return new StepSearch(problem, settings, Monitor.NONE, clock, maxHeap)
                .search()
                .schedule();
    }

    private PartialSchedule unpinnedUnlessRepairing(PartialSchedule schedule) {
        return settings.repair() ? schedule : schedule.withPenalties(Penalties.NONE);
    }

    private void improve() {
        if (repair != null && completionDue && fitsInMemory) {
            repair.complete(
                            best.bound().steps(),
                            repair.kept().steps() + 2 * best().steps(),
                            this,
                            clock.share(TUNING.repair().completionShare(), Long.MAX_VALUE)::stopped)
                    .filter(mended -> settings.repair() || mended.steps() <= best().steps())
                    .map(mended -> new Incumbent(
                            mended.schedule(),
                            mended.steps(),
                            mended.cycles(),
                            unpinnedUnlessRepairing(mended.routes())))
                    .ifPresentOrElse(best::replace, () -> repairing = false);
        }
        boolean seeded = settings.method().evolves() && !repairing;
        if (seeded && settings.from() == null && Decomposition.hasManyPieces(problem)) {
            repeat();
        }
        if (constructionDue && best().steps() > goal() && !clock.stopped()) {
            Effort effort = clock.share(TUNING.decompositions().constructionShare(), 1);
            offerIfShorter(heuristics.construct(heuristics.space(), random, effort::stopped));
        }
        if (seeded && !problem.collective().isPrivate() && best().steps() > goal() && clock.before(1)) {
            new RecipeSeeding(this, clock)
                    .search(problem, parameters, random.split())
                    .ifPresent(this::offer);
        }
        if (seeded && settings.from() == null && !Decomposition.hasManyPieces(problem)) {
            repeat();
        }
        if (seeded && best().steps() > goal()) {
            decomposition.halves(best().steps()).ifPresent(this::offer);
        }

        boolean symmetry = settings.method().symmetry() && !repairing;
        if (symmetry && best().steps() > goal()) {
            heuristics.symmetricConstruction().ifPresent(this::construct);
        }
        boolean cycles = settings.objective() == Objective.CYCLES;
        boolean searchDue =
                settings.method() != Method.GREEDY && clock.before(1) && best().steps() > (cycles ? 0 : goal());
        if (!fitsInMemory && (searchDue || completionDue)) {
            best.noteLackOfMemory();
        } else if (searchDue && repair != null && repairing) {
            repair.shorten(this, () -> clock.before(1));
        } else if (searchDue) {
            evolve(new ProblemOperators(heuristics, best.bound().steps(), symmetry), cycles);
        }
    }

    private void repeat() {
        decomposition.repetition(best().steps(), goal()).ifPresent(this::offer);
    }

    private void construct(Construction construction) {
        Tuning.Products tuning = TUNING.products();
        Effort effort = clock.share(
                tuning.budgetShare(),
                Math.min(
                        tuning.maxEffort(),
                        tuning.effortPerTransfer() * best().schedule().transfers()));
        construction
                .build(heuristics.space(), best().steps(), random.split(), effort)
                .ifPresent(this::offerIfShorter);
    }

    private void offerIfShorter(PartialSchedule complete) {
        if (complete.steps() < best().steps()) {
            CandidateEvaluator.evaluate(complete, best().vcs()).ifPresent(best::offer);
        }
    }

    private void evolve(ProblemOperators operators, boolean cycles) {
        GeneticAlgorithm algorithm = new GeneticAlgorithm(operators, this, parameters, random.split());
        double stepsShare = cycles ? TUNING.cycles().stepsShare() : 1;
        switch (settings.method()) {
            case LOCAL ->
                algorithm.searchLocally(
                        clock.timed() ? state.threads() : parameters.offspring(), clock.until(stepsShare));
            case CLASSIC -> evolveClassically(stepsShare);
            default -> algorithm.minimiseSteps(clock.until(stepsShare));
        }
        if (cycles) {
            algorithm.minimiseCycles(clock.until(1));
        }
    }

    /** The textbook algorithm has a fixed length, so it is asked for one step less than the best, with growing effort. */
    private void evolveClassically(double share) {
        GeneticSettings genetic = settings.genetic();
        ClassicSearch classic =
                new ClassicSearch(problem, genetic.population(), genetic.crossoverRate(), genetic.mutationRate());
        long work = TUNING.evolution().countedOffspring() * TUNING.evolution().maxCountedSlice();
        while (best().steps() > goal() && clock.before(share)) {
            int steps = best().steps() - 1;
            ClassicSearch.Attempt attempt = classic.solve(steps, random.nextLong(), new Effort(work, clock::stopped));
            attempt.schedule().ifPresent(this::offer);
            state.countGeneration(work);
            state.report(best().steps(), Math.max(best().steps(), steps + attempt.meanConflicts()), attempt.distinct());
            work *= attempt.schedule().isEmpty() && clock.timed() ? 2 : 1;
        }
    }

    /** Removes the detours and the transfers that the best schedule can do without. */
    private void tidy() {
        Incumbent untidy = best();
        if (!untidy.routes().isComplete()) {
            return;
        }
        PartialSchedule tidied = heuristics.prune(DetourRemover.straighten(
                untidy.routes(), random.split(), new Effort(TUNING.budgets().tidyEffort(), clock::overdue)));
        if (!tidied.equals(untidy.routes())) {
            CandidateEvaluator.evaluate(tidied, untidy.vcs())
                    .filter(candidate ->
                            settings.objective() == Objective.STEPS || candidate.cycles() <= untidy.cycles())
                    .ifPresent(best::replace);
        }
    }

    private void offer(Schedule schedule) {
        evaluate(schedule, heuristics, best().vcs()).ifPresent(best::offer);
    }

    private static Optional<Incumbent> evaluate(Schedule schedule, Heuristics heuristics, int maxVcs) {
        return CandidateEvaluator.evaluate(schedule, heuristics.read(schedule), maxVcs);
    }

    @Override
    public Incumbent best() {
        return best.incumbent();
    }

    @Override
    public void offer(Incumbent candidate) {
        best.offer(candidate);
    }

    @Override
    public int goal() {
        int earlier =
                settings.repair() && settings.from() != null ? settings.from().length() : 0;
        return Math.max(
                best.bound().steps(), Math.max(earlier, settings.budget().steps()));
    }

    @Override
    public RunContext run() {
        return state;
    }
}
