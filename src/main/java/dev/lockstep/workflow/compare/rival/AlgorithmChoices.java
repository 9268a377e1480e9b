package dev.lockstep.workflow.compare.rival;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The ways to choose one algorithm for each term of a sum. */
public final class AlgorithmChoices {
    private static final int MAX_CHOICES = 16;

    private AlgorithmChoices() {}

    /** Every combination of names, by term. Where those are too many, the longest lists lose their last names. */
    public static List<List<String>> of(List<List<String>> byTerm) {
        List<List<String>> kept = new ArrayList<>(byTerm);
        while (kept.stream().mapToDouble(List::size).reduce(1, (a, b) -> a * b) > MAX_CHOICES) {
            List<String> longest = Collections.max(kept, Comparator.comparingInt(List::size));
            kept.set(kept.lastIndexOf(longest), longest.subList(0, longest.size() - 1));
        }
        List<List<String>> choices = List.of(List.of());
        for (List<String> names : kept) {
            choices = choices.stream()
                    .flatMap(choice -> names.stream()
                            .map(name -> Stream.concat(choice.stream(), Stream.of(name))
                                    .toList()))
                    .toList();
        }
        return choices;
    }

    /** As in {@code ring + pairwise}, or {@code ring} if all terms use that. */
    public static String name(List<String> choice) {
        return Set.copyOf(choice).size() == 1 ? choice.get(0) : String.join(" + ", choice);
    }
}
