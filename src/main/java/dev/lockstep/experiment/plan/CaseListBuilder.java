package dev.lockstep.experiment.plan;

import dev.lockstep.experiment.plan.ParameterGrid.LocatedValue;
import dev.lockstep.format.network.NetworkLoader;
import dev.lockstep.input.InputException;
import dev.lockstep.schedule.Problem;
import dev.lockstep.workflow.Evolution;
import dev.lockstep.workflow.SearchLimits;
import dev.lockstep.workflow.compare.Comparison;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Gathers the cases of an experiment, and refuses whatever a run would refuse, with the place of the value that causes it. */
final class CaseListBuilder {
    private final FileResolver folders;
    private final Consumer<String> notes;
    private final Map<CaseOptions, ExperimentCase> cases = new LinkedHashMap<>();
    private final boolean simulated;
    private long runs;

    /** With {@code simulated}, the cases in steps are to be compared with textbook schedules. */
    CaseListBuilder(FileResolver folders, boolean simulated, Consumer<String> notes) {
        this.simulated = simulated;
        this.folders = folders;
        this.notes = notes;
    }

    void add(ParameterGrid grid, CaseOptions drawn) {
        List<Long> seeds = grid.seeds();
        List<Map<CaseKey, LocatedValue>> combinations = grid.combinations(drawn);
        runs += (long) combinations.size() * seeds.size();
        if (runs > ParameterGrid.MAX_RUNS) {
            throw grid.source().refusal(ParameterGrid.tooMany());
        }
        for (Map<CaseKey, LocatedValue> choices : combinations) {
            CaseOptions options = CaseOptions.NONE;
            for (Map.Entry<CaseKey, LocatedValue> choice : choices.entrySet()) {
                options = options.with(choice.getKey(), choice.getValue().text());
            }
            try {
                for (CaseOptions one : FaultSweep.expand(options, folders, notes)) {
                    cases.merge(one, ExperimentCase.of(one, seeds, problem(one)), CaseListBuilder::withSeedsOfBoth);
                }
            } catch (InputException fault) {
                throw locateError(options, choices, fault)
                        .orElseGet(() -> grid.source().refusal(String.valueOf(fault.getMessage())));
            }
        }
    }

    List<ExperimentCase> all() {
        return List.copyOf(cases.values());
    }

    private static ExperimentCase withSeedsOfBoth(ExperimentCase first, ExperimentCase again) {
        List<Long> seeds = Stream.concat(first.seeds().stream(), again.seeds().stream())
                .distinct()
                .toList();
        return new ExperimentCase(first.options(), seeds, first.identity(), first.problem());
    }

    private Problem problem(CaseOptions options) {
        Problem problem = options.problem(folders, notes);
        Evolution.requireSearchable(problem, options.settings(SearchLimits.DEFAULT_SEED));
        if (simulated && !problem.model().isTimed()) {
            Comparison.requireComparable(problem.model());
        }
        return problem;
    }

    /** Adds the values one by one until the same fault shows. */
    private Optional<InputException> locateError(
            CaseOptions options, Map<CaseKey, LocatedValue> choices, InputException fault) {
        for (Map.Entry<CaseKey, LocatedValue> last : choices.entrySet()) {
            try {
                if (last.getKey() == CaseKey.NETWORK) {
                    NetworkLoader.load(folders.network(options.get(CaseKey.NETWORK)), ignored -> {});
                } else {
                    FaultSweep.expand(options.only(key -> key.compareTo(last.getKey()) <= 0), folders, notes)
                            .forEach(this::problem);
                }
            } catch (InputException earlier) {
                if (Objects.equals(earlier.getMessage(), fault.getMessage())) {
                    return Optional.of(last.getValue().source().refusal(String.valueOf(fault.getMessage())));
                }
            }
        }
        return Optional.empty();
    }
}
