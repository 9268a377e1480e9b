package dev.lockstep.bound;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.bound.exact.Prover;
import dev.lockstep.input.Names;
import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.Certificate;
import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Model.Duplex;
import dev.lockstep.schedule.Model.Routing;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Model.Sync;
import dev.lockstep.schedule.Model.Unit;
import dev.lockstep.schedule.ModelSet;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Problems;
import dev.lockstep.validate.CertificateChecker;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A model gets a bound only from the arguments that name it. */
class ModelCoverageTest {
    /** A test cannot add a constant to an enum, so null stands for a switching or a sync that no argument names. */
    private static final List<Model> NEW_MODELS = List.of(
            new Model(null, 1, Duplex.FULL, Routing.MINIMAL, Sync.BARRIER, 2),
            new Model(Switching.WORMHOLE, 1, Duplex.FULL, Routing.MINIMAL, null, 2));

    @ParameterizedTest
    @ValueSource(strings = {"alltoall", "scatter", "broadcast", "allreduce"})
    void aNewSwitchingOrSyncGetsNoBound(String collective) {
        for (Model model : NEW_MODELS) {
            Problem problem = Problems.of("mesh:3x3 " + collective).withModel(model);
            assertThat(Bounds.all(problem, Effort.of(100 * Effort.MILLISECOND)))
                    .containsExactly(new Bound("none", 0, "no argument is known to hold for this model"));
        }
    }

    @Test
    void aCertificateProvesNothingUnderANewSwitchingOrSync() {
        Problem problem = Problems.of("ring:4 alltoall");
        Certificate certificate = new Certificate(Collections.nCopies(8, 1L), 2);
        assertThat(CertificateChecker.check(problem, certificate).bound()).isNotNull();
        for (Model model : NEW_MODELS) {
            assertThat(CertificateChecker.check(problem.withModel(model), certificate)
                            .bound())
                    .isNull();
        }
    }

    @Test
    void aSetContainsAModelOnlyIfItNamesBothItsSwitchingAndItsSync() {
        ModelSet set = new ModelSet(Set.of(Unit.STEP), Set.of(Switching.WORMHOLE), Set.of(Sync.BARRIER));
        assertThat(set.contains(
                        Problems.of("ring:4 alltoall --ports 1 --duplex half").model()))
                .isTrue();
        assertThat(set.contains(Problems.of("ring:4 alltoall --sync none").model()))
                .isFalse();
        assertThat(set.contains(Problems.of("ring:4 alltoall --switching tdm").model()))
                .isFalse();
    }

    @Test
    void theModelHasNoOptionThatTheArgumentsHaveNotBeenCheckedFor() {
        String advice = "ModelSet covers every value of this option: make it list them, as it does switchings";
        assertThat(Model.class.getRecordComponents())
                .extracting(RecordComponent::getName)
                .as(advice)
                .containsExactly("switching", "ports", "duplex", "routing", "sync", "vcs", "costs");
        assertThat(Duplex.values()).as(advice).containsExactly(Duplex.FULL, Duplex.HALF);
        assertThat(Routing.values()).as(advice).containsExactly(Routing.ANY, Routing.MINIMAL, Routing.DIMENSION_ORDER);
    }

    /** This also fails if an argument takes in a new value without naming it, as by {@code EnumSet.allOf}. */
    @Test
    void eachArgumentDeclaresTheModelsThatTheDocsList() throws IOException {
        Problem problem = Problems.of("ring:4 alltoall");
        BoundContext context = new BoundContext(problem);
        Stream<String> rows = Stream.concat(
                        Bounds.countingArguments(context).stream(),
                        Stream.of(
                                new FlowBound(context, 0),
                                new TreeBound(context, 0),
                                new PlacementBound(problem),
                                new RelaxationBound(context, () -> 0, 0)))
                .map(argument -> "| `" + argument.getClass().getSimpleName() + "` | " + cells(argument.models()));
        assertThat(Files.readString(Path.of("docs", "bounds.md")))
                .contains(rows.toList())
                .contains("| `Prover` | " + cells(Prover.MODELS));
    }

    private static String cells(ModelSet models) {
        return cell(models.units()) + " | " + cell(models.switchings()) + " | " + cell(models.syncs()) + " |";
    }

    private static String cell(Set<? extends Enum<?>> values) {
        return values.stream().map(Names::of).collect(joining(", "));
    }
}
