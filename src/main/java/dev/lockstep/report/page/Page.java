package dev.lockstep.report.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.lockstep.input.Plural;
import dev.lockstep.input.Quantities;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Costs;
import dev.lockstep.schedule.Model;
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
            "dom.js",
            "chunks.js",
            "time.js",
            "simulation.js",
            "state.js",
            "geometry.js",
            "holders.js",
            "network.js",
            "replay.js",
            "zoom.js",
            "chart-scale.js",
            "occupancy.js",
            "chart.js",
            "chart-pointer.js",
            "verdict.js",
            "links.js",
            "follow.js",
            "listing.js",
            "controls.js");

    private Page() {}

    public static void write(ScheduleAnalysis analysis, Writer out) throws IOException {
        Schedule schedule = analysis.schedule();
        DrawnSchedule drawing = new DrawnSchedule(schedule);
        NetworkDrawing network = new NetworkDrawing(drawing.network(), drawing.layout());
        String data = new JsonMapper()
                .writer(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
                .writeValueAsString(PageData.of(analysis, drawing));
        StringSubstitutor placeholders = new StringSubstitutor(Map.of(
                "title", Svg.text(title(schedule)),
                "model", describe(schedule.model()),
                "markers", NetworkDrawing.markers(PageData.COLOURS),
                "wires", network.wires(drawing.inBytes()),
                "nodes", network.nodes(),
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
        String size = collective.isSized() ? " of " + Quantities.formatBytes(collective.bytes()) : "";
        return collective + size + root + " on " + schedule.network();
    }

    /** With the costs that decide the times of a timed schedule. */
    private static String describe(Model model) {
        if (model.costs() instanceof Costs.Bytes costs) {
            return model + ", start-up " + Quantities.formatTime(costs.startup())
                    + (costs.holdLatency() ? ", latency holds the channels" : "");
        }
        Costs.Flits costs = model.flitCosts();
        return model.isTimed()
                ? model + ", " + Plural.count(costs.router().flits(), "flit") + ", buffers of "
                        + costs.router().buffer() + ", start-up " + Plural.count(costs.startup(), "cycle")
                : model.toString();
    }

    private static String resources(List<String> names) throws IOException {
        StringBuilder text = new StringBuilder();
        for (String name : names) {
            text.append(IOUtils.resourceToString("/dev/lockstep/report/page/" + name, UTF_8));
        }
        return text.toString();
    }
}
