package dev.lockstep.search.genetic;

import static dev.lockstep.search.kernel.Tuning.TUNING;

import dev.lockstep.network.Grid;
import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Model.Sync;
import dev.lockstep.search.kernel.Construction;
import dev.lockstep.search.kernel.EjectionSearch;
import dev.lockstep.search.kernel.Heuristics;
import dev.lockstep.search.kernel.Move;
import dev.lockstep.search.kernel.PartialSchedule;
import dev.lockstep.search.kernel.Route;
import dev.lockstep.search.kernel.RoutingRule;
import dev.lockstep.search.kernel.SearchSpace;
import dev.lockstep.search.kernel.SearchState;
import dev.lockstep.search.kernel.Tuning;
import dev.lockstep.search.quotient.GroupRace;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The operators on the partial schedules of one problem, for paths and trees alike. They may be called from many threads at
 * once, and depend on nothing but their arguments.
 */
public final class ProblemOperators {
    private static final Tuning.Mutations RATES = TUNING.mutations();

    private final Heuristics heuristics;
    private final List<Construction> constructions;
    private final int minSteps;
    private final @Nullable GroupRace race;

    /** {@code bound} is a lower bound on the steps. With {@code symmetry}, immigrants search quotients. */
    public ProblemOperators(Heuristics heuristics, int bound, boolean symmetry) {
        this.heuristics = heuristics;
        constructions = heuristics.randomisedConstructions();
        minSteps = Math.max(1, bound);
        race = symmetry ? new GroupRace(heuristics.space().instance(), bound) : null;
    }

    Heuristics heuristics() {
        return heuristics;
    }

    private Optional<GroupRace> race() {
        return Optional.ofNullable(race).filter(GroupRace::hasGroups);
    }

    /** The share of children that should be immigrants. */
    double immigrantRate() {
        if (!constructions.isEmpty()) {
            return TUNING.evolution().constructedImmigrantRate();
        }
        return race().isPresent() ? TUNING.evolution().symmetricImmigrantRate() : 0;
    }

    /**
     * A schedule that owes nothing to the population: the winner of a race of symmetries at so many steps, or a randomised
     * construction, which may be longer.
     */
    PartialSchedule immigrant(int steps, SplittableRandom random, Effort effort) {
        SearchSpace space = heuristics.space();
        Grid grid = space.network().grid().orElse(null);
        if (space.instance().model().sync() == Sync.NONE && grid != null && random.nextBoolean()) {
            space = space.restrictedTo(space.widestRule().inDimensionOrder(grid));
        }
        Optional<PartialSchedule> found = Optional.empty();
        if (race().isPresent()
                && (constructions.isEmpty()
                        || random.nextDouble() < TUNING.evolution().symmetricShare())) {
            SearchSpace plain = constructions.isEmpty()
                    ? space
                    : space.withRule(
                            random.nextBoolean()
                                    ? space.rule().withSlack(0).toNextTerminal()
                                    : space.rule().withSlack(0));
            found = race().orElseThrow().run(plain, steps, random, effort);
        }
        while (found.isEmpty() && !constructions.isEmpty() && !effort.exhausted()) {
            found = constructions
                    .get(random.nextInt(constructions.size()))
                    .build(space, Construction.UNBEATEN, random, effort);
        }
        return found.isPresent() ? found.get() : PartialSchedule.empty(space, steps);
    }

    /**
     * Local search at up to so many steps. A symmetry that cannot have so few is given up. A shorter schedule that has fallen
     * short is first given twice the steps that its unplaced demands would fill.
     */
    PartialSchedule improve(PartialSchedule start, int steps, SplittableRandom random, Effort effort) {
        int index = start.space().quotient().index();
        if (steps < start.steps() && index > 1 && steps / index * index < minSteps) {
            return improve(start.unfolded(), steps, random, effort);
        }
        int baseSteps = Math.max(1, steps / index);
        PartialSchedule schedule = start;
        if (start.shortfall() > 0 && start.baseSteps() < baseSteps) {
            double more = Math.ceil(2.0 * start.shortfall() / start.routes().demands() * start.baseSteps());
            schedule = start.lengthened((int) Math.min(baseSteps, start.baseSteps() + more));
        }
        if (start.shortfall() > 0) {
            schedule = heuristics.adaptDemands(schedule, random);
        }
        RoutingRule rule = heuristics.adaptRule(schedule, baseSteps, random, effort);
        return EjectionSearch.improve(schedule.in(schedule.space().withRule(rule)), baseSteps, random, effort);
    }

    /** One random change: to the penalties, the symmetry, the roots, the paths to try, or the routes. */
    PartialSchedule mutate(PartialSchedule schedule, SplittableRandom random, BooleanSupplier stop) {
        SearchSpace space = schedule.space();
        if (!space.acceptsAll() && random.nextDouble() < RATES.temperRate()) {
            boolean heat =
                    schedule.penalties().meanWeight() > RATES.maxMeanWeight() || random.nextDouble() < RATES.heatRate();
            return schedule.withPenalties(schedule.penalties().scaled(heat ? 0.25 : 2));
        }
        if (schedule.isSymmetric() && random.nextDouble() < RATES.groupRate()) {
            return random.nextDouble() < RATES.unfoldRate()
                    ? schedule.unfolded()
                    : race().flatMap(groups -> groups.vary(schedule, random)).orElse(schedule);
        }
        if (space.rule().upDown() != null && random.nextBoolean()) {
            return heuristics.constructRestricted(schedule, random, stop);
        }
        Optional<PartialSchedule> rerooted =
                random.nextDouble() < RATES.rootRate() ? heuristics.mutateDemands(schedule, random) : Optional.empty();
        if (rerooted.isPresent()) {
            return rerooted.get();
        }
        return random.nextBoolean()
                ? schedule.in(space.withRule(heuristics.mutateRule(schedule, random)))
                : withoutBlock(schedule, random);
    }

    private PartialSchedule withoutBlock(PartialSchedule schedule, SplittableRandom random) {
        BitSet block = randomBlock(schedule, demand -> true, random);
        return schedule.edited(route -> !block.get(route.demand()));
    }

    /** The block of a random placed demand that meets a condition; empty if there is none. */
    private BitSet randomBlock(PartialSchedule schedule, IntPredicate wanted, SplittableRandom random) {
        int[] placed = IntStream.range(0, schedule.routes().demands())
                .filter(schedule.routes()::has)
                .filter(wanted)
                .toArray();
        return placed.length == 0 ? new BitSet() : heuristics.block(schedule, placed[random.nextInt(placed.length)]);
    }

    /**
     * The first schedule with a block of the mate's routes, and without whatever is in their way. The block has a demand
     * that the first lacks. It moves in time so that as many of its demands as possible keep their steps.
     */
    PartialSchedule cross(PartialSchedule schedule, PartialSchedule mate, SplittableRandom random) {
        PartialSchedule donor = schedule.isSymmetric() ? mate : mate.unfolded();
        SearchSpace space = schedule.space();
        boolean alike = (!schedule.isSymmetric()
                        || space.quotient().equals(donor.space().quotient()))
                && space.rule().hasOrderOf(donor.space().rule());
        BitSet block = alike
                ? randomBlock(
                        donor,
                        demand -> schedule.isComplete() || !schedule.routes().has(demand),
                        random)
                : new BitSet();
        if (block.isEmpty()) {
            return schedule;
        }
        int shift = commonestShift(schedule, donor, block);
        SearchState state = new SearchState(schedule);
        Move move = new Move();
        block.stream().forEach(demand -> {
            move.clear();
            Route route = move.add(demand, 0);
            donor.routes().read(demand, route);
            route.shift(0, shift);
            if (route.start() >= 0
                    && space.timing().end(route) < schedule.baseSteps()
                    && space.demands().mayBeRouted(demand)) {
                state.apply(move);
            }
        });
        return state.result(0);
    }

    private static int commonestShift(PartialSchedule schedule, PartialSchedule donor, BitSet block) {
        Route own = new Route();
        Route other = new Route();
        Map<Integer, Integer> votes = new TreeMap<>(Map.of(0, 0));
        block.stream()
                .filter(demand ->
                        schedule.routes().read(demand, own) && donor.routes().read(demand, other))
                .forEach(demand -> votes.merge(own.start() - other.start(), 1, Integer::sum));
        return Collections.max(votes.entrySet(), Map.Entry.comparingByValue()).getKey();
    }

    /**
     * A change to a complete schedule that may save cycles once it is complete again. Under barriers a step lasts as long as
     * its longest path, so some steps must do with a hop less. Otherwise a block is routed anew.
     */
    PartialSchedule mutateForCycles(PartialSchedule complete, SplittableRandom random) {
        PartialSchedule schedule = random.nextDouble() < TUNING.cycles().unfoldRate() ? complete.unfolded() : complete;
        SearchSpace space = schedule.space();
        if (!space.timing().crossesInOneStep() || space.instance().model().sync() == Sync.NONE) {
            return withoutBlock(schedule, random);
        }
        int[] maxHops = new int[schedule.baseSteps()];
        schedule.routes()
                .forEach(route ->
                        maxHops[route.start()] = Math.max(maxHops[route.start()], route.hops(space.network())));

        int[] slow = IntStream.range(0, maxHops.length)
                .filter(step -> maxHops[step] > 1)
                .toArray();
        if (slow.length == 0) {
            return withoutBlock(schedule, random);
        }
        if (random.nextDouble() < TUNING.cycles().levelRate()) {
            int level = maxHops[slow[random.nextInt(slow.length)]];
            Arrays.setAll(maxHops, step -> maxHops[step] >= level ? maxHops[step] - 1 : maxHops[step]);
        } else {
            for (int i = random.nextInt(1 + maxHops.length / 16); i >= 0; i--) {
                int step = slow[random.nextInt(slow.length)];
                maxHops[step] = Math.max(1, maxHops[step] - 1);
            }
            maxHops[random.nextInt(maxHops.length)] += random.nextInt(3) / 2;
        }
        return schedule.in(space.withMaxHops(Arrays.stream(maxHops).boxed().toList()))
                .edited(route -> route.hops(space.network()) <= maxHops[route.start()]);
    }
}
