package dev.lockstep.format.network;

import dev.lockstep.format.CellSplitter;
import dev.lockstep.format.Csv.CsvRow;
import dev.lockstep.input.InputException;
import dev.lockstep.input.Limit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jgrapht.alg.util.UnionFind;

/** The GPUs in the matrix that {@code nvidia-smi topo -m} prints, and the NVLinks that it shows between them. */
final class NvidiaMatrix {
    private static final Pattern FIRST_ROW = Pattern.compile("(?m)^[\\h\"]*GPU0[\\h,;\"]+X(?:[\\h,;\"]|$)");
    private static final Pattern UNDERLINE = Pattern.compile("\\e?\\[[0-9;]*m");
    private static final String GPU = "GPU[0-9]+";
    private static final String PATH = "NV[0-9]+|[A-Z][A-Z0-9]{2,3}";

    private final List<CsvRow> rows = new ArrayList<>();
    private final int[][] links;
    private List<String> headings = List.of();

    NvidiaMatrix(NetworkFile file) {
        List<String> lines =
                UNDERLINE.matcher(file.text()).replaceAll("").lines().toList();
        for (int i = 0; i < lines.size(); i++) {
            CsvRow row = new CsvRow(i + 1, CellSplitter.words(lines.get(i).replaceAll("[,;\"]", " ")));
            if (row.cell(0).matches(GPU) && row.cell(1).matches(GPU + ".*")) {
                headings = row.cells().stream()
                        .filter(cell -> cell.matches(GPU + ".*"))
                        .toList();
            } else if (row.cell(0).matches(GPU) && row.cell(1).matches("(?!CPU)[A-Z]{1,4}[0-9]*")) {
                rows.add(row);
            }
        }
        if (!headings.isEmpty() && headings.size() != rows.size()) {
            throw new InputException(file + " has columns for " + headings.size() + " GPUs and rows for " + rows.size()
                    + headings.stream()
                            .filter(heading -> heading.matches(GPU + "GPU.*"))
                            .findFirst()
                            .map(fused -> ", and '" + fused + "' has lost a tab")
                            .orElse("")
                    + ": paste one whole matrix");
        }
        Limit.NODES.check(file.toString(), rows.size());
        links = new int[rows.size()][rows.size()];
        IntStream.range(0, rows.size()).forEach(gpu -> rows.get(gpu).within(file.path(), () -> fill(gpu)));
    }

    static boolean recognises(String text) {
        return text.contains("GPU0")
                && FIRST_ROW.matcher(UNDERLINE.matcher(text).replaceAll("")).find();
    }

    int gpus() {
        return rows.size();
    }

    String name(int gpu) {
        return rows.get(gpu).cell(0);
    }

    int links(int from, int to) {
        return links[from][to];
    }

    /** The largest count in a GPU's row. */
    int mostLinks(int gpu) {
        return Arrays.stream(links[gpu]).max().orElseThrow();
    }

    int allLinks(int gpu) {
        return Arrays.stream(links[gpu]).sum();
    }

    /** The groups of GPUs that NVLinks connect, each in order. */
    List<List<Integer>> islands() {
        UnionFind<Integer> islands =
                new UnionFind<>(IntStream.range(0, gpus()).boxed().collect(Collectors.toSet()));
        for (int from = 0; from < gpus(); from++) {
            for (int to = 0; to < gpus(); to++) {
                if (links[from][to] > 0) {
                    islands.union(from, to);
                }
            }
        }
        return List.copyOf(IntStream.range(0, gpus())
                .boxed()
                .collect(Collectors.groupingBy(islands::find, LinkedHashMap::new, Collectors.toList()))
                .values());
    }

    private void fill(int gpu) {
        for (int other = 0; other < gpus(); other++) {
            String cell = cell(gpu, other);
            if (!cell.matches(other == gpu ? "X" : PATH)) {
                throw new InputException("the row of " + name(gpu) + " has '" + cell + "' in column " + (other + 1)
                        + ": paste the whole matrix, with each row on one line and a blank between cells");
            }
            links[gpu][other] = cell.startsWith("NV") ? NamedNetworkBuilder.capacity(cell.substring(2)) : 0;
        }
    }

    /**
     * Pasting may lose the tab after the last GPU's column, which turns {@code NV4} and {@code 0-7} into {@code NV40-7}.
     * The matrix is symmetric, so the last row has that column too.
     */
    private String cell(int gpu, int other) {
        String cell = rows.get(gpu).cell(other + 1);
        String mirror = other == gpu ? "X" : rows.get(other).cell(gpu + 1);
        boolean fused = other == headings.size() - 1 && !headings.get(other).matches(GPU);
        return fused && cell.startsWith(mirror) ? mirror : cell;
    }
}
