package dev.lockstep.experiment.plan;

import dev.lockstep.experiment.plan.Block.Choice;
import dev.lockstep.format.network.Networks;
import dev.lockstep.input.InputException;
import dev.lockstep.schedule.Problem;
import dev.lockstep.search.Settings.Method;
import dev.lockstep.search.classic.ClassicSearch;
import dev.lockstep.workflow.SearchLimits;
import dev.lockstep.workflow.compare.Comparison;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Gathers the cases of an experiment, and refuses whatever a run would refuse, at the value that is to blame. */
final class Cases {
    private final Folders folders;
    private final Consumer<String> notes;
    private final Map<Options, Case> cases = new LinkedHashMap<>();
    private final boolean simulated;
    private long runs;

    /** With {@code simulated}, the cases are to be compared with textbook schedules. */
    Cases(Folders folders, boolean simulated, Consumer<String> notes) {
        this.simulated = simulated;
        this.folders = folders;
        this.notes = notes;
    }

    void add(Block block) {
        List<Long> seeds = block.seeds();
        List<Map<Key, Choice>> combinations = block.combinations();
        runs += (long) combinations.size() * seeds.size();
        if (runs > Block.MAX_RUNS) {
            throw block.source().refusal(Block.tooMany());
        }
        for (Map<Key, Choice> choices : combinations) {
            Options options = Options.NONE;
            for (Map.Entry<Key, Choice> choice : choices.entrySet()) {
                options = options.with(choice.getKey(), choice.getValue().text());
            }
            try {
                for (Options one : Faults.expand(options, folders, notes)) {
                    cases.merge(one, Case.of(one, seeds, problem(one)), Cases::withSeedsOfBoth);
                }
            } catch (InputException fault) {
                throw blame(options, choices, fault)
                        .orElseGet(() -> block.source().refusal(String.valueOf(fault.getMessage())));
            }
        }
    }

    List<Case> all() {
        return List.copyOf(cases.values());
    }

    private static Case withSeedsOfBoth(Case first, Case again) {
        List<Long> seeds = Stream.concat(first.seeds().stream(), again.seeds().stream())
                .distinct()
                .toList();
        return new Case(first.options(), seeds, first.identity(), first.problem());
    }

    private Problem problem(Options options) {
        Problem problem = options.problem(folders, notes);
        problem.requireSolvable();
        if (options.settings(SearchLimits.DEFAULT_SEED).method() == Method.CLASSIC) {
            ClassicSearch.requireSupported(problem);
        }
        if (simulated) {
            Comparison.requireComparable(problem.model());
        }
        return problem;
    }

    /** Adds the values one by one until the same fault shows. */
    private Optional<InputException> blame(Options options, Map<Key, Choice> choices, InputException fault) {
        for (Map.Entry<Key, Choice> last : choices.entrySet()) {
            try {
                if (last.getKey() == Key.NETWORK) {
                    Networks.load(folders.network(options.get(Key.NETWORK)), notes);
                } else {
                    Faults.expand(options.only(key -> key.compareTo(last.getKey()) <= 0), folders, notes)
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
