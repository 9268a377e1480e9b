package dev.lockstep.report.page;

import static java.util.function.Function.identity;

import dev.lockstep.format.export.LaneAssignment;
import dev.lockstep.network.Network;
import dev.lockstep.report.page.layout.Layout;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * A schedule, valid or not, as the page and the figures draw it. Steps, slots, cycles and picoseconds are treated
 * alike: a transfer starts, uses each channel for an interval, and arrives.
 */
final class DrawnSchedule {
    private final Schedule schedule;
    private final Network network;
    private final Layout layout;
    private final Tracks tracks;
    private final int[] firstOfStep;
    private final List<DrawnTransfer> transfers;

    DrawnSchedule(Schedule schedule) {
        this.schedule = schedule;
        network = networkOf(schedule);
        layout = new Layout(network);
        tracks = new Tracks(network, layout);
        firstOfStep = new int[schedule.steps().size()];
        List<DrawnTransfer> placed = place();
        transfers = inBytes() ? new ChannelSharing(network, schedule.model(), placed).stacked() : placed;
    }

    /** The network that is drawn. In bytes, parallel channels are one. */
    static Network networkOf(Schedule schedule) {
        return schedule.collective().isSized() ? schedule.network().merged() : schedule.network();
    }

    Network network() {
        return network;
    }

    Layout layout() {
        return layout;
    }

    Tracks tracks() {
        return tracks;
    }

    /** In the schedule's order. */
    List<DrawnTransfer> transfers() {
        return transfers;
    }

    /** The channel of each row of a chart. Those with the same figures stand together, the fastest first. */
    List<Integer> rows() {
        List<LinkClass> classes = LinkClass.of(network, schedule.model());
        return classes.isEmpty()
                ? IntStream.range(0, network.channels()).boxed().toList()
                : classes.stream().flatMap(same -> same.channels().stream()).toList();
    }

    /** By row. */
    List<String> rowLabels() {
        return rows().stream().map(ShortNames.ofChannels(network)::get).toList();
    }

    /** The index in {@link #transfers} of a step's transfer. */
    int number(int step, int index) {
        return firstOfStep[step] + index;
    }

    boolean inBytes() {
        return schedule.collective().isSized();
    }

    List<ChannelSharing.Overload> overloads() {
        return new ChannelSharing(network, schedule.model(), transfers).overloads();
    }

    /** The tracks on which a transfer is drawn at a time. In bytes that is its whole route, from start to arrival. */
    int[] tracksAt(DrawnTransfer drawn, long time) {
        if (time < drawn.start || time >= drawn.arrival()) {
            return new int[0];
        }
        if (schedule.model().switching() == Switching.TDM && time == drawn.arrival() - 1) {
            return new int[] {tracks.ejection(drawn.transfer.receiver())};
        }
        return inBytes()
                ? drawn.route
                : drawn.profile.bars().stream()
                        .filter(bar -> drawn.start + bar.from() <= time && time < drawn.start + bar.until())
                        .mapToInt(bar -> drawn.route[bar.hop()])
                        .toArray();
    }

    private List<DrawnTransfer> place() {
        int[][][] routes = inBytes() ? null : LaneAssignment.of(schedule);
        ColourChooser colours = new ColourChooser(network.nodes());
        Map<TransferProfile, TransferProfile> profiles = new HashMap<>();
        List<DrawnTransfer> placed = new ArrayList<>();
        for (int step = 0; step < firstOfStep.length; step++) {
            firstOfStep[step] = placed.size();
            for (Transfer transfer : schedule.steps().get(step)) {
                int[] route = routes == null ? mergedRoute(transfer) : routes[step][placed.size() - firstOfStep[step]];
                addMissingTracks(transfer, route);

                TransferProfile profile =
                        profiles.computeIfAbsent(TransferProfile.of(schedule.problem(), transfer), identity());
                long start = schedule.model().isTimed() ? transfer.start() : step;
                int colour = colours.choose(transfer.path(), start, start + profile.flight());
                placed.add(new DrawnTransfer(transfer, start, route, colour, profile));
            }
        }
        return placed;
    }

    private int[] mergedRoute(Transfer transfer) {
        return IntStream.range(0, transfer.hops())
                .map(hop -> network.channel(transfer.node(hop), transfer.node(hop + 1)))
                .toArray();
    }

    private void addMissingTracks(Transfer transfer, int[] route) {
        Arrays.setAll(
                route, hop -> route[hop] < 0 ? tracks.missing(transfer.node(hop), transfer.node(hop + 1)) : route[hop]);
    }
}
