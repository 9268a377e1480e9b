package dev.lockstep.search.vc;

import dev.lockstep.network.Grid;
import dev.lockstep.network.Network;
import dev.lockstep.network.UpDownOrientation;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Chooses a virtual channel for every hop so that the dependency graph has no cycle.
 *
 * <p>Each hop takes the lowest virtual channel that closes no cycle, starting from what a scheme proposes. The schemes
 * are tried in turn: a dateline in each dimension of a grid, which always suits dimension-order paths; up/down phases,
 * which suits paths that the search has restricted to them; and no proposal at all.
 */
public final class VirtualChannels {
    private final Schedule schedule;
    private final Network network;

    private interface Scheme {
        int[] propose(Transfer transfer);
    }

    private VirtualChannels(Schedule schedule) {
        this.schedule = schedule;
        network = schedule.network();
    }

    /** The schedule with the virtual channels of its model or else, up to {@code maxVcs}, as few more as were found. */
    public static Optional<Schedule> assign(Schedule schedule, int maxVcs) {
        VirtualChannels chooser = new VirtualChannels(schedule);
        return IntStream.rangeClosed(schedule.model().vcs(), Math.min(maxVcs, Model.MAX_VCS))
                .boxed()
                .flatMap(vcs -> chooser.schemes()
                        .flatMap(scheme -> chooser.follow(scheme, vcs).stream())
                        .limit(1))
                .findFirst();
    }

    private Stream<Scheme> schemes() {
        UpDownOrientation orientation = Orientations.standard(network);
        Stream<Scheme> dateline = network.grid().stream().map(grid -> transfer -> dateline(grid, transfer));
        return Stream.concat(
                dateline,
                Stream.<Scheme>of(transfer -> upDown(orientation, transfer), transfer -> new int[transfer.hops()]));
    }

    private Optional<Schedule> follow(Scheme scheme, int vcs) {
        AcyclicDependencies dependencies = new AcyclicDependencies(network.channels() * vcs);
        List<List<Transfer>> steps = new ArrayList<>();
        for (List<Transfer> step : schedule.steps()) {
            List<Transfer> assigned = new ArrayList<>();
            for (Transfer transfer : step) {
                int[] chosen = scheme.propose(transfer);
                if (!settle(transfer, chosen, vcs, dependencies)) {
                    return Optional.empty();
                }
                assigned.add(transfer.withVcs(
                        schedule.model().isTimed() || Arrays.stream(chosen).anyMatch(vc -> vc > 0) ? chosen : null));
            }
            steps.add(assigned);
        }
        return Optional.of(new Schedule(
                schedule.problem()
                        .withModel(schedule.model().withSync(schedule.model().sync(), vcs)),
                steps));
    }

    private boolean settle(Transfer transfer, int[] chosen, int vcs, AcyclicDependencies dependencies) {
        int held = -1;
        for (int hop = 0; hop < chosen.length; hop++) {
            int first = channel(transfer, hop) * vcs;
            chosen[hop] = Math.min(chosen[hop], vcs - 1);
            while (chosen[hop] < vcs && held >= 0 && !dependencies.offer(held, first + chosen[hop])) {
                chosen[hop]++;
            }
            if (chosen[hop] == vcs) {
                return false;
            }
            held = first + chosen[hop];
        }
        return true;
    }

    private static int[] dateline(Grid grid, Transfer transfer) {
        int[] vcs = new int[transfer.hops()];
        int last = -1;
        for (int hop = 0; hop < vcs.length; hop++) {
            int from = transfer.node(hop);
            int to = transfer.node(hop + 1);
            int dimension = grid.nextDimension(from, to);
            boolean wraps = Math.abs(grid.coordinate(from, dimension) - grid.coordinate(to, dimension)) > 1;
            vcs[hop] = wraps || (dimension == last && vcs[hop - 1] == 1) ? 1 : 0;
            last = dimension;
        }
        return vcs;
    }

    private int[] upDown(UpDownOrientation orientation, Transfer transfer) {
        int[] vcs = new int[transfer.hops()];
        int phase = 0;
        for (int hop = 0; hop < vcs.length; hop++) {
            phase = orientation.phaseAfter(phase, channel(transfer, hop));
            vcs[hop] = phase / 2;
        }
        return vcs;
    }

    /** Unstated lanes all count as lane 0, which can add a cycle but never hide one. */
    private int channel(Transfer transfer, int hop) {
        return network.channel(transfer.node(hop), transfer.node(hop + 1)) + transfer.lane(hop);
    }
}
