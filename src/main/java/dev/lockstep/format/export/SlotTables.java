package dev.lockstep.format.export;

import dev.lockstep.format.Csv;
import dev.lockstep.format.schedule.FileUnit;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Costs;
import dev.lockstep.schedule.Kind.Payload;
import dev.lockstep.schedule.LoneWorm;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Piece;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.schedule.TransferTimes;
import java.io.IOException;
import java.io.Writer;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Each router's table as CSV: in which slot it connects which input to which output. Under TDM a flit reaches the next
 * router a slot later; under other switching a slot is a step, and all routers of a path connect in it at once. In a
 * timed schedule a connection lasts from its slot, a cycle or a picosecond, up to another.
 */
final class SlotTables {
    /** A transfer at one router of its path, up to but not including {@code until}. */
    private record Visit(int step, int index, int hop, long slot, long until) {}

    private final Schedule schedule;
    private final Network network;
    private final Model model;

    /** Null in bytes, where parallel channels are one. */
    private final int @Nullable [][][] channels;

    SlotTables(Schedule schedule) {
        this.schedule = schedule;
        network = schedule.network();
        model = schedule.model();
        channels = schedule.collective().isSized() ? null : LaneAssignment.of(schedule);
    }

    void write(Writer out) throws IOException {
        writeRow(
                out,
                List.of("router", "slot", "action", "in", "in_lane", "out", "out_lane", "origin", "target", "chunk"),
                "until",
                "unit");
        // Each router's visits as step, index and hop. They become objects for one router at a time.
        List<IntStream.Builder> places =
                Stream.generate(IntStream::builder).limit(network.nodes()).toList();
        for (int step = 0; step < schedule.steps().size(); step++) {
            for (int index = 0; index < schedule.steps().get(step).size(); index++) {
                Transfer transfer = schedule.steps().get(step).get(index);
                for (int hop = 0; hop <= transfer.hops(); hop++) {
                    places.get(transfer.node(hop)).add(step).add(index).add(hop);
                }
            }
        }
        for (IntStream.Builder router : places) {
            int[] own = router.build().toArray();
            List<Visit> visits = IntStream.range(0, own.length / 3)
                    .mapToObj(i -> visit(own[3 * i], own[3 * i + 1], own[3 * i + 2]))
                    .sorted(Comparator.comparingLong(Visit::slot))
                    .toList();
            for (Visit visit : visits) {
                writeVisit(out, visit);
            }
        }
    }

    private Visit visit(int step, int index, int hop) {
        Transfer transfer = schedule.steps().get(step).get(index);
        Problem problem = schedule.problem();
        if (!model.isTimed()) {
            int slot = 1 + step + (model.switching() == Switching.TDM ? hop : 0);
            return new Visit(step, index, hop, slot, slot + 1);
        }
        if (model.costs() instanceof Costs.Bytes costs) {
            long from = transfer.start() + costs.startup() + TransferTimes.latency(problem, transfer, hop);
            return new Visit(
                    step,
                    index,
                    hop,
                    costs.holdLatency() || hop == 0 ? transfer.start() : from,
                    costs.holdLatency()
                            ? TransferTimes.arrival(problem, transfer)
                            : from + TransferTimes.duration(problem, transfer));
        }
        LoneWorm worm = LoneWorm.of(problem, transfer);
        long injection = transfer.start() + model.flitCosts().startup();
        return new Visit(step, index, hop, injection + worm.head(hop), injection + worm.tail(hop) + 1);
    }

    private void writeVisit(Writer out, Visit visit) throws IOException {
        Transfer transfer = schedule.steps().get(visit.step()).get(visit.index());

        int hop = visit.hop();
        boolean injects = hop == 0;
        boolean ejects = hop == transfer.hops();
        for (Piece piece : transfer.pieces()) {
            Payload payload = schedule.collective().payloadOf(piece.chunk());
            boolean adds = payload == Payload.SUM && piece.op() == Transfer.Op.SUM;
            String ejection = adds ? "eject-sum" : "eject";
            writeRow(
                    out,
                    List.of(
                            network.name(transfer.node(hop)),
                            visit.slot(),
                            injects ? "inject" : ejects ? ejection : "forward",
                            injects ? "" : network.name(transfer.node(hop - 1)),
                            injects ? "" : lane(visit, hop - 1),
                            ejects ? "" : network.name(transfer.node(hop + 1)),
                            ejects ? "" : lane(visit, hop),
                            payload == Payload.SUM ? "" : network.name(piece.origin()),
                            payload == Payload.SHARED ? "" : network.name(piece.target()),
                            piece.chunk()),
                    visit.until(),
                    FileUnit.of(schedule.collective()));
        }
    }

    private Object lane(Visit visit, int hop) {
        return channels == null ? "" : network.lane(channels[visit.step()][visit.index()][hop]);
    }

    private void writeRow(Writer out, List<?> cells, Object... ifTimed) throws IOException {
        Csv.write(
                out,
                model.isTimed()
                        ? Stream.concat(cells.stream(), Stream.of(ifTimed)).toList()
                        : cells);
    }
}
