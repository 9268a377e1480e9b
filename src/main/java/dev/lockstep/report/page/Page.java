package dev.lockstep.report.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.lockstep.report.page.layout.Layout;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Schedule;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.IOUtils;
import org.apache.commons.text.StringSubstitutor;

/** Writes one HTML file that needs nothing else: the network as SVG, the schedule as JSON, the styles and scripts. */
public final class Page {
    private static final List<String> STYLES = List.of("page.css", "network.css");

    /** They run as one script, in this order. */
    private static final List<String> SCRIPTS = List.of(
            "schedule.js",
            "state.js",
            "dom.js",
            "geometry.js",
            "network.js",
            "zoom.js",
            "occupancy.js",
            "chart.js",
            "verdict.js",
            "follow.js",
            "replay.js",
            "controls.js");

    private Page() {}

    public static void write(ScheduleAnalysis analysis, Writer out) throws IOException {
        Schedule schedule = analysis.schedule();
        Layout layout = new Layout(schedule.network());
        NetworkDrawing drawing = new NetworkDrawing(schedule.network(), layout);
        String data = new JsonMapper()
                .writer(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
                .writeValueAsString(new PageData(analysis, layout).all());
        StringSubstitutor placeholders = new StringSubstitutor(Map.of(
                "title", Svg.text(title(schedule)),
                "model", schedule.model().toString(),
                "markers", NetworkDrawing.markers(PageData.COLOURS),
                "wires", drawing.wires(),
                "nodes", drawing.nodes(),
                "data", data.replace("<", "\\u003c"),
                "styles", resources(STYLES),
                "scripts", resources(SCRIPTS)));
        out.write(placeholders.setDisableSubstitutionInValues(true).replace(resources(List.of("page.html"))));
    }

    private static String title(Schedule schedule) {
        Collective collective = schedule.collective();
        String root = collective.root() < 0
                ? ""
                : (collective.kind().fromRoot() ? " from " : " to ")
                        + schedule.network().name(collective.root());
        return collective + root + " on " + schedule.network();
    }

    private static String resources(List<String> names) throws IOException {
        StringBuilder text = new StringBuilder();
        for (String name : names) {
            text.append(IOUtils.resourceToString("/dev/lockstep/report/page/" + name, UTF_8));
        }
        return text.toString();
    }
}
