package dev.lockstep.format.msccl;

import dev.lockstep.format.InputFile;
import dev.lockstep.format.Json;
import dev.lockstep.format.ScheduleFile;
import dev.lockstep.input.InputException;
import dev.lockstep.input.Limit;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Kind.Payload;
import dev.lockstep.schedule.ModelOptions;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.schedule.Transfer.Op;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Imports an algorithm of msccl-tools as a store-and-forward schedule. Its faults are kept for the validator to name: a
 * send over a missing link, a contribution summed twice, a delivery never made.
 */
public final class AlgorithmReader {
    private static final int MAX_ROUNDS = 4_096;
    private static final int MAX_CHUNKS = 4_096;

    private final TopologyReader topology;
    private final MscclCollective addresses;
    private final Collective collective;
    private final Consumer<String> notes;
    private final List<List<Transfer>> steps = new ArrayList<>();
    private final PartialSums sums;

    private AlgorithmReader(Json json, String label, Consumer<String> notes) {
        this.notes = notes;
        topology = new TopologyReader(json.get("topology"), label);
        int split = json.get("instance").get("chunks").number(1, MAX_CHUNKS);
        addresses = new MscclCollective(json.get("collective"), split, topology.network());
        collective = addresses.collective();
        sums = new PartialSums(collective);
    }

    public static ScheduleFile read(Path file, ModelOptions flags, Consumer<String> notes) {
        Json json = Json.parse(file, InputFile.text(file));
        try {
            if (!"algorithm".equals(json.get("msccl_type").value())) {
                throw new InputException("this file of msccl-tools is no algorithm, so it holds no schedule");
            }
            AlgorithmReader algorithm = new AlgorithmReader(
                    json, "the network of " + file.getFileName(), note -> notes.accept(file + ": " + note));
            algorithm.topology.noteCaps(file, notes);
            Schedule schedule = algorithm.schedule(json, flags);
            return new ScheduleFile(schedule, null, Map.of("source", "msccl-tools"));
        } catch (InputException e) {
            throw e.at(file.toString());
        }
    }

    private Schedule schedule(Json json, ModelOptions flags) {
        List<Json> stated = json.get("steps").items();
        stated.forEach(this::addStep);
        Json expected = json.get("instance").get("steps");
        if (expected.value() instanceof Integer count && count != stated.size()) {
            notes.accept("its instance has " + count + " steps and the file lists " + stated.size());
        }
        if (steps.size() > stated.size()) {
            notes.accept("its " + steps.size() + " rounds became a step each");
        }
        ModelOptions model = flags.over(ModelOptions.NONE.with("switching", "store-and-forward"));
        return new Schedule(new Problem(topology.network(), collective, model.resolve()), steps);
    }

    private void addStep(Json step) {
        List<Transfer> sends = step.get("sends").items().stream()
                .map(this::transfer)
                .filter(send -> collective.payload() != Payload.PRIVATE || isForAnotherRank(send))
                .toList();
        RoundAssignment rounds = new RoundAssignment(
                topology.network(), sends, step.get("rounds").number(1, MAX_ROUNDS));
        boolean isSum = collective.payload() == Payload.SUM;
        Optional<List<List<Transfer>>> layout = rounds.layOut(isSum);
        if (layout.isEmpty() && isSum) {
            notes.accept("in " + step.place() + " some partial sums arrive a round before others leave, which can count"
                    + " a contribution twice where msccl-tools does not");
            layout = rounds.layOut(false);
        }
        layout.orElseThrow(() -> new InputException(
                        step.place() + " could not be spread over its rounds: solve it with one round a step"))
                .forEach(round -> steps.add(isSum ? withOps(round) : round));
        Limit.TRANSFERS.check("the schedule, counting an empty step as one,", steps.size());
    }

    private Transfer transfer(Json send) {
        List<Json> parts = send.tuple(3, 3, "[address, source, destination]");
        int last = topology.network().terminals() - 1;
        return addresses.carry(
                parts.get(0),
                topology.path(parts.get(1).number(0, last), parts.get(2).number(0, last)));
    }

    /** A rank's chunk for itself has an address there and is no chunk here, so moving it about does nothing. */
    private boolean isForAnotherRank(Transfer send) {
        if (send.origin() == send.target()) {
            notes.accept("left out a send of the chunk that rank " + send.origin() + " has for itself");
        }
        return send.origin() != send.target();
    }

    /** A send that holds all that the receiver has, and the receiver has something, is a copy. Any other is a sum. */
    private List<Transfer> withOps(List<Transfer> round) {
        List<Transfer> marked = round.stream()
                .map(send -> send.withOp(sums.receiverHoldsAny(send) && sums.covers(send) ? Op.COPY : Op.SUM))
                .toList();
        sums.applyStep(round);
        return marked;
    }
}
