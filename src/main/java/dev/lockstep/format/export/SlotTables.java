package dev.lockstep.format.export;

import dev.lockstep.format.Csv;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Kind.Payload;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import java.io.IOException;
import java.io.Writer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Each router's table as CSV: in which slot it connects which input to which output. Under TDM a flit reaches the
 * next router a slot later; under other switching a slot is a step, and all routers of a path connect in it at once.
 */
final class SlotTables {
    private static final int SLOT_SHIFT = Integer.SIZE;

    private final Schedule schedule;
    private final Network network;
    private final int[][][] channels;
    private final boolean slotted;

    SlotTables(Schedule schedule) {
        this.schedule = schedule;
        network = schedule.network();
        channels = LaneAssignment.of(schedule);
        slotted = schedule.model().switching() == Switching.TDM;
    }

    void write(Writer out) throws IOException {
        Csv.write(out, "router", "slot", "action", "in", "in_lane", "out", "out_lane", "origin", "target", "chunk");
        // Each visit to a router is its slot above its number; visits are numbered along the transfers in order.
        List<LongStream.Builder> visits =
                Stream.generate(LongStream::builder).limit(network.nodes()).toList();
        int[][] places = new int[schedule.transfers()][];
        int[] firstVisit = new int[places.length];
        int number = 0;
        int visit = 0;
        for (int step = 0; step < channels.length; step++) {
            for (int index = 0; index < channels[step].length; index++) {
                Transfer transfer = schedule.steps().get(step).get(index);
                places[number] = new int[] {step, index};
                firstVisit[number++] = visit;
                for (int hop = 0; hop <= transfer.hops(); hop++) {
                    visits.get(transfer.node(hop)).add((long) slot(step, hop) << SLOT_SHIFT | visit++);
                }
            }
        }
        for (LongStream.Builder router : visits) {
            for (long entry : router.build().sorted().toArray()) {
                int found = Arrays.binarySearch(firstVisit, (int) entry);
                int transfer = found >= 0 ? found : -found - 2;
                writeRow(out, places[transfer][0], places[transfer][1], (int) entry - firstVisit[transfer]);
            }
        }
    }

    private int slot(int step, int hop) {
        return 1 + step + (slotted ? hop : 0);
    }

    private void writeRow(Writer out, int step, int index, int hop) throws IOException {
        Transfer transfer = schedule.steps().get(step).get(index);
        Payload payload = schedule.collective().payload();
        boolean injects = hop == 0;
        boolean ejects = hop == transfer.hops();
        Csv.write(
                out,
                network.name(transfer.node(hop)),
                slot(step, hop),
                injects ? "inject" : ejects ? ejection(transfer) : "forward",
                injects ? "" : network.name(transfer.node(hop - 1)),
                injects ? "" : network.lane(channels[step][index][hop - 1]),
                ejects ? "" : network.name(transfer.node(hop + 1)),
                ejects ? "" : network.lane(channels[step][index][hop]),
                payload == Payload.SUM ? "" : network.name(transfer.origin()),
                payload == Payload.SHARED ? "" : network.name(transfer.target()),
                transfer.chunk());
    }

    private String ejection(Transfer transfer) {
        boolean adds = schedule.collective().payload() == Payload.SUM && transfer.op() == Transfer.Op.SUM;
        return adds ? "eject-sum" : "eject";
    }
}
