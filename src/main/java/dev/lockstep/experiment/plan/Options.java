package dev.lockstep.experiment.plan;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.lockstep.input.Names;
import dev.lockstep.schedule.ModelOptions;
import dev.lockstep.schedule.Problem;
import dev.lockstep.search.GeneticSettings;
import dev.lockstep.search.Settings;
import dev.lockstep.search.Settings.Budget;
import dev.lockstep.search.Settings.Method;
import dev.lockstep.search.Settings.Objective;
import dev.lockstep.workflow.CollectiveOptions;
import dev.lockstep.workflow.Request;
import dev.lockstep.workflow.SearchLimits;
import dev.lockstep.workflow.Times;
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
public record Options(@JsonValue Map<Key, String> values) implements Serializable {
    static final Options NONE = new Options(Map.of());

    /** Joins links that fail together. */
    static final String AND = " and ";

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public Options {
        values = Collections.unmodifiableMap(new TreeMap<>(values));
    }

    /** The value, or an empty one. */
    public String get(Key key) {
        return values.getOrDefault(key, "");
    }

    public boolean has(Key key) {
        return values.containsKey(key);
    }

    public Options with(Key key, String value) {
        Map<Key, String> more = new TreeMap<>(values);
        more.put(key, value);
        return new Options(more);
    }

    public Options only(Predicate<Key> kept) {
        Map<Key, String> fewer = new TreeMap<>(values);
        fewer.keySet().removeIf(kept.negate());
        return new Options(fewer);
    }

    public Options without(Key key) {
        return only(other -> other != key);
    }

    public Problem problem(Folders folders, Consumer<String> notes) {
        ModelOptions model = ModelOptions.NONE;
        for (Key key : only(Key::ofModel).values.keySet()) {
            model = model.with(key.toString(), get(key));
        }
        CollectiveOptions parameters = new CollectiveOptions(
                values.get(Key.ROOT),
                has(Key.SENDERS) ? parts(Key.SENDERS) : null,
                has(Key.RECEIVERS) ? parts(Key.RECEIVERS) : null,
                number(Key.CHUNKS, 1));
        return new Request(
                        folders.network(get(Key.NETWORK)),
                        folders.collective(get(Key.COLLECTIVE)),
                        parameters,
                        parts(Key.FAIL_LINK),
                        parts(Key.FAIL_NODE),
                        model)
                .resolve(notes);
    }

    public Method method() {
        return has(Key.METHOD) ? Names.parse(Method.class, "method", get(Key.METHOD)) : Method.MEMETIC;
    }

    public Budget budget() {
        Integer steps = number(Key.STEPS, 1);
        return SearchLimits.budget(
                has(Key.TIME) ? Times.parse(get(Key.TIME)) : null,
                number(Key.GENERATIONS, 0),
                steps == null ? 0 : steps,
                SearchLimits.DEFAULT_TIME);
    }

    /** A run has one thread, so that its time is CPU time and the cores can go to other runs. */
    public Settings settings(long seed) {
        Objective objective =
                has(Key.OBJECTIVE) ? Names.parse(Objective.class, "objective", get(Key.OBJECTIVE)) : Objective.STEPS;
        return new Settings(method(), objective, budget(), GeneticSettings.DEFAULT, seed, 1, null, false);
    }

    /** The shell command that makes the run with this seed. */
    public String command(long seed) {
        List<String> words = new ArrayList<>(List.of("lockstep", "evolve", get(Key.NETWORK), get(Key.COLLECTIVE)));
        for (Key key : only(key -> key.compareTo(Key.LABEL) > 0).values.keySet()) {
            parts(key).forEach(part -> words.addAll(List.of("--" + key, part)));
        }
        words.addAll(List.of("--seed", Long.toString(seed), "--threads", "1", "-o", "schedule.json.gz"));
        return words.stream()
                .map(word -> word.matches("[\\w.,:+/-]+") ? word : "'" + word.replace("'", "'\\''") + "'")
                .collect(Collectors.joining(" "));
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

    private List<String> parts(Key key) {
        if (!has(key)) {
            return List.of();
        }
        return key == Key.FAIL_LINK || key == Key.FAIL_NODE ? List.of(get(key).split(AND, -1)) : List.of(get(key));
    }

    private @Nullable Integer number(Key key, int least) {
        return has(key) ? Names.number(key.toString(), get(key), least, Integer.MAX_VALUE) : null;
    }
}
