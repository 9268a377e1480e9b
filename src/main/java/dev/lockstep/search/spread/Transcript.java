package dev.lockstep.search.spread;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.Kind.Payload;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.schedule.Transfer.Op;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Writes a complete draft out as transfers, with its backward trees turned round. */
final class Transcript {
    private final SpreadDraft draft;
    private final Trees trees;
    private final Network network;
    private final Timetable timetable;
    private final boolean[] parallel;
    /** By forward tree: the first step in which the root of an allreduce has the whole sum. */
    private final int[] summed;

    Transcript(SpreadDraft draft) {
        this.draft = draft;
        trees = draft.trees();
        network = trees.problem.network();
        timetable = draft.timetable();
        parallel = new boolean[network.channels()];
        for (int channel = 0; channel < parallel.length; channel++) {
            parallel[channel] = network.lanes(network.from(channel), network.to(channel)) > 1;
        }
        summed = timetable.summedAt(draft.steps());
    }

    Schedule schedule() {
        List<List<Transfer>> steps = IntStream.range(0, draft.steps())
                .<List<Transfer>>mapToObj(step -> new ArrayList<>())
                .toList();
        for (int entry = 0; entry < timetable.size(); entry++) {
            steps.get(timetable.step(entry, draft.steps())).add(transfer(entry));
        }
        return new Schedule(trees.problem, steps);
    }

    private Transfer transfer(int entry) {
        int hops = timetable.hops(entry);
        int[] path = new int[hops + 1];
        int[] lanes = null;
        for (int hop = 0; hop < hops; hop++) {
            int channel = timetable.channel(entry, timetable.backward(entry) ? hop : hops - 1 - hop);
            path[hop] = network.from(channel);
            path[hop + 1] = network.to(channel);
            if (parallel[channel]) {
                lanes = lanes == null ? new int[hops] : lanes;
                lanes[hop] = network.lane(channel);
            }
        }
        int tree = timetable.tree(entry);
        if (trees.problem.collective().payload() == Payload.SHARED) {
            return new Transfer(path, trees.owner(tree), path[hops], trees.piece(tree), Op.SUM, null, lanes);
        }
        boolean whole = !trees.backward(tree) && timetable.start(entry) >= summed[tree];
        return new Transfer(path, path[0], trees.owner(tree), trees.piece(tree), whole ? Op.COPY : Op.SUM, null, lanes);
    }
}
