package dev.lockstep.experiment.table;

import dev.lockstep.experiment.plan.CaseKey;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** Rows that form one line of a plot over network size. */
record SizeSeries(List<CaseResult> rows) {
    private static final int MIN_SIZES = 3;

    SizeSeries {
        rows = rows.stream()
                .sorted(Comparator.comparingInt(row -> row.identity().terminals()))
                .toList();
    }

    /** By the network's spec without its first sizes, such as {@code mesh} or {@code spidergon+fat:2}. */
    static Map<String, List<CaseResult>> byFamily(List<CaseResult> rows) {
        return grouped(rows, row -> row.value(CaseKey.NETWORK).replaceFirst(":[^+]*", ""));
    }

    /** The groups that make a line: enough sizes, and one row of each. */
    static <K> Map<K, SizeSeries> of(List<CaseResult> rows, Function<CaseResult, K> group) {
        Map<K, SizeSeries> lines = new LinkedHashMap<>();
        grouped(rows, group).forEach((key, members) -> lines.put(key, new SizeSeries(members)));
        lines.values().removeIf(line -> !line.isLine());
        return lines;
    }

    static <K> Map<K, List<CaseResult>> grouped(List<CaseResult> rows, Function<CaseResult, K> group) {
        return rows.stream().collect(Collectors.groupingBy(group, LinkedHashMap::new, Collectors.toList()));
    }

    boolean isLine() {
        return rows.size() >= MIN_SIZES && Arrays.stream(sizes()).distinct().count() == rows.size();
    }

    double[] sizes() {
        return values(row -> row.identity().terminals());
    }

    double[] values(ToDoubleFunction<CaseResult> value) {
        return rows.stream().mapToDouble(value).toArray();
    }
}
