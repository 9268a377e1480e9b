package dev.lockstep.experiment.plan;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.lockstep.input.InputException;
import dev.lockstep.input.Names;
import dev.lockstep.input.Quantities;
import dev.lockstep.input.ShellWords;
import dev.lockstep.schedule.CollectiveExpression;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.ModelOptions;
import dev.lockstep.schedule.Placements;
import dev.lockstep.schedule.Problem;
import dev.lockstep.search.Settings;
import dev.lockstep.search.Settings.Budget;
import dev.lockstep.search.Settings.Method;
import dev.lockstep.search.Settings.Objective;
import dev.lockstep.workflow.CollectiveOptions;
import dev.lockstep.workflow.Durations;
import dev.lockstep.workflow.GeneticOptions;
import dev.lockstep.workflow.LinkDefaults;
import dev.lockstep.workflow.ProblemRequest;
import dev.lockstep.workflow.SearchLimits;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One value for each key that a case states, as it was typed. */
public record CaseOptions(@JsonValue Map<CaseKey, String> values) implements Serializable {
    static final CaseOptions NONE = new CaseOptions(Map.of());

    /** Joins links that fail together. */
    static final String AND = " and ";

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public CaseOptions {
        values = Collections.unmodifiableMap(new TreeMap<>(values));
    }

    /** The value, or an empty one. */
    public String get(CaseKey key) {
        return values.getOrDefault(key, "");
    }

    public boolean has(CaseKey key) {
        return values.containsKey(key);
    }

    public CaseOptions with(CaseKey key, String value) {
        Map<CaseKey, String> more = new TreeMap<>(values);
        more.put(key, value);
        return new CaseOptions(more);
    }

    public CaseOptions only(Predicate<CaseKey> kept) {
        Map<CaseKey, String> fewer = new TreeMap<>(values);
        fewer.keySet().removeIf(kept.negate());
        return new CaseOptions(fewer);
    }

    public CaseOptions without(CaseKey key) {
        return only(other -> other != key);
    }

    public Problem problem(FileResolver folders, Consumer<String> notes) {
        CollectiveOptions parameters = new CollectiveOptions(
                values.get(CaseKey.ROOT),
                has(CaseKey.SENDERS) ? parts(CaseKey.SENDERS) : null,
                has(CaseKey.RECEIVERS) ? parts(CaseKey.RECEIVERS) : null,
                number(CaseKey.CHUNKS, 1),
                has(CaseKey.SIZE) ? Quantities.bytes("size", get(CaseKey.SIZE)) : 0);
        Problem problem = new ProblemRequest(
                        folders.network(get(CaseKey.NETWORK)),
                        folders.collective(get(CaseKey.COLLECTIVE)),
                        parameters,
                        parts(CaseKey.FAIL_LINK),
                        parts(CaseKey.FAIL_NODE),
                        modelOptions(),
                        new LinkDefaults(values.get(CaseKey.BANDWIDTH), values.get(CaseKey.LATENCY)))
                .resolve(notes);
        // A placement marks the problem as one whose bounds must hold for every placement.
        return places()
                ? problem.withCollective(
                        problem.collective().withPlacement(Placements.ofNames(problem.network(), List.of())))
                : problem;
    }

    public Model model() {
        return modelOptions().resolve(isSized());
    }

    private boolean isSized() {
        return has(CaseKey.SIZE)
                || (has(CaseKey.COLLECTIVE)
                        && CollectiveExpression.parse(get(CaseKey.COLLECTIVE)).hasSize());
    }

    /** Whether the search chooses the pieces. */
    public boolean anyChunks() {
        return isSized() && !has(CaseKey.CHUNKS);
    }

    public Method method() {
        return has(CaseKey.METHOD) ? Names.parse(Method.class, "method", get(CaseKey.METHOD)) : Method.MEMETIC;
    }

    public Budget budget() {
        if (has(CaseKey.TIME) && has(CaseKey.CPU_TIME)) {
            throw new InputException("time and cpu-time are two budgets for one run: keep one of them");
        }
        Integer steps = number(CaseKey.STEPS, 1);
        Budget budget = SearchLimits.budget(
                has(timeKey()) ? Durations.parse(get(timeKey())) : null,
                number(CaseKey.GENERATIONS, 0),
                steps == null ? 0 : steps,
                SearchLimits.DEFAULT_TIME);
        return new Budget(budget.time(), has(CaseKey.CPU_TIME), budget.generations(), budget.steps());
    }

    /** The key that limits the time. */
    CaseKey timeKey() {
        return has(CaseKey.CPU_TIME) ? CaseKey.CPU_TIME : CaseKey.TIME;
    }

    public GeneticOptions genetic() {
        GeneticOptions options = GeneticOptions.NONE;
        if (has(CaseKey.POPULATION)) {
            options = options.withPopulation(get(CaseKey.POPULATION));
        }
        if (has(CaseKey.CROSSOVER_RATE)) {
            options = options.withCrossoverRate(get(CaseKey.CROSSOVER_RATE));
        }
        if (has(CaseKey.MUTATION_RATE)) {
            options = options.withMutationRate(get(CaseKey.MUTATION_RATE));
        }
        return options;
    }

    /** A run has one thread, so that the other cores can go to other runs. */
    public Settings settings(long seed) {
        Objective objective = has(CaseKey.OBJECTIVE)
                ? Names.parse(Objective.class, "objective", get(CaseKey.OBJECTIVE))
                : Objective.STEPS;
        return new Settings(method(), objective, budget(), genetic().resolve(method()), seed, 1, null, false, places());
    }

    /** Whether the search places the ranks. */
    public boolean places() {
        return has(CaseKey.PLACE) && ModelOptions.isOn("place", get(CaseKey.PLACE));
    }

    /** The shell command that makes the run with this seed. CPU time becomes {@code --time} on one thread. */
    public String command(long seed) {
        List<String> words =
                new ArrayList<>(List.of("lockstep", "evolve", get(CaseKey.NETWORK), get(CaseKey.COLLECTIVE)));
        for (CaseKey key : only(key -> key.compareTo(CaseKey.LABEL) > 0).values.keySet()) {
            String flag = "--" + (key == CaseKey.CPU_TIME ? CaseKey.TIME : key);
            if (key != CaseKey.HOLD_LATENCY && key != CaseKey.PLACE) {
                parts(key).forEach(part -> words.addAll(List.of(flag, part)));
            } else if (ModelOptions.isOn(key.toString(), get(key))) {
                words.add(flag);
            }
        }
        words.addAll(List.of("--seed", Long.toString(seed), "--threads", "1", "-o", "schedule.json.gz"));
        return ShellWords.join(words);
    }

    /** As in {@code mesh:4x4 broadcast, root 5}. */
    @Override
    public String toString() {
        return values.entrySet().stream()
                .map(entry -> switch (entry.getKey()) {
                    case NETWORK, COLLECTIVE -> " " + entry.getValue();
                    case LABEL -> ", " + entry.getValue();
                    default -> ", " + entry.getKey() + " " + entry.getValue();
                })
                .collect(Collectors.joining())
                .replaceFirst("^,? ", "");
    }

    private ModelOptions modelOptions() {
        ModelOptions model = ModelOptions.NONE;
        for (CaseKey key : only(CaseKey::ofModel).values.keySet()) {
            model = model.with(key.toString(), get(key));
        }
        return model;
    }

    private List<String> parts(CaseKey key) {
        if (!has(key)) {
            return List.of();
        }
        return key == CaseKey.FAIL_LINK || key == CaseKey.FAIL_NODE
                ? List.of(get(key).split(AND, -1))
                : List.of(get(key));
    }

    private @Nullable Integer number(CaseKey key, int min) {
        return has(key) ? Names.number(key.toString(), get(key), min, Integer.MAX_VALUE) : null;
    }
}
