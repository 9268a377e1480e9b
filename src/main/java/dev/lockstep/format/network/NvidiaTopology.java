package dev.lockstep.format.network;

import dev.lockstep.format.CellSplitter;
import dev.lockstep.format.Csv.CsvRow;
import dev.lockstep.input.InputException;
import dev.lockstep.network.ChannelFigures;
import dev.lockstep.network.Network;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Reads the matrix that {@code nvidia-smi topo -m} prints: the GPUs are the terminals, and only NVLinks join them. */
final class NvidiaTopology {
    private static final Pattern FIRST_ROW = Pattern.compile("(?m)^\\h*GPU0[\\h,;]+X(?:[\\h,;]|$)");
    private static final Pattern UNDERLINE = Pattern.compile("\\e?\\[[0-9;]*m");
    private static final String GPU = "GPU[0-9]+";

    /** The NVLinks of one GPU. A matrix that would give it more shows each GPU's total into a switch. */
    private static final int MAX_LINKS = 18;

    private NvidiaTopology() {}

    static boolean recognises(String text) {
        return FIRST_ROW.matcher(text).find();
    }

    static Network read(NetworkFile source) {
        Path file = source.path();
        String text = source.text();
        Consumer<String> notes = source.notes();
        List<CsvRow> rows = gpuRows(file, text);
        int[][] links = new int[rows.size()][rows.size()];
        for (int gpu = 0; gpu < rows.size(); gpu++) {
            int index = gpu;
            rows.get(gpu).within(file, () -> fill(links, index, rows.get(index)));
        }
        List<String> gpus = rows.stream().map(row -> row.cell(0)).toList();
        int[] counts = Arrays.stream(links)
                .flatMapToInt(Arrays::stream)
                .filter(count -> count > 0)
                .toArray();
        if (counts.length == 0) {
            throw new InputException(
                    file + " shows no NVLinks: for GPUs that share one PCIe switch, use switch:" + gpus.size());
        }
        NamedNetworkBuilder builder = new NamedNetworkBuilder(source);
        gpus.forEach(gpu -> builder.add(gpu, false));
        boolean uniform = counts.length == gpus.size() * (gpus.size() - 1)
                && Arrays.stream(counts).distinct().count() == 1;
        if (uniform && gpus.size() > 2 && counts[0] * (gpus.size() - 1) > MAX_LINKS) {
            builder.add("nvswitch", true);
            gpus.forEach(gpu -> builder.connect(gpu, "nvswitch", counts[0], false, ChannelFigures.NONE));
            notes.accept(file + ": read NV" + counts[0] + " between all pairs as " + counts[0]
                    + " links from each GPU into one switch; PCIe and NICs are left out");
        } else {
            connectPairs(builder, gpus, links);
            notes.accept(file + ": read the NVLinks of " + gpus.size() + " GPUs; PCIe and NICs are left out");
        }
        return builder.build();
    }

    private static List<CsvRow> gpuRows(Path file, String text) {
        List<String> lines = UNDERLINE.matcher(text).replaceAll("").lines().toList();
        List<CsvRow> rows = new ArrayList<>();
        long headed = 0;
        for (int i = 0; i < lines.size(); i++) {
            CsvRow row = new CsvRow(i + 1, CellSplitter.words(lines.get(i).replaceAll("[,;]", " ")));
            if (row.cell(0).matches(GPU) && row.cell(1).matches(GPU)) {
                headed = row.cells().stream().filter(cell -> cell.matches(GPU)).count();
            } else if (row.cell(0).matches(GPU) && row.cell(1).matches("(?!CPU)[A-Z]{1,4}[0-9]*")) {
                rows.add(row);
            }
        }
        if (headed > 0 && headed != rows.size()) {
            throw new InputException(file + " has columns for " + headed + " GPUs and rows for " + rows.size()
                    + ": paste one whole matrix");
        }
        return rows;
    }

    private static void fill(int[][] links, int gpu, CsvRow row) {
        for (int other = 0; other < links.length; other++) {
            String cell = row.cell(other + 1);
            if (!cell.matches(other == gpu ? "X" : "NV[0-9]+|[A-Z][A-Z0-9]{2,}")) {
                throw new InputException("the row of " + row.cell(0) + " has '" + cell + "' in column " + (other + 1)
                        + ": paste the whole matrix, with each row on one line");
            }
            links[gpu][other] = cell.startsWith("NV") ? NamedNetworkBuilder.capacity(cell.substring(2)) : 0;
        }
    }

    private static void connectPairs(NamedNetworkBuilder builder, List<String> gpus, int[][] links) {
        for (int from = 0; from < links.length; from++) {
            for (int to = 0; to < links.length; to++) {
                if (links[from][to] > 0) {
                    builder.connect(gpus.get(from), gpus.get(to), links[from][to], true, ChannelFigures.NONE);
                }
            }
        }
    }
}
