package dev.lockstep.report.page;

import dev.lockstep.input.Names;
import dev.lockstep.network.Network;
import dev.lockstep.report.page.layout.BoundingBox;
import dev.lockstep.report.page.layout.Layout;
import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.Model.Duplex;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.validate.Violation;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the page's script reads, as maps and lists for JSON. Steps count from 0. */
final class PageData {
    /** The transfers' colours, and last that of a fault. */
    static final List<String> COLOURS =
            Stream.concat(NetworkDrawing.COLOURS.stream(), Stream.of("#d6202a")).toList();

    private final ScheduleAnalysis analysis;
    private final Schedule schedule;
    private final Network network;
    private final Layout layout;
    private final TransferTracks tracks;

    PageData(ScheduleAnalysis analysis, Layout layout) {
        this.analysis = analysis;
        this.layout = layout;
        schedule = analysis.schedule();
        network = schedule.network();
        tracks = new TransferTracks(schedule, layout);
    }

    Map<String, @Nullable Object> all() {
        BoundingBox box = layout.box();
        Map<String, @Nullable Object> data = new LinkedHashMap<>();
        data.put("names", network.names());
        data.put("channels", network.channels());
        data.put(
                "box",
                List.of(
                        box.corner().x(),
                        box.corner().y(),
                        box.size().x(),
                        box.size().y()));
        data.put("radius", Layout.RADIUS);
        data.put("stroke", layout.stroke());
        data.put("colours", COLOURS);
        data.put(
                "tracks",
                IntStream.range(0, tracks.all().size()).mapToObj(this::track).toList());
        data.put("payload", Names.of(schedule.collective().payload()));
        data.put("senders", schedule.collective().senders());
        data.put("slotted", schedule.model().switching() == Switching.TDM);
        data.put("length", schedule.length());
        data.put(
                "steps",
                IntStream.range(0, schedule.steps().size()).mapToObj(this::step).toList());
        data.put("bound", analysis.bound() == null ? null : bound(analysis.bound()));
        data.put("claimed", analysis.claimed() == null ? null : bound(analysis.claimed()));
        data.put("violationCount", analysis.verdict().count());
        data.put(
                "violations",
                analysis.verdict().violations().stream()
                        .map(PageData::violation)
                        .toList());
        data.putAll(SimulationData.of(analysis));
        return data;
    }

    /** Two tracks have the same capacity if they cannot both carry a transfer at once. */
    private Map<String, Object> track(int number) {
        TransferTracks.Track track = tracks.all().get(number);
        boolean shared = schedule.model().duplex() == Duplex.HALF && number < network.channels();
        List<List<double[]>> shaft = track.shaft().pieces().stream()
                .map(piece -> piece.stream()
                        .map(point -> new double[] {Svg.rounded(point.x()), Svg.rounded(point.y())})
                        .toList())
                .toList();
        return Map.of(
                "to",
                track.to(),
                "name",
                track.name(),
                "capacity",
                shared ? network.link(number) : number,
                "shaft",
                shaft);
    }

    /** A transfer is origin, target, piece, 1 for a copy, colour, sender, and then the track of each hop. */
    private List<int[]> step(int step) {
        List<Transfer> transfers = schedule.steps().get(step);
        return IntStream.range(0, transfers.size())
                .mapToObj(index -> {
                    Transfer transfer = transfers.get(index);
                    IntStream head = IntStream.of(
                            transfer.origin(),
                            transfer.target(),
                            transfer.chunk(),
                            transfer.op() == Transfer.Op.COPY ? 1 : 0,
                            tracks.colour(step, index),
                            transfer.sender());
                    return IntStream.concat(head, Arrays.stream(tracks.route(step, index)))
                            .toArray();
                })
                .toList();
    }

    private static Map<String, Object> bound(Bound bound) {
        return Map.of(
                "steps", bound.steps(),
                "kind", bound.kind(),
                "reason", bound.reason(),
                "bottleneck", bound.bottleneck());
    }

    private static Map<String, Object> violation(Violation violation) {
        return Map.of(
                "kind", violation.kind().toString(),
                "message", violation.message(),
                "step", violation.step().orElse(Integer.MAX_VALUE) - 1,
                "transfers", violation.transfers(),
                "channels", violation.channels(),
                "nodes", violation.nodes());
    }
}
