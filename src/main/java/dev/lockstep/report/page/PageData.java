package dev.lockstep.report.page;

import dev.lockstep.input.Names;
import dev.lockstep.network.Network;
import dev.lockstep.report.page.layout.BoundingBox;
import dev.lockstep.report.page.layout.Layout;
import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.CollectiveBandwidth;
import dev.lockstep.schedule.Kind;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Placements;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.validate.Verdict;
import dev.lockstep.validate.Violation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the page's script reads, as maps and lists for JSON. Times are in the model's unit, and steps count from 0. */
final class PageData {
    /** The transfers' colours, and last that of a fault. */
    static final List<String> COLOURS = Stream.concat(
                    NetworkDrawing.COLOURS.stream(), Stream.of(NetworkDrawing.FAULT_COLOUR))
            .toList();

    private final ScheduleAnalysis analysis;
    private final Model model;
    private final DrawnSchedule drawing;
    private final Network network;
    private final Map<String, @Nullable Object> data = new LinkedHashMap<>();

    private PageData(ScheduleAnalysis analysis, DrawnSchedule drawing) {
        this.analysis = analysis;
        this.drawing = drawing;
        model = analysis.schedule().model();
        network = drawing.network();
    }

    static Map<String, @Nullable Object> of(ScheduleAnalysis analysis, DrawnSchedule drawing) {
        PageData page = new PageData(analysis, drawing);
        page.putNetwork();
        page.putCollective(analysis.schedule().collective());
        page.putTransfers();
        page.putVerdict(analysis.verdict());
        page.data.putAll(SimulationData.of(analysis, drawing));
        return page.data;
    }

    private void putNetwork() {
        BoundingBox box = drawing.layout().box();
        data.put("names", network.names());
        data.put("rows", drawing.rows());
        data.put("rowLabels", drawing.rowLabels());
        data.put("channels", network.channels());
        data.put(
                "box",
                List.of(
                        box.corner().x(),
                        box.corner().y(),
                        box.size().x(),
                        box.size().y()));
        data.put("radius", Layout.RADIUS);
        data.put("stroke", drawing.layout().stroke());
        data.put("colours", COLOURS);
        data.put(
                "tracks",
                IntStream.range(0, drawing.tracks().all().size())
                        .mapToObj(this::track)
                        .toList());
        data.put("linkClasses", LinkClass.of(network, model));
    }

    private Map<String, Object> track(int number) {
        Tracks.Track track = drawing.tracks().all().get(number);
        List<List<double[]>> shaft = track.shaft().pieces().stream()
                .map(piece -> piece.stream()
                        .map(point -> new double[] {Svg.rounded(point.x()), Svg.rounded(point.y())})
                        .toList())
                .toList();
        Map<String, Object> values = new HashMap<>(Map.of("from", track.from(), "to", track.to(), "shaft", shaft));
        if (drawing.tracks().isChannel(number) && network.lanes(track.from(), track.to()) > 1) {
            values.put("lane", network.lane(number));
        }
        return values;
    }

    private void putCollective(Collective collective) {
        List<Collective> first =
                collective.terms().stream().map(groups -> groups.get(0)).toList();
        data.put(
                "terms",
                IntStream.range(0, first.size())
                        .mapToObj(term -> Map.of(
                                "name",
                                termName(first, term),
                                "payload",
                                Names.of(first.get(term).payload()),
                                "groups",
                                collective.terms().get(term).stream()
                                        .map(PageData::group)
                                        .toList()))
                        .toList());
        data.put(
                "pairs",
                first.get(first.size() - 1).pairs().stream()
                        .filter(pair -> pair.count() > 1)
                        .map(pair ->
                                Map.of("sender", pair.sender(), "receiver", pair.receiver(), "count", pair.count()))
                        .toList());
        data.put("chunks", collective.chunks());
        data.put("placed", collective.isPlaced());
        data.put("placement", Placements.ofActiveRanks(collective));
    }

    /** Terms of one kind are numbered. */
    private static String termName(List<Collective> terms, int term) {
        Kind kind = terms.get(term).kind();
        long before = terms.subList(0, term).stream()
                .filter(other -> other.kind() == kind)
                .count();
        return Names.of(kind)
                + (terms.stream().filter(other -> other.kind() == kind).count() > 1 ? " " + (before + 1) : "");
    }

    private static Map<String, Object> group(Collective group) {
        return Map.of(
                "senders",
                group.senders(),
                "targets",
                group.payload() == Kind.Payload.SUM ? group.blocks() : group.receivers());
    }

    /** A transfer is its start, profile, colour, sender, tracks, and for each piece origin, target, number and 1 for a copy. */
    private void putTransfers() {
        Map<TransferProfile, Integer> profiles = new LinkedHashMap<>();
        List<List<Object>> transfers = new ArrayList<>();
        for (DrawnTransfer drawn : drawing.transfers()) {
            int profile = profiles.computeIfAbsent(drawn.profile, unused -> profiles.size());
            int[] pieces = drawn.transfer.pieces().stream()
                    .flatMapToInt(piece -> IntStream.of(
                            piece.origin(), piece.target(), piece.chunk(), piece.op() == Transfer.Op.COPY ? 1 : 0))
                    .toArray();
            transfers.add(List.of(drawn.start, profile, drawn.colour, drawn.transfer.sender(), drawn.route, pieces));
        }
        data.put("unit", model.switching() == Switching.TDM ? "slot" : Names.of(model.unit()));
        data.put("length", analysis.verdict().time());
        data.put("transfers", transfers);
        data.put("profiles", profiles.keySet().stream().map(PageData::profile).toList());
    }

    private static List<Object> profile(TransferProfile profile) {
        List<List<Number>> bars = profile.bars().stream()
                .map(bar ->
                        List.<Number>of(bar.hop(), bar.from(), bar.until(), (float) bar.bottom(), (float) bar.top()))
                .toList();
        return List.of(profile.flight(), profile.rate(), profile.bytes(), bars);
    }

    private void putVerdict(Verdict verdict) {
        data.put("bound", analysis.bound() == null ? null : bound(analysis.bound()));
        data.put("claimed", analysis.claimed() == null ? null : bound(analysis.claimed()));
        if (drawing.inBytes()) {
            data.put(
                    "busbw",
                    1e9
                            * CollectiveBandwidth.of(analysis.schedule().collective(), verdict.time())
                                    .busbw());
        }
        data.put("violationCount", verdict.count());
        data.put(
                "violations", verdict.violations().stream().map(this::violation).toList());
        data.put("overloads", verdict.valid() ? List.of() : drawing.overloads());
    }

    private static Map<String, Object> bound(Bound bound) {
        return Map.of(
                "time", bound.time(),
                "kind", bound.kind(),
                "reason", bound.reason(),
                "bottleneck", bound.bottleneck());
    }

    /** A violation of the whole schedule has no time. */
    private Map<String, Object> violation(Violation violation) {
        List<Integer> transfers = violation.transfers().stream()
                .map(position -> drawing.number(position.step(), position.index()))
                .toList();
        Map<String, Object> values = new HashMap<>(Map.of(
                "kind", violation.kind().toString(),
                "message", violation.message(),
                "transfers", transfers,
                "channels", violation.channels(),
                "nodes", violation.nodes()));
        violation.step().ifPresent(step -> values.put("time", step - 1));
        violation.time().ifPresent(time -> values.put("time", time));
        return values;
    }
}
