package dev.lockstep.format.export.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;

/** Cuts lists into runs. */
final class Runs {
    private Runs() {}

    /** The longest sublists, up to a length, in which each item continues the one before it. */
    static <T> List<List<T>> of(List<T> items, int longest, BiPredicate<T, T> continues) {
        List<List<T>> runs = new ArrayList<>();
        int first = 0;
        for (int end = 1; end <= items.size(); end++) {
            if (end == items.size() || end - first == longest || !continues.test(items.get(end - 1), items.get(end))) {
                runs.add(items.subList(first, end));
                first = end;
            }
        }
        return runs;
    }
}
