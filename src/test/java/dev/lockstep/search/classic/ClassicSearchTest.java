package dev.lockstep.search.classic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.input.InputException;
import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Kind;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Problems;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.validate.Validator;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClassicSearchTest {
    private static final List<Kind> KINDS = List.of(Kind.BROADCAST, Kind.ALLGATHER, Kind.ALLTOALL, Kind.PAIRS);

    private static Optional<Schedule> solve(String problem, int steps, long seed) {
        return search(problem)
                .solve(steps, seed, Effort.of(300 * Effort.MILLISECOND))
                .schedule();
    }

    private static ClassicSearch search(String problem) {
        return new ClassicSearch(Problems.of(problem), null, 0.3, 1.0);
    }

    @ParameterizedTest
    @CsvSource({"ring:4 alltoall, 2", "ring:8 broadcast, 2", "hypercube:3 scatter, 3", "ring:4 allgather --ports 1, 4"})
    void solvesSmallCases(String problem, int steps) {
        Schedule schedule = solve(problem, steps, 1).orElseThrow();

        assertThat(Validator.check(schedule).violations()).isEmpty();
        assertThat(schedule.length()).isLessThanOrEqualTo(steps);
    }

    @Test
    void findsNothingBelowTheOptimum() {
        assertThat(solve("ring:4 alltoall", 1, 1)).isEmpty();
        assertThat(solve("ring:4 alltoall", 0, 1)).isEmpty();
    }

    @Test
    void theStopSignalIsHeardWithinAGeneration() {
        long allowance = 10_000 * Effort.MILLISECOND;
        List<Long> spent = new ArrayList<>();
        Effort[] effort = new Effort[1];
        effort[0] = new Effort(allowance, () -> spent.add(allowance - effort[0].left()) && spent.size() > 1);

        assertThat(search("mesh:8x8 alltoall").solve(128, 1, effort[0]).schedule())
                .isEmpty();
        assertThat(spent).hasSize(2).last().matches(units -> units < 2 * Effort.MILLISECOND);
    }

    @Test
    void nothingToDeliverTakesNoSteps() {
        assertThat(solve("ring:4 shift:4", 3, 1).orElseThrow().length()).isZero();
    }

    @Test
    void theSeedDecidesTheSchedule() {
        assertThat(solve("petersen alltoall", 10, 5))
                .isPresent()
                .isEqualTo(solve("petersen alltoall", 10, 5))
                .isNotEqualTo(solve("petersen alltoall", 10, 6));
    }

    @ParameterizedTest
    @CsvSource({
        "ring:4 allreduce, allreduce",
        "ring:4 alltoall --switching tdm, --switching tdm",
        "ring:4 alltoall --sync none, --sync none",
        "hypercube:9 alltoall, '70,000 transfers'"
    })
    void refusesByNameWhatItDoesNotCover(String problem, String named) {
        assertThatThrownBy(() -> ClassicSearch.requireSupported(Problems.of(problem)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(named);
    }

    @Property(seed = "1", tries = 300, shrinking = ShrinkingMode.OFF)
    void aChromosomeHasNoConflictsExactlyIfItsScheduleIsValid(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Problem drawn = Problems.random(random, 4, KINDS.get(random.nextInt(KINDS.size())));
        Model model = drawn.model();
        Problem problem = drawn.withModel(
                new Model(Model.Switching.WORMHOLE, model.ports(), model.duplex(), model.routing(), model.sync(), 2));
        DeliveryCodec codec = new DeliveryCodec(problem, random.nextInt(1, 30));
        long[] alleles = random.longs(codec.genes(), 0, DeliveryCodec.ALLELES).toArray();

        assertThat(codec.conflicts(alleles) == 0)
                .isEqualTo(Validator.check(codec.schedule(alleles)).valid());
    }
}
