package dev.lockstep.cli;

import dev.lockstep.input.Plural;
import dev.lockstep.workflow.compare.Standing;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Who wins at which sizes, in sentences.
 *
 * @param rivalPrefix what stands before a rival's name
 * @param sizes puts some sizes, given by their indices, in words
 */
record CompareVerdicts(List<Standing> standings, String rivalPrefix, Function<List<Integer>, String> sizes) {
    /** As in {@code 1, 4 and 16 flits}. */
    static String flits(List<? extends Number> flits) {
        List<String> words =
                new ArrayList<>(flits.stream().map(Object::toString).toList());
        words.set(words.size() - 1, Plural.count(flits.get(flits.size() - 1).longValue(), "flit"));
        return listed(words);
    }

    /** As in {@code a, b and c}. */
    static String listed(List<String> words) {
        int last = words.size() - 1;
        return last == 0 ? words.get(0) : String.join(", ", words.subList(0, last)) + " and " + words.get(last);
    }

    List<String> winners() {
        return sentences(standing -> standing.speedup() > 1
                ? "The evolved schedule wins"
                : rivalPrefix + " '" + standing.rival() + (standing.speedup() < 1 ? "' wins" : "' ties"));
    }

    List<String> changes() {
        List<String> changes = IntStream.range(1, standings.size())
                .filter(size -> !standings
                        .get(size - 1)
                        .winner()
                        .equals(standings.get(size).winner()))
                .mapToObj(size -> "The winner changes from '"
                        + standings.get(size - 1).winner() + "' to '"
                        + standings.get(size).winner() + "' between " + sizes.apply(List.of(size - 1, size)) + ".")
                .toList();
        return changes.isEmpty() && standings.size() > 1 ? List.of("The winner is the same at every size.") : changes;
    }

    List<String> fastestRivals() {
        return sentences(standing -> "The fastest rival is '" + standing.rival() + "'");
    }

    private List<String> sentences(Function<Standing, String> verdict) {
        return IntStream.range(0, standings.size())
                .boxed()
                .collect(Collectors.groupingBy(
                        size -> verdict.apply(standings.get(size)), LinkedHashMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .map(alike -> alike.getKey() + " at " + sizes.apply(alike.getValue()) + ".")
                .toList();
    }
}
