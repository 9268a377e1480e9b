package dev.lockstep.experiment.plan;

import dev.lockstep.input.Names;
import dev.lockstep.schedule.Kind;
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

/** Keys with lists of values, which stand for every combination of them. */
record Block(Yaml source, Map<String, Yaml> members) {
    static final int MAX_RUNS = 100_000;
    static final List<String> KEYS = Stream.concat(Arrays.stream(Key.values()).map(Key::toString), Stream.of("seeds"))
            .toList();

    private static final List<Key> OPTIONAL = List.of(Key.FAIL_LINK, Key.FAIL_NODE);

    /** One of a key's values, and where it stands. */
    record Choice(String text, Yaml source) {}

    /** An inner block, with this one's keys where it is silent. Time and generations are replaced as one budget. */
    Block with(Yaml inner, List<String> known) {
        Map<String, Yaml> own = inner.members(known);
        Map<String, Yaml> merged = new HashMap<>(members);
        List<String> budget = List.of(Key.TIME.toString(), Key.GENERATIONS.toString());
        if (budget.stream().anyMatch(own::containsKey)) {
            budget.forEach(merged::remove);
        }
        merged.putAll(own);
        return new Block(inner, merged);
    }

    /** A block for each item of a key such as {@code cases}, or this one if it lacks the key. */
    List<Block> split(String key, List<String> known) {
        Yaml list = members.get(key);
        return list == null
                ? List.of(this)
                : list.items().stream().map(item -> with(item, known)).toList();
    }

    /** A count stands for the seeds from 1, and a list for itself. */
    List<Long> seeds() {
        Yaml seeds = members.get("seeds");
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

    /** The last key varies fastest. */
    List<Map<Key, Choice>> combinations() {
        List<Map<Key, Choice>> all = List.of(Map.of());
        for (Key key : Key.values()) {
            List<Choice> choices = choices(key);
            if ((long) all.size() * choices.size() > MAX_RUNS) {
                throw source.refusal(tooMany());
            }
            if (!choices.isEmpty()) {
                all = all.stream()
                        .flatMap(some -> choices.stream().map(choice -> extended(some, key, choice)))
                        .toList();
            }
        }
        return all;
    }

    static String tooMany() {
        return "an experiment may have " + MAX_RUNS + " runs, and this has more: split it, or use fewer seeds";
    }

    /** Among several collectives, a root is for those that have one. */
    private Map<Key, Choice> extended(Map<Key, Choice> some, Key key, Choice choice) {
        boolean idle = key == Key.ROOT
                ? choices(Key.COLLECTIVE).size() > 1 && !hasRoot(some)
                : OPTIONAL.contains(key) && Names.fold(choice.text()).equals("none");
        Map<Key, Choice> more = new TreeMap<>(some);
        if (!idle) {
            more.put(key, choice);
        }
        return more;
    }

    private static boolean hasRoot(Map<Key, Choice> some) {
        Choice collective = Objects.requireNonNull(some.get(Key.COLLECTIVE));
        Kind kind =
                collective.source().within(() -> Kind.parse(collective.text().split(":", 2)[0]));
        return kind.fromRoot() || kind.toRoot();
    }

    private List<Choice> choices(Key key) {
        Yaml value = members.get(key.toString());
        if (value == null) {
            if (key == Key.NETWORK || key == Key.COLLECTIVE) {
                throw source.refusal("no " + key + " is given here: add one, as in '"
                        + (key == Key.NETWORK ? "network: mesh:4x4'" : "collective: alltoall'"));
            }
            return List.of();
        }
        boolean set = key == Key.SENDERS || key == Key.RECEIVERS;
        if (set && value.items().stream().noneMatch(Yaml::isList)) {
            return List.of(together(value, ","));
        }
        List<Choice> choices = new ArrayList<>();
        for (Yaml item : value.items()) {
            if (set || OPTIONAL.contains(key)) {
                choices.add(together(item, set ? "," : Options.AND));
            } else if (key == Key.NETWORK && !choices.isEmpty() && item.text().matches("[0-9]+(\\+.*)?")) {
                // In brackets, YAML cuts kautz:3,2 in two.
                Choice start = choices.remove(choices.size() - 1);
                choices.add(new Choice(start.text() + "," + item.text(), start.source()));
            } else {
                choices.add(new Choice(item.text(), item));
            }
        }
        return choices;
    }

    private static Choice together(Yaml list, String joint) {
        return new Choice(list.items().stream().map(Yaml::text).collect(Collectors.joining(joint)), list);
    }
}
