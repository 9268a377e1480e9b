package dev.lockstep.experiment.plan;

import dev.lockstep.input.Names;
import dev.lockstep.schedule.CollectiveExpression;
import dev.lockstep.schedule.Model;
import dev.lockstep.search.Settings.Method;
import dev.lockstep.search.Settings.Objective;
import dev.lockstep.workflow.SearchLimits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Keys with lists of values, which stand for every combination of them.
 *
 * @param top the members of the file's top level
 */
record ParameterGrid(YamlNode source, Map<String, YamlNode> members, Map<String, YamlNode> top) {
    static final int MAX_RUNS = 100_000;
    static final List<String> KEYS = Stream.concat(
                    Arrays.stream(CaseKey.values()).map(CaseKey::toString), Stream.of("seeds"))
            .toList();

    private static final List<CaseKey> OPTIONAL = List.of(CaseKey.FAIL_LINK, CaseKey.FAIL_NODE);

    /** One of a key's values, with its place in the file. */
    record LocatedValue(String text, YamlNode source) {}

    /** An inner grid, which inherits the keys that it does not give. Time and generations are replaced as one budget. */
    ParameterGrid with(YamlNode inner, List<String> known) {
        Map<String, YamlNode> own = inner.members(known);
        Map<String, YamlNode> merged = new HashMap<>(members);
        List<String> budget = Arrays.stream(CaseKey.values())
                .filter(CaseKey::ofBudget)
                .map(CaseKey::toString)
                .toList();
        if (budget.stream().anyMatch(own::containsKey)) {
            budget.forEach(merged::remove);
        }
        merged.putAll(own);
        return new ParameterGrid(inner, merged, top);
    }

    /** A grid for each item of a key such as {@code cases}, or this one if it lacks the key. */
    List<ParameterGrid> split(String key, List<String> known) {
        YamlNode list = members.get(key);
        return list == null
                ? List.of(this)
                : list.items().stream().map(item -> with(item, known)).toList();
    }

    /** A count stands for the seeds from 1, and a list for itself. */
    List<Long> seeds() {
        YamlNode seeds = members.get("seeds");
        if (seeds == null) {
            return List.of(SearchLimits.DEFAULT_SEED);
        }
        if (!seeds.isList()) {
            return LongStream.rangeClosed(1, seeds.number("seeds, unless a list,", 1, MAX_RUNS))
                    .boxed()
                    .toList();
        }
        return seeds.items().stream()
                .map(seed -> (long) seed.number("a seed", 0, Integer.MAX_VALUE))
                .distinct()
                .toList();
    }

    /** The last key varies fastest. The drawn values stand in for the keys that this grid does not give. */
    List<Map<CaseKey, LocatedValue>> combinations(CaseOptions drawn) {
        List<Map<CaseKey, LocatedValue>> all = List.of(Map.of());
        for (CaseKey key : CaseKey.values()) {
            List<LocatedValue> choices = drawn.has(key) && !members.containsKey(key.toString())
                    ? List.of(new LocatedValue(drawn.get(key), source))
                    : choices(key);
            if ((long) all.size() * choices.size() > MAX_RUNS) {
                throw source.refusal(tooMany());
            }
            if (!choices.isEmpty()) {
                all = all.stream()
                        .flatMap(some -> choices.stream().map(choice -> extended(some, key, choice)))
                        .distinct()
                        .toList();
            }
        }
        return all;
    }

    static String tooMany() {
        return "an experiment may have " + MAX_RUNS + " runs, and this has more: split it, or use fewer seeds";
    }

    private Map<CaseKey, LocatedValue> extended(Map<CaseKey, LocatedValue> some, CaseKey key, LocatedValue choice) {
        Map<CaseKey, LocatedValue> more = new TreeMap<>(some);
        if (!isLeftOut(some, key, choice)) {
            more.put(key, choice);
        }
        return more;
    }

    /** Among several collectives or methods, a root or a genetic setting is only for those that have one. At the top, flits and startup are the machine of cases that minimise cycles; for steps they ask for the table of simulated times. */
    private boolean isLeftOut(Map<CaseKey, LocatedValue> some, CaseKey key, LocatedValue choice) {
        return switch (key) {
            case ROOT ->
                (top.containsKey("sample") || choices(CaseKey.COLLECTIVE).size() > 1) && !hasRoot(some);
            case FLITS -> isFromTop(key) && !inCycles(some) && !isForObjective(key);
            case STARTUP -> isFromTop(key) && !inCycles(some) && !isSized(some) && !isForObjective(key);
            case POPULATION, CROSSOVER_RATE, MUTATION_RATE -> {
                LocatedValue method = some.get(CaseKey.METHOD);
                yield method != null
                        && !applies(key, method)
                        && choices(CaseKey.METHOD).stream().anyMatch(other -> applies(key, other));
            }
            default -> OPTIONAL.contains(key) && Names.fold(choice.text()).equals("none");
        };
    }

    private boolean isFromTop(CaseKey key) {
        return Objects.equals(members.get(key.toString()), top.get(key.toString()));
    }

    /** Whether a key has one value, and every case minimises its cycles on that machine. */
    private boolean isForObjective(CaseKey key) {
        List<LocatedValue> objectives = choices(CaseKey.OBJECTIVE);
        return choices(key).size() == 1
                && objectives.size() == 1
                && Names.fold(objectives.get(0).text()).equals(Names.of(Objective.CYCLES));
    }

    private static boolean inCycles(Map<CaseKey, LocatedValue> some) {
        LocatedValue sync = some.get(CaseKey.SYNC);
        return sync != null && Names.fold(sync.text()).equals(Names.of(Model.Sync.TIMED)) && !isSized(some);
    }

    private static boolean applies(CaseKey key, LocatedValue method) {
        return key.appliesTo(method.source().within(() -> Names.parse(Method.class, "method", method.text())));
    }

    private static boolean hasRoot(Map<CaseKey, LocatedValue> some) {
        LocatedValue collective = Objects.requireNonNull(some.get(CaseKey.COLLECTIVE));
        return collective
                .source()
                .within(() -> CollectiveExpression.parse(collective.text()).takesRoot());
    }

    private static boolean isSized(Map<CaseKey, LocatedValue> some) {
        LocatedValue collective = some.get(CaseKey.COLLECTIVE);
        return some.containsKey(CaseKey.SIZE)
                || (collective != null
                        && collective
                                .source()
                                .within(() -> CollectiveExpression.parse(collective.text())
                                        .hasSize()));
    }

    private List<LocatedValue> choices(CaseKey key) {
        YamlNode value = members.get(key.toString());
        if (value == null) {
            if (key == CaseKey.NETWORK || key == CaseKey.COLLECTIVE) {
                throw source.refusal("no " + key + " is given here: add one, as in '"
                        + (key == CaseKey.NETWORK ? "network: mesh:4x4'" : "collective: alltoall'"));
            }
            return List.of();
        }
        boolean set = key == CaseKey.SENDERS || key == CaseKey.RECEIVERS;
        if (set && value.items().stream().noneMatch(YamlNode::isList)) {
            return List.of(joined(value, ","));
        }
        List<LocatedValue> choices = new ArrayList<>();
        for (YamlNode item : value.items()) {
            if (set || OPTIONAL.contains(key)) {
                choices.add(joined(item, set ? "," : CaseOptions.AND));
            } else if (key == CaseKey.NETWORK
                    && !choices.isEmpty()
                    && item.text().matches("[0-9]+(\\+.*)?")) {
                // In brackets, YAML cuts kautz:3,2 in two.
                LocatedValue start = choices.remove(choices.size() - 1);
                choices.add(new LocatedValue(start.text() + "," + item.text(), start.source()));
            } else {
                choices.add(new LocatedValue(item.text(), item));
            }
        }
        return choices;
    }

    private static LocatedValue joined(YamlNode list, String separator) {
        return new LocatedValue(list.items().stream().map(YamlNode::text).collect(Collectors.joining(separator)), list);
    }
}
