package dev.lockstep.format.export;

import dev.lockstep.format.export.plan.ChunkAddresses;
import dev.lockstep.format.msccl.TopologyWriter;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.schedule.TransferTimes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A schedule as the steps of msccl-tools, in which a send is one piece and reads the state before its step. */
final class MscclSteps {
    private record Holding(int rank, int address) {}

    private MscclSteps() {}

    /** A timed schedule begins a new step whenever a transfer sends on what the current one delivers. */
    static List<List<Transfer>> of(Schedule schedule, ChunkAddresses addresses) {
        if (!schedule.model().isTimed()) {
            return schedule.steps().stream().map(step -> sends(step.stream())).toList();
        }
        List<List<Transfer>> steps = new ArrayList<>();
        Map<Holding, Long> firstArrivals = new HashMap<>();
        for (List<Transfer> together : schedule.steps()) {
            List<Transfer> sends = sends(together.stream());
            boolean sendsOn = sends.stream()
                    .anyMatch(send -> firstArrivals.getOrDefault(
                                    new Holding(send.sender(), address(send, addresses)), Long.MAX_VALUE)
                            <= send.start());
            if (steps.isEmpty() || sendsOn) {
                steps.add(new ArrayList<>());
                firstArrivals.clear();
            }
            steps.get(steps.size() - 1).addAll(sends);
            for (Transfer transfer : together) {
                long arrival = TransferTimes.arrival(schedule.problem(), transfer);
                transfer.pieces()
                        .forEach(piece -> firstArrivals.merge(
                                new Holding(transfer.receiver(), addresses.address(piece)), arrival, Math::min));
            }
        }
        return steps;
    }

    static int address(Transfer send, ChunkAddresses addresses) {
        return addresses.address(send.pieces().get(0));
    }

    /** The rounds that each step needs on the links and caps that {@link TopologyWriter} states. */
    static List<Integer> rounds(Schedule schedule, List<List<Transfer>> steps) {
        Network network = schedule.network();
        int ports = schedule.model().ports();
        int[][] links = TopologyWriter.links(network);
        return steps.stream()
                .map(step -> IntStream.of(
                                rounds(
                                        step,
                                        send -> List.of(send.sender(), send.receiver()),
                                        ends -> links[ends.get(1)][ends.get(0)]),
                                rounds(step, Transfer::sender, rank -> Math.min(ports, network.outDegree(rank))),
                                rounds(step, Transfer::receiver, rank -> Math.min(ports, network.inDegree(rank))))
                        .max()
                        .orElseThrow())
                .toList();
    }

    private static <T> int rounds(List<Transfer> step, Function<Transfer, T> resource, ToIntFunction<T> capacity) {
        return step.stream().collect(Collectors.groupingBy(resource)).entrySet().stream()
                .mapToInt(load -> 1 + (load.getValue().size() - 1) / capacity.applyAsInt(load.getKey()))
                .max()
                .orElse(1);
    }

    /** A send to oneself changes nothing there. */
    private static List<Transfer> sends(Stream<Transfer> transfers) {
        return transfers
                .filter(transfer -> transfer.sender() != transfer.receiver())
                .flatMap(transfer -> transfer.pieces().stream().map(piece -> transfer.carrying(List.of(piece))))
                .toList();
    }
}
