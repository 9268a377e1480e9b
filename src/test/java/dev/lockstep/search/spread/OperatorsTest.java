package dev.lockstep.search.spread;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Kind;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Problems;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.search.genome.Draft;
import dev.lockstep.search.genome.Species;
import dev.lockstep.validate.Validator;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;

class OperatorsTest {
    private static final List<Kind> KINDS = Arrays.stream(Kind.values())
            .filter(kind -> kind.payload() != Kind.Payload.PRIVATE)
            .toList();

    static Problem problem(SplittableRandom random) {
        return Problems.random(random, 9, KINDS.get(random.nextInt(KINDS.size())));
    }

    static Schedule valid(Draft draft) {
        Schedule schedule = draft.schedule();
        assertThat(Validator.check(schedule).violations())
                .as("%s", schedule.problem())
                .isEmpty();
        assertThat(schedule.length()).isEqualTo(draft.steps());
        assertThat(schedule.steps()).hasSize(draft.steps());
        return schedule;
    }

    @Property(seed = "1", tries = 400, shrinking = ShrinkingMode.OFF)
    void everyCompleteDraftIsValidAfterAnySequenceOfOperators(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Species species = Spreads.species(problem(random));
        Draft best = species.construct(random);
        valid(best);
        Draft draft = best;
        for (int i = 0; i < 12; i++) {
            int target = Math.max(0, best.steps() - random.nextInt(2));
            Effort effort = Effort.of(100_000);
            draft = switch (random.nextInt(8)) {
                case 0 -> species.sow(target, random, effort);
                case 1 -> species.mutate(draft, random);
                case 2 -> species.cross(draft, best, random);
                case 3 -> species.cross(best, draft, random);
                case 4 -> species.quicken(best, random);
                case 5 -> species.tidy(best, random, effort);
                case 6 -> species.restrain(best, random);
                default -> draft;
            };
            if (draft.complete()) {
                valid(draft);
            }
            draft = species.improve(draft, target, random, Effort.of(100_000));
            assertThat(draft.steps()).isLessThanOrEqualTo(target);
            if (draft.complete()) {
                valid(draft);
                best = draft;
            }
        }
    }

    @Property(seed = "2", tries = 200, shrinking = ShrinkingMode.OFF)
    void adoptingAValidScheduleKeepsEveryTransfer(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Species species = Spreads.species(problem(random));
        Draft built = species.construct(random);
        Draft shorter = species.improve(built, Math.max(0, built.steps() - 1), random, Effort.of(300_000));
        Schedule earlier = (shorter.complete() ? shorter : built).schedule();

        Schedule adopted = valid(species.adopt(earlier, random));

        assertThat(adopted.length()).isEqualTo(earlier.length());
        for (int step = 0; step < earlier.length(); step++) {
            assertThat(adopted.steps().get(step))
                    .containsExactlyInAnyOrderElementsOf(earlier.steps().get(step));
        }
    }

    @Property(seed = "4", tries = 300, shrinking = ShrinkingMode.OFF)
    void aTidiedScheduleNeedsEveryOneOfItsTransfers(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Species species =
                Spreads.species(random.nextBoolean() ? problem(random) : Problems.random(random, 6, Kind.ALLREDUCE));
        Draft built = species.construct(random);
        Draft changed = species.improve(species.mutate(built, random), built.steps(), random, Effort.of(300_000));

        Schedule tidied = valid(species.tidy(changed.complete() ? changed : built, random, Effort.of(300_000)));

        for (Transfer dropped : tidied.steps().stream().flatMap(List::stream).toList()) {
            List<List<Transfer>> others = tidied.steps().stream()
                    .map(step ->
                            step.stream().filter(Predicate.not(dropped::equals)).toList())
                    .toList();
            assertThat(Validator.check(new Schedule(tidied.problem(), others)).valid())
                    .as("%s without %s", tidied.problem(), dropped)
                    .isFalse();
        }
    }

    @Test
    void tidyingStraightensADetourThatSavesNothing() {
        Problem problem = Problems.of("ring:4 broadcast --receivers 1");
        Species species = Spreads.species(problem);
        SplittableRandom random = new SplittableRandom(1);
        Draft roundabout = species.adopt(new Schedule(problem, List.of(List.of(Transfer.along(0, 3, 2, 1)))), random);

        Draft tidied = species.tidy(roundabout, random, Effort.of(100_000));

        assertThat(tidied.schedule().steps()).containsExactly(List.of(Transfer.along(0, 1)));
    }

    /** Terminal 1 could swap with 0 in one step, but has no part to give. */
    @Test
    void aRootWithoutAPartNeverSendsBeforeItHasReceived() {
        Trees trees = new Trees(Problems.of("mesh:2 allreduce --senders 0 --receivers 0,1"));
        Genes atOne = new Genes(Paths.of(trees.problem.model()), new int[] {1, 1, 1, 1});
        Board board = new Board(trees, atOne, 1);
        board.offer(
                trees.first(true) * trees.terminals,
                0,
                new int[] {trees.problem.network().channel(0, 1)},
                1);

        board.offer(0, 0, new int[] {trees.problem.network().channel(1, 0)}, 1);

        assertThat(board.timetable().size()).isOne();
    }

    @Property(seed = "3", tries = 50, shrinking = ShrinkingMode.OFF)
    void theSameSeedGivesTheSameDraft(@ForAll long seed) {
        Species species = Spreads.species(problem(new SplittableRandom(seed)));
        Draft built = species.construct(new SplittableRandom(seed));

        Draft first = species.improve(built, built.steps() * 3 / 4, new SplittableRandom(seed), Effort.of(500_000));
        Draft second = species.improve(built, built.steps() * 3 / 4, new SplittableRandom(seed), Effort.of(500_000));

        assertThat(species.construct(new SplittableRandom(seed)).schedule()).isEqualTo(built.schedule());
        assertThat(second.unplaced()).isEqualTo(first.unplaced());
        if (first.complete()) {
            assertThat(second.schedule()).isEqualTo(first.schedule());
        }
    }
}
