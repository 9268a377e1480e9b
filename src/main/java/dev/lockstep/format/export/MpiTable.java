package dev.lockstep.format.export;

import dev.lockstep.schedule.Kind.Payload;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * A schedule in terms of memory: for each transfer, which piece of which buffer is sent and what becomes of it.
 *
 * <p>It goes through the schedule once and follows where each rank keeps each chunk. Chunks are sent from the caller's send
 * buffer and received straight into the receive buffer; only relayed chunks and partial sums take scratch space.
 */
final class MpiTable {
    /** A rank's send buffer, receive buffer and scratch space. */
    enum MpiBuffer {
        IN,
        OUT,
        TMP
    }

    /** The template of the program explains each. */
    enum Action {
        KEEP,
        PUT,
        ADD,
        REPLACE,
        DROP
    }

    record BufferPosition(MpiBuffer buffer, int piece) {
        @Override
        public String toString() {
            return buffer + "(" + piece + ")";
        }
    }

    /** Steps count from 1. A row takes effect at the end of step {@code arrivalStep}, which is later only under TDM. */
    record MpiTransfer(
            int step,
            int arrivalStep,
            int sender,
            int receiver,
            BufferPosition from,
            BufferPosition to,
            Action action) {}

    /** One rank's buffers. Each map goes from a chunk's address to its place. */
    private static final class RankBuffers {
        final Map<MpiBuffer, Integer> sizes = new EnumMap<>(MpiBuffer.class);
        final Map<Integer, BufferPosition> held = new HashMap<>();
        final Map<Integer, BufferPosition> writable = new HashMap<>();

        BufferPosition allocate(MpiBuffer buffer) {
            return new BufferPosition(buffer, sizes.merge(buffer, 1, Integer::sum) - 1);
        }

        BufferPosition writablePosition(int address) {
            return writable.computeIfAbsent(address, unused -> allocate(MpiBuffer.TMP));
        }
    }

    private record PendingTransfer(int step, Transfer transfer, int address, BufferPosition from, boolean held) {}

    private final ChunkAddresses chunks;
    private final boolean sums;
    private final List<RankBuffers> ranks;
    private final List<MpiTransfer> rows = new ArrayList<>();

    MpiTable(Schedule schedule) {
        chunks = new ChunkAddresses(schedule.collective());
        sums = schedule.collective().payload() == Payload.SUM;
        ranks = IntStream.range(0, schedule.network().terminals())
                .mapToObj(rank -> new RankBuffers())
                .toList();
        chunks.ranges().forEach(range -> range.addresses().forEach(address -> allocateBuffers(range, address)));
        addTransfers(schedule);
        rows.sort(Comparator.comparingInt(MpiTransfer::step));
    }

    /** By step. The copies that a rank makes of its own data come first, as step 0. */
    List<MpiTransfer> rows() {
        return rows;
    }

    /** How many pieces each rank has in a buffer. */
    IntStream sizes(MpiBuffer buffer) {
        return ranks.stream().mapToInt(memory -> memory.sizes.getOrDefault(buffer, 0));
    }

    private void allocateBuffers(ChunkAddresses.AddressRange range, int address) {
        for (int rank : range.destinations()) {
            RankBuffers memory = ranks.get(rank);
            memory.writable.put(address, memory.allocate(MpiBuffer.OUT));
        }
        for (int rank : range.holders()) {
            RankBuffers memory = ranks.get(rank);
            memory.held.put(address, memory.allocate(MpiBuffer.IN));
            if (memory.writable.containsKey(address)) {
                makeWritable(rank, address);
            }
        }
    }

    /** The send buffer is the caller's, so a piece of it is copied before the first step if it is to change. */
    private void makeWritable(int rank, int address) {
        RankBuffers memory = ranks.get(rank);
        BufferPosition place = memory.held.get(address);
        if (place != null && place.buffer() == MpiBuffer.IN) {
            rows.add(new MpiTransfer(0, 0, rank, rank, place, memory.writablePosition(address), Action.KEEP));
            memory.held.put(address, memory.writablePosition(address));
        }
    }

    private void addTransfers(Schedule schedule) {
        boolean timed = schedule.model().switching() == Switching.TDM;
        Map<Integer, List<PendingTransfer>> arrivals = new HashMap<>();
        for (int step = 1; step <= schedule.steps().size() || !arrivals.isEmpty(); step++) {
            List<Transfer> transfers =
                    step <= schedule.steps().size() ? schedule.steps().get(step - 1) : List.of();
            for (Transfer transfer : transfers) {
                arrivals.computeIfAbsent(timed ? step + transfer.hops() : step, unused -> new ArrayList<>())
                        .add(send(step, transfer));
            }
            for (PendingTransfer pending : arrivals.getOrDefault(step, List.of())) {
                receive(step, pending);
            }
            arrivals.remove(step);
        }
    }

    private PendingTransfer send(int step, Transfer transfer) {
        int address = chunks.address(transfer);
        RankBuffers sender = ranks.get(transfer.sender());
        BufferPosition place = sender.held.get(address);
        return new PendingTransfer(
                step, transfer, address, place == null ? sender.writablePosition(address) : place, place != null);
    }

    private void receive(int step, PendingTransfer pending) {
        Transfer transfer = pending.transfer();
        RankBuffers receiver = ranks.get(transfer.receiver());
        Action action = action(pending, receiver.held.containsKey(pending.address()));
        if (action != Action.DROP) {
            makeWritable(transfer.receiver(), pending.address());
            receiver.held.put(pending.address(), receiver.writablePosition(pending.address()));
        }
        BufferPosition to = receiver.held.getOrDefault(pending.address(), pending.from());
        rows.add(new MpiTransfer(
                pending.step(), step, transfer.sender(), transfer.receiver(), pending.from(), to, action));
    }

    private Action action(PendingTransfer pending, boolean receiverHolds) {
        if (!pending.held()) {
            return Action.DROP;
        }
        if (!sums) {
            return receiverHolds ? Action.DROP : Action.PUT;
        }
        return receiverHolds && pending.transfer().op() == Transfer.Op.SUM ? Action.ADD : Action.REPLACE;
    }
}
