package dev.lockstep.report.page;

import dev.lockstep.format.export.LaneAssignment;
import dev.lockstep.network.Network;
import dev.lockstep.report.page.layout.Layout;
import dev.lockstep.report.page.layout.LinkShape;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The lines along which a schedule's transfers are drawn, and their colours. Track i is channel i; the hops that an
 * invalid schedule takes over channels that do not exist get tracks after those.
 */
final class TransferTracks {
    record Track(int to, String name, LinkShape shaft) {}

    private final Network network;
    private final Layout layout;
    private final List<Track> tracks = new ArrayList<>();
    private final Map<List<Integer>, Integer> missing = new HashMap<>();
    private final int[][][] routes;
    private final int[][] colours;

    TransferTracks(Schedule schedule, Layout layout) {
        this.layout = layout;
        network = schedule.network();
        for (int channel = 0; channel < network.channels(); channel++) {
            add(network.to(channel), network.describe(channel), layout.channel(channel));
        }
        routes = LaneAssignment.of(schedule);
        colours = new int[routes.length][];
        for (int step = 0; step < routes.length; step++) {
            List<Transfer> transfers = schedule.steps().get(step);
            colours[step] = colour(transfers, step);
            for (int index = 0; index < transfers.size(); index++) {
                addMissingTracks(transfers.get(index), routes[step][index]);
            }
        }
    }

    List<Track> all() {
        return tracks;
    }

    /** The track of each hop. */
    int[] route(int step, int index) {
        return routes[step][index];
    }

    /** An index into {@link NetworkDrawing#COLOURS}. */
    int colour(int step, int index) {
        return colours[step][index];
    }

    private int add(int to, String name, LinkShape line) {
        tracks.add(new Track(to, name, layout.shaft(line)));
        return tracks.size() - 1;
    }

    private void addMissingTracks(Transfer transfer, int[] route) {
        for (int hop = 0; hop < route.length; hop++) {
            if (route[hop] == LaneAssignment.MISSING) {
                int from = transfer.node(hop);
                int to = transfer.node(hop + 1);
                String name = network.name(from) + "->" + network.name(to) + " (missing)";
                route[hop] = missing.computeIfAbsent(
                        List.of(from, to), unused -> add(to, name, layout.missingChannel(from, to)));
            }
        }
    }

    /** Each transfer takes the colour that is rarest at its nodes, so that paths that meet can be told apart. */
    private static int[] colour(List<Transfer> transfers, int step) {
        int palette = NetworkDrawing.COLOURS.size();
        Map<Integer, int[]> usesAtNode = new HashMap<>();
        int[] chosen = new int[transfers.size()];
        for (int index = 0; index < chosen.length; index++) {
            List<int[]> uses = Arrays.stream(transfers.get(index).path())
                    .mapToObj(node -> usesAtNode.computeIfAbsent(node, unused -> new int[palette]))
                    .toList();
            int minClashes = Integer.MAX_VALUE;
            for (int i = 0; i < palette; i++) {
                int colour = (step + index + i) % palette;
                int clashes = uses.stream().mapToInt(counts -> counts[colour]).sum();
                if (clashes < minClashes) {
                    minClashes = clashes;
                    chosen[index] = colour;
                }
            }
            for (int[] counts : uses) {
                counts[chosen[index]]++;
            }
        }
        return chosen;
    }
}
