package dev.lockstep.report;

import dev.lockstep.report.PlotSeries.Role;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.font.FontRenderContext;
import java.awt.geom.Line2D;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.text.WordUtils;

/** Lays out a plot from the top: its title, a grid of panels, and one legend. Text is drawn as outlines, so a file needs no font. */
final class PlotDrawing {
    static final Font FONT = new Font(Font.SANS_SERIF, Font.PLAIN, 13);

    private static final Font BOLD = FONT.deriveFont(Font.BOLD);
    private static final FontRenderContext METRICS = new FontRenderContext(null, true, true);

    /** A column of a paper. Several panels share two columns. */
    private static final int COLUMN = 480;

    private static final int LINE = 19;
    private static final int MARGIN = 10;
    private static final int SAMPLE = 34;

    private final List<Consumer<Graphics2D>> parts = new ArrayList<>();
    private final int width;
    private int height = MARGIN / 2;

    /**
     * Takes series of no more names than there are styles, with points that the axes can show.
     *
     * @param title empty for none
     */
    PlotDrawing(String title, PlotAxis x, PlotAxis y, List<PlotSeries> series) {
        Map<String, List<PlotSeries>> panels = series.stream()
                .collect(Collectors.groupingBy(PlotSeries::panel, LinkedHashMap::new, Collectors.toList()));
        width = panels.size() > 1 ? 2 * COLUMN : COLUMN;
        height += addHeading(title, 0, width);
        Map<String, SeriesStyle> legend = styles(series);
        addPanels(List.copyOf(panels.values()), x, y, legend);
        addLegend(legend);
    }

    int width() {
        return width;
    }

    int height() {
        return height;
    }

    void paint(Graphics2D canvas) {
        canvas.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        canvas.setColor(Color.WHITE);
        canvas.fillRect(0, 0, width, height);
        for (Consumer<Graphics2D> part : parts) {
            Graphics2D own = (Graphics2D) canvas.create();
            part.accept(own);
            own.dispose();
        }
    }

    private static Map<String, SeriesStyle> styles(List<PlotSeries> series) {
        Map<String, SeriesStyle> styles = new LinkedHashMap<>();
        int coloured = 0;
        for (Role role : Role.values()) {
            for (String name : series.stream()
                    .filter(one -> one.role() == role)
                    .map(PlotSeries::name)
                    .distinct()
                    .toList()) {
                styles.put(
                        name,
                        switch (role) {
                            case LINE -> SeriesStyle.ofLine(coloured++);
                            case LIMIT -> SeriesStyle.ofLine(coloured++).withoutSymbol();
                            case REFERENCE -> SeriesStyle.REFERENCE;
                            case CROSSES -> SeriesStyle.CROSSES;
                        });
            }
        }
        return styles;
    }

    private void addPanels(List<List<PlotSeries>> panels, PlotAxis x, PlotAxis y, Map<String, SeriesStyle> styles) {
        int columns = switch (panels.size()) {
            case 1 -> 1;
            case 2, 4 -> 2;
            default -> panels.size() <= 12 ? 3 : 4;
        };
        for (int first = 0; first < panels.size(); first += columns) {
            int panelWidth = width / columns;
            int panelHeight = 3 * panelWidth / 5;
            List<List<PlotSeries>> row = panels.subList(first, Math.min(first + columns, panels.size()));
            height += IntStream.range(0, row.size())
                    .map(column -> addHeading(row.get(column).get(0).panel(), column * panelWidth, panelWidth))
                    .max()
                    .orElseThrow();
            for (int column = 0; column < row.size(); column++) {
                PlotPanel panel = new PlotPanel(x, y, panelWidth, panelHeight);
                panel.showTitles(first + column + columns >= panels.size(), column == 0);
                fill(panel, row.get(column), styles);
                int left = column * panelWidth;
                int top = height;
                parts.add(canvas -> {
                    canvas.translate(left, top);
                    panel.paint(canvas);
                });
            }
            height += panelHeight;
        }
    }

    private static void fill(PlotPanel panel, List<PlotSeries> series, Map<String, SeriesStyle> styles) {
        SeriesStyle before = SeriesStyle.CROSSES;
        for (PlotSeries one : series) {
            before = one.role() == Role.CROSSES ? before.asCrosses() : Objects.requireNonNull(styles.get(one.name()));
            panel.add(one, one.role() == Role.REFERENCE && one.points().size() == 1 ? before.asDash() : before);
        }
    }

    /** Centred at the present height. Returns the height that it takes. */
    private int addHeading(String text, int left, int room) {
        List<String> lines = wrapped(text, BOLD, room - 2 * MARGIN);
        for (int line = 0; line < lines.size(); line++) {
            addText(lines.get(line), BOLD, left + (room - widthOf(lines.get(line), BOLD)) / 2, height + line * LINE);
        }
        return lines.size() * LINE;
    }

    /** Row by row, in as many columns as fit. A line without a name has no entry. */
    private void addLegend(Map<String, SeriesStyle> styles) {
        List<String> names =
                styles.keySet().stream().filter(name -> !name.isEmpty()).toList();
        int[] cells = IntStream.iterate(names.size(), columns -> columns > 1, columns -> columns - 1)
                .mapToObj(columns -> legendCells(names, columns))
                .filter(widths -> Arrays.stream(widths).sum() <= width)
                .findFirst()
                .orElseGet(() -> legendCells(names, 1));
        for (int first = 0; first < names.size(); first += cells.length) {
            int left = (width - Arrays.stream(cells).sum()) / 2 + MARGIN;
            int lines = 0;
            for (int column = 0; column < cells.length && first + column < names.size(); left += cells[column++]) {
                String name = names.get(first + column);
                List<String> text = wrapped(name, FONT, cells[column] - SAMPLE - 2 * MARGIN);
                addSample(Objects.requireNonNull(styles.get(name)), left, height + LINE / 2.0);
                for (int line = 0; line < text.size(); line++) {
                    addText(text.get(line), FONT, left + SAMPLE + MARGIN / 2, height + line * LINE);
                }
                lines = Math.max(lines, text.size());
            }
            height += lines * LINE;
        }
        height += MARGIN / 2;
    }

    /** The width of each column. */
    private int[] legendCells(List<String> names, int columns) {
        int[] cells = new int[columns];
        for (int entry = 0; entry < names.size(); entry++) {
            cells[entry % columns] = Math.max(
                    cells[entry % columns], Math.min(width, SAMPLE + 2 * MARGIN + widthOf(names.get(entry), FONT)));
        }
        return cells;
    }

    private void addSample(SeriesStyle style, int left, double middle) {
        parts.add(canvas -> {
            if (style.stroke() != null) {
                canvas.setColor(style.colour());
                canvas.setStroke(style.stroke());
                canvas.draw(new Line2D.Double(left, middle, left + SAMPLE, middle));
            }
            style.marker(0).paint(canvas, left + SAMPLE / 2.0, middle, 0);
        });
    }

    private void addText(String text, Font font, int left, int top) {
        parts.add(canvas -> {
            canvas.setColor(Color.BLACK);
            canvas.fill(font.createGlyphVector(METRICS, text).getOutline(left, top + LINE - 5f));
        });
    }

    private static List<String> wrapped(String text, Font font, int room) {
        int whole = widthOf(text, font);
        return whole <= room
                ? text.lines().toList()
                : WordUtils.wrap(text, 9 * room * text.length() / (10 * whole), "\n", true)
                        .lines()
                        .toList();
    }

    private static int widthOf(String text, Font font) {
        return (int) Math.ceil(font.getStringBounds(text, METRICS).getWidth());
    }
}
