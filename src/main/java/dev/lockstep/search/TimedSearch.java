package dev.lockstep.search;

import static dev.lockstep.search.kernel.Tuning.TUNING;

import dev.lockstep.bound.Bounds;
import dev.lockstep.input.Quantities;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.CollectiveBuilder;
import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.search.Settings.Method;
import dev.lockstep.search.genetic.GeneticAlgorithm.Parameters;
import dev.lockstep.search.genetic.RecipeEvolution;
import dev.lockstep.search.genetic.RunContext;
import dev.lockstep.search.genetic.TimedContext;
import dev.lockstep.search.kernel.Tuning;
import dev.lockstep.search.list.ListConstructions;
import dev.lockstep.search.list.ScheduleConverter;
import dev.lockstep.search.list.SerialScheduler;
import dev.lockstep.search.list.TimedInstance;
import dev.lockstep.search.list.Timetable;
import dev.lockstep.search.tree.TreeProblem;
import dev.lockstep.search.vc.VirtualChannels;
import dev.lockstep.validate.Validator;
import java.util.Objects;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * One run in cycles or bytes: a first timetable, bounds, seeds, and the evolution of recipes for list scheduling. Worms
 * then go on to the ejection search, on a grid of ticks.
 */
final class TimedSearch implements TimedContext {
    private final Problem problem;
    private final Settings settings;
    private final SearchClock clock;
    private final long maxHeap;
    private final SplittableRandom random;
    private final TimedInstance instance;
    private final Timetable first;
    private final BestSoFar<TimedIncumbent> best;
    private final RunState state;

    /** A time that is good enough: for a repair, that of the earlier schedule. */
    private final long goal;

    /** The most transfers that a timetable may change in the schedule under repair. */
    private int maxChanges = Integer.MAX_VALUE;

    TimedSearch(Problem problem, Settings settings, Monitor monitor, SearchClock clock, long maxHeap) {
        this.problem = problem;
        this.settings = settings;
        this.clock = clock;
        this.maxHeap = maxHeap;
        random = new SplittableRandom(settings.seed());
        Schedule from = settings.from();
        instance = TimedInstance.of(problem);
        first = ListConstructions.first(instance, clock.share(TUNING.recipes().firstShare(), Long.MAX_VALUE));
        Timetable start = from == null ? first : continued(from);
        goal = from != null && settings.repair()
                ? ScheduleConverter.read(instance, from).time()
                : settings.budget().steps();
        best = new BestSoFar<>(
                TimedIncumbent.of(start),
                TimedIncumbent.ORDER,
                Bounds.best(Bounds.counting(problem, start.time(), clock::overdue)),
                clock,
                monitor);
        state = new RunState(problem, best, clock, monitor, settings.cores(), schedule -> {});
    }

    /** An earlier schedule with its own starts, or mended if the problem no longer allows it. */
    private Timetable continued(Schedule earlier) {
        return SerialScheduler.of(instance, earlier, 1, effort())
                .filter(TimedSearch::isValid)
                .orElseGet(() -> new ListConstructions(instance, 0, first.time(), earlier).mendInOrder(effort()));
    }

    /** Searches until the bound or the end of the budget. */
    Outcome search(Seeds seeds) {
        try (state) {
            if (settings.from() != null && !settings.repair()) {
                offer(first);
            }
            if (!isDone() && settings.repair()) {
                repair(Objects.requireNonNull(settings.from()), seeds);
            } else if (!isDone()) {
                improve(seeds);
            }
        }
        stateVirtualChannels();
        if (!best.incumbent().safe() && !settings.repair() && settings.method() != Method.GREEDY && clock.before(1)) {
            searchInDimensionOrder();
        }
        return best.outcome();
    }

    /**
     * Mending keeps each piece to a tree, which undoes exchanges such as recursive doubling. So where most transfers of a
     * schedule in bytes change anyway, one from scratch may take its place, if that changes no more.
     */
    private void repair(Schedule earlier, Seeds seeds) {
        RecipeEvolution recipes = recipes(0, earlier);
        recipes.climbLadders(Long.MAX_VALUE, () -> clock.before(TUNING.recipes().ladderShare()));
        if (settings.method() == Method.GREEDY) {
            return;
        }
        TimedIncumbent mended = best.incumbent();
        if (problem.collective().isSized() && hasBudget()) {
            int changes = mended.schedule().changesFrom(earlier);
            if (changes > mended.schedule().transfers() / 2) {
                maxChanges = changes;
                RecipeEvolution fresh = recipes(0, null);
                offerSeeds(seeds);
                fresh.climbLadders(
                        Long.MAX_VALUE, () -> clock.before(TUNING.recipes().ladderShare()));
                if (best.incumbent().fitness() < mended.fitness()) {
                    evolve(fresh, TUNING.recipes().ladderShare());
                }
                maxChanges = Integer.MAX_VALUE;
            }
        }
        evolve(recipes, 1);
    }

    private RecipeEvolution recipes(int maxChunks, @Nullable Schedule toMend) {
        long expectedTime =
                Math.max(best.bound().time(), first.time() / TUNING.lists().maxOverestimate());
        return new RecipeEvolution(new ListConstructions(instance, maxChunks, expectedTime, toMend), this);
    }

    private void offerSeeds(Seeds seeds) {
        Tuning.Recipes tuning = TUNING.recipes();
        seeds.make(
                        problem,
                        (long) (bestTime() * (1 + tuning.minLadderGain())),
                        clock.share(tuning.seedShare(), tuning.maxSeedEffort()))
                .forEach(this::offerSeed);
    }

    private void improve(Seeds seeds) {
        RecipeEvolution recipes = recipes(problem.collective().anyChunks() ? maxChunks() : 0, null);
        Tuning.Recipes tuning = TUNING.recipes();
        if (settings.method() == Method.GREEDY) {
            recipes.climbLadders(Long.MAX_VALUE, () -> clock.before(1));
            return;
        }
        recipes.climbLadders(
                clock.share(tuning.cheapRungShare(), Long.MAX_VALUE).left(),
                () -> clock.before(tuning.firstLadderShare()));
        if (hasBudget() && (!problem.collective().isSized() || hasGap(tuning.minSeedGap()))) {
            offerSeeds(seeds);
        }
        boolean stepsDue = hasBudget() && suitsSteps();
        if (stepsDue) {
            offerSeed(StepSearch.within(
                    StepAnalogue.of(problem),
                    settings.within(null, 0),
                    clock.part(TUNING.ticks().stepsShare()),
                    maxHeap));
        }
        if (recipes.hasRungsLeft()) {
            evolve(recipes, tuning.dearRungsFrom());
        }
        recipes.climbLadders(Long.MAX_VALUE, () -> clock.before(tuning.ladderShare()));
        if (stepsDue && !problem.collective().isSized()) {
            searchWorms(recipes);
        }
        evolve(recipes, 1);
    }

    /** Trees in bytes are better cut into more pieces than a search in steps can follow. */
    private boolean suitsSteps() {
        Collective collective = problem.collective();
        boolean promising = !collective.isSized()
                || (collective.hasEqualPieces()
                        && (collective.isPrivate() || !collective.anyChunks())
                        && hasGap(TUNING.ticks().minGap()));
        return promising && (collective.isPrivate() || TreeProblem.fits(problem));
    }

    /** As many as keep the legs few and the times from overflowing. */
    private int maxChunks() {
        double fitting = Math.min(
                TUNING.lists().maxLegs() / (double) first.legs(), Quantities.MAX_PICOSECONDS / problem.serialTime());
        return (int) Math.max(1, Math.min(CollectiveBuilder.MAX_CHUNKS, fitting));
    }

    private void searchWorms(RecipeEvolution recipes) {
        Tuning.Ticks tuning = TUNING.ticks();

        evolve(recipes, problem.collective().isPrivate() ? tuning.pathRecipesShare() : tuning.treeRecipesShare());
        if (hasBudget()) {
            new TickSearch(instance, best, first, state, random.split()).search(settings, clock.until(1), maxHeap);
        }
    }

    private void evolve(RecipeEvolution recipes, double share) {
        Parameters parameters = settings.parameters();
        if (settings.method() == Method.LOCAL) {
            recipes.keepOnlyTheFittest();
        }
        recipes.evolve(
                settings.method() == Method.LOCAL ? parameters.withoutPopulation() : parameters,
                clock.until(share),
                random);
    }

    /** A seed may take paths that the model forbids, or keep sums apart that a schedule cannot. */
    private void offerSeed(Schedule seed) {
        int chunks = seed.collective().chunks();
        if (!isDone()
                && !clock.stopped()
                && ((problem.collective().anyChunks() && !settings.repair())
                        || chunks == problem.collective().chunks())) {
            SerialScheduler.of(instance.withChunks(chunks), seed, 0, effort())
                    .filter(table -> mayBeBest(table) && isValid(table))
                    .ifPresent(this::offer);
        }
    }

    private static boolean isValid(Timetable table) {
        return Validator.check(ScheduleConverter.write(table)).valid();
    }

    /** Gives each hop a virtual channel, if that rules out deadlock and no worm then has to wait for one. */
    private void stateVirtualChannels() {
        TimedIncumbent found = best.incumbent();
        if (!found.safe()
                && (!clock.overdue()
                        || found.schedule().transfers() <= TUNING.budgets().maxRetriedTransfers())) {
            VirtualChannels.assign(found.schedule(), problem.model().vcs())
                    .filter(stated -> Validator.check(stated).valid())
                    .ifPresent(stated -> best.replace(new TimedIncumbent(stated, found.time(), found.fitness(), true)));
        }
    }

    /** Spends time that is left on a schedule that is as fast and cannot deadlock. */
    private void searchInDimensionOrder() {
        Model model = problem.model();
        if (problem.network().grid().isPresent()
                && model.routing() != Model.Routing.DIMENSION_ORDER
                && bestTime() <= Integer.MAX_VALUE) {
            TimedSearch ordered = new TimedSearch(
                    problem.withModel(model.withRouting(Model.Routing.DIMENSION_ORDER)),
                    settings.within(null, (int) bestTime()),
                    Monitor.NONE,
                    clock.part(TUNING.ticks().safetyShare()),
                    maxHeap);
            Schedule found = ordered.search(Seeds.NONE).schedule().withModel(model);
            TimedIncumbent figures = ordered.best.incumbent();
            best.offer(new TimedIncumbent(found, figures.time(), figures.fitness(), figures.safe()));
        }
    }

    private boolean hasGap(double share) {
        return bestTime() > best.bound().time() * (1 + share);
    }

    private boolean hasBudget() {
        return !isDone() && clock.before(1);
    }

    /** Meeting the bound counts for more than having few transfers. */
    private boolean mayBeBest(Timetable table) {
        if (best.isOptimal() != (table.time() <= best.bound().time())) {
            return !best.isOptimal();
        }
        double fitness = RecipeEvolution.fitness(table);
        return fitness < best.incumbent().fitness()
                || (fitness == best.incumbent().fitness() && !best.incumbent().safe());
    }

    @Override
    public RunContext run() {
        return state;
    }

    @Override
    public long bestTime() {
        return best.incumbent().time();
    }

    @Override
    public boolean isDone() {
        return best.isOptimal() || bestTime() <= goal;
    }

    @Override
    public void offer(Timetable candidate) {
        if (mayBeBest(candidate)) {
            TimedIncumbent found = TimedIncumbent.of(candidate);
            boolean better = TimedIncumbent.ORDER.compare(found, best.incumbent()) < 0
                    || (found.time() < bestTime()
                            && found.time() <= best.bound().time());
            if (better
                    && (maxChanges == Integer.MAX_VALUE
                            || found.schedule().changesFrom(Objects.requireNonNull(settings.from())) <= maxChanges)) {
                best.replace(found);
            }
        }
    }

    @Override
    public Effort effort() {
        return clock.share(TUNING.recipes().maxShare(), Long.MAX_VALUE);
    }
}
