package dev.lockstep.search.quotient;

import static dev.lockstep.search.kernel.Tuning.TUNING;

import dev.lockstep.schedule.Effort;
import dev.lockstep.search.kernel.EjectionSearch;
import dev.lockstep.search.kernel.Instance;
import dev.lockstep.search.kernel.PartialSchedule;
import dev.lockstep.search.kernel.Quotient;
import dev.lockstep.search.kernel.SearchSpace;
import dev.lockstep.search.kernel.Tuning;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Picks a symmetry by successive halving. The group decides most of the outcome and a poor one shows soon, so many get a
 * short local search, and then the best of them a longer one, until one is left.
 */
public final class GroupRace {
    private static final Tuning.Symmetry SYMMETRY = TUNING.symmetry();

    private final Instance instance;
    private final int minSteps;
    private @Nullable GroupSampler sampler;
    private boolean findsGroups;

    /** No quotient is drawn whose steps cannot add up to {@code minSteps}, a lower bound. */
    public GroupRace(Instance instance, int minSteps) {
        this.instance = instance;
        this.minSteps = minSteps;
    }

    /** The automorphisms are computed on first use, so that a run which ends early does not pay for them. */
    private synchronized GroupSampler sampler() {
        if (sampler == null) {
            sampler = new GroupSampler(instance);
            findsGroups = sampler.findsGroups();
        }
        return sampler;
    }

    /** Whether the problem has a symmetry that can be used. */
    public synchronized boolean hasGroups() {
        sampler();
        return findsGroups;
    }

    /** The most promising symmetric schedule of at most so many steps, if any group fits. */
    public Optional<PartialSchedule> run(SearchSpace space, int steps, SplittableRandom random, Effort effort) {
        List<PartialSchedule> entrants = firstRound(space, steps, random, effort.split(effort.left() / 2));
        entrants.sort(Comparator.comparingInt(PartialSchedule::distance));
        while (entrants.size() > 1 && !entrants.get(0).isComplete()) {
            entrants.subList(Math.max(1, entrants.size() / SYMMETRY.elimination()), entrants.size())
                    .clear();
            long share = effort.left() / SYMMETRY.elimination() / entrants.size();
            entrants.replaceAll(entrant -> EjectionSearch.improve(entrant, steps, random, effort.split(share)));
            entrants.sort(Comparator.comparingInt(PartialSchedule::distance));
        }
        return entrants.stream().findFirst();
    }

    private List<PartialSchedule> firstRound(SearchSpace space, int steps, SplittableRandom random, Effort effort) {
        List<PartialSchedule> entrants = new ArrayList<>();
        long minOrder = SYMMETRY.minEntrants()
                * SYMMETRY.trialEffort()
                * instance.demands().count()
                / (effort.left() + 1);
        boolean solved = false;
        for (int draws = 0; draws < SYMMETRY.maxDraws() && !solved && !effort.exhausted(); draws++) {
            Quotient quotient =
                    sampler().draw(minOrder, fits(steps), random, effort).orElse(null);
            if (quotient != null) {
                PartialSchedule empty =
                        empty(space.acceptingAll(random.nextDouble() < SYMMETRY.acceptAllRate()), quotient, steps);
                Effort trial = effort.split(
                        SYMMETRY.trialEffort() * empty.space().demands().count() * quotient.index());
                PartialSchedule entrant = EjectionSearch.improve(empty, steps, random, trial);
                entrants.add(entrant);
                solved = entrant.isComplete();
            }
        }
        return entrants;
    }

    /** An empty schedule under a group that is related to this schedule's. */
    public Optional<PartialSchedule> vary(PartialSchedule schedule, SplittableRandom random) {
        return sampler()
                .vary(schedule.space().quotient(), fits(schedule.steps()), random, Effort.of(20 * Effort.MILLISECOND))
                .map(quotient -> empty(schedule.space(), quotient, schedule.steps()));
    }

    private IntPredicate fits(int steps) {
        return index -> baseSteps(steps, index) * index >= Math.max(1, minSteps);
    }

    private PartialSchedule empty(SearchSpace space, Quotient quotient, int steps) {
        return PartialSchedule.empty(space.foldedBy(quotient), baseSteps(steps, quotient.index()));
    }

    private int baseSteps(int steps, int index) {
        int granularity = instance.timing().granularity();
        return steps / index / granularity * granularity;
    }
}
