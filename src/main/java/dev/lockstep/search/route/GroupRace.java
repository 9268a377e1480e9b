package dev.lockstep.search.route;

import dev.lockstep.schedule.Effort;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.IntPredicate;

/**
 * Picks a newcomer's symmetry. The group decides most of the outcome and a poor one shows soon, so many get a short
 * local search, and then the best third a longer one, until one is left.
 */
final class GroupRace {
    /** The first trial of a group: work for each of its demands and members. */
    private static final long TRIAL = 20_000;

    /** Groups are to be so large that the effort pays for this many trials. */
    private static final int MIN_ENTRANTS = 4;

    private static final int MAX_ENTRANTS = 64;

    private final GroupSampler sampler;
    private final Instance instance;
    private final int leastSteps;

    GroupRace(Instance instance, int leastSteps) {
        this.instance = instance;
        this.leastSteps = leastSteps;
        sampler = new GroupSampler(instance);
    }

    boolean fruitful() {
        return sampler.fruitful();
    }

    /** The most promising draft of at most so many steps, if any group fits. */
    Optional<RouteDraft> run(Genes genes, int steps, SplittableRandom random, Effort effort) {
        List<RouteDraft> entrants = new ArrayList<>();
        Effort heats = effort.split(effort.left() / 2);
        long affordable = MIN_ENTRANTS * TRIAL * instance.demands().count() / (heats.left() + 1);
        for (int draws = 0; draws < 4 * MAX_ENTRANTS && entrants.size() < MAX_ENTRANTS && !heats.exhausted(); draws++) {
            Quotient quotient =
                    sampler.draw(affordable, fits(steps), random, heats).orElse(null);
            if (quotient != null) {
                RouteDraft draft =
                        empty(random.nextBoolean() ? genes.with(quotient).asRestless() : genes.with(quotient), steps);
                entrants.add(draft.searched(steps, random, heats.split(TRIAL * quotient.demands() * quotient.index())));
                if (entrants.get(entrants.size() - 1).complete()) {
                    break;
                }
            }
        }
        entrants.sort(Comparator.comparingInt(RouteDraft::shortfall));
        while (entrants.size() > 1 && !entrants.get(0).complete()) {
            entrants.subList(Math.max(1, entrants.size() / 3), entrants.size()).clear();
            long share = effort.left() / 3 / entrants.size();
            entrants.replaceAll(draft -> draft.searched(steps, random, effort.split(share)));
            entrants.sort(Comparator.comparingInt(RouteDraft::shortfall));
        }
        return entrants.stream().findFirst();
    }

    /** An empty draft under a group that is related to this draft's. */
    Optional<RouteDraft> vary(RouteDraft draft, SplittableRandom random) {
        return sampler.vary(draft.genes().quotient(), fits(draft.steps()), random, Effort.of(20 * Effort.MILLISECOND))
                .map(quotient -> empty(draft.genes().with(quotient), draft.steps()));
    }

    private IntPredicate fits(int steps) {
        return index -> baseSteps(steps, index) * index >= Math.max(1, leastSteps);
    }

    private RouteDraft empty(Genes genes, int steps) {
        return RouteDraft.of(
                new Routes(genes), baseSteps(steps, genes.quotient().index()));
    }

    private int baseSteps(int steps, int index) {
        int block = instance.channelSpan() * instance.portSpan();
        return steps / index / block * block;
    }
}
