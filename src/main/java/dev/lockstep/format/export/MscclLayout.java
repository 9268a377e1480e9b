package dev.lockstep.format.export;

import static dev.lockstep.format.export.MscclThreadBlock.NO_PEER;

import dev.lockstep.format.export.plan.BufferPosition.RankBuffer;
import dev.lockstep.format.export.plan.PlannedTransfer;
import dev.lockstep.format.export.plan.RankOperation;
import dev.lockstep.format.export.plan.RankOperation.Action;
import dev.lockstep.format.export.plan.RankPlan;
import dev.lockstep.format.export.plan.SchedulePlan;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Lays a plan out in thread blocks. The messages from one rank to another are dealt in turn to as few channels as keep
 * their blocks short enough, and each channel has a block at either end. All blocks take their messages in the order of
 * arrival, so that they cannot deadlock however little a connection buffers. Copies to the output have blocks of their own.
 */
final class MscclLayout {
    /** What the two ends do for one message. */
    private record MessageEnds(List<MscclInstruction> sending, List<MscclInstruction> receiving) {}

    private record Connection(int sender, int receiver) {}

    private final Map<Connection, SortedMap<PlannedTransfer, MessageEnds>> connections =
            new TreeMap<>(Comparator.comparingInt(Connection::sender).thenComparingInt(Connection::receiver));
    private final List<List<MscclThreadBlock>> blocks = new ArrayList<>();

    /** By rank and channel. */
    private final Map<List<Integer>, Integer> blocksOnChannel = new HashMap<>();

    private final SchedulePlan plan;
    private final int[] scratch;
    private final List<MscclGpu> gpus;

    MscclLayout(SchedulePlan plan) {
        this.plan = plan;
        scratch = new int[plan.ranks()];
        for (int rank = 0; rank < plan.ranks(); rank++) {
            blocks.add(new ArrayList<>());
            translate(rank);
        }
        connections.forEach((connection, messages) -> spread(connection, List.copyOf(messages.values())));
        gpus = blocks.stream().map(MscclGpu::new).toList();
    }

    SchedulePlan plan() {
        return plan;
    }

    List<MscclGpu> gpus() {
        return gpus;
    }

    int scratch(int rank) {
        return scratch[rank];
    }

    /** The pieces of the larger buffer, into which the runtime cuts a call. */
    int piecesPerLoop() {
        return Math.max(plan.inputs(0), plan.outputs(0));
    }

    int channels() {
        return 1
                + blocks.stream()
                        .flatMap(List::stream)
                        .mapToInt(MscclThreadBlock::channel)
                        .max()
                        .orElse(0);
    }

    private void translate(int rank) {
        RankPlan operations = plan.rank(rank);
        scratch[rank] = operations.scratch().size();
        Map<RankOperation, MscclInstruction> instructions = new HashMap<>();
        List<List<MscclInstruction>> copies = new ArrayList<>();
        for (RankOperation operation : operations.operations()) {
            boolean isResult =
                    operation.action() == Action.COPY && operation.to().buffer() == RankBuffer.OUTPUT;
            if (isResult) {
                copies.add(new ArrayList<>());
            }
            MscclInstruction instruction = append(operation, isResult ? copies.get(copies.size() - 1) : end(operation));
            instructions.put(operation, instruction);
            operation.after().stream()
                    .map(instructions::get)
                    .filter(earlier -> earlier != instruction)
                    .forEach(instruction.after()::add);
        }
        int count = blocksNeeded(copies);
        for (int i = 0; i < count; i++) {
            add(rank, new MscclThreadBlock(NO_PEER, NO_PEER, freeChannel(0, rank, rank), deal(copies, i, count)));
        }
    }

    private static MscclInstruction append(RankOperation operation, List<MscclInstruction> instructions) {
        if (operation.action() == Action.ADD && instructions.get(0).count() == operation.pieces()) {
            instructions.get(0).fuse(operation);
        } else {
            instructions.add(new MscclInstruction(operation));
        }
        return instructions.get(instructions.size() - 1);
    }

    /** The instructions of the end of a message that an operation serves. */
    private List<MscclInstruction> end(RankOperation operation) {
        PlannedTransfer transfer = operation.transfer();
        MessageEnds ends = connections
                .computeIfAbsent(
                        new Connection(transfer.sender(), transfer.receiver()),
                        unused -> new TreeMap<>(PlannedTransfer.BY_ARRIVAL))
                .computeIfAbsent(transfer, unused -> new MessageEnds(new ArrayList<>(), new ArrayList<>()));
        return operation.action() == Action.SEND || operation.action() == Action.COPY
                ? ends.sending()
                : ends.receiving();
    }

    private void spread(Connection connection, List<MessageEnds> messages) {
        List<List<MscclInstruction>> sending =
                messages.stream().map(MessageEnds::sending).toList();
        List<List<MscclInstruction>> receiving =
                messages.stream().map(MessageEnds::receiving).toList();
        int count = blocksNeeded(sending, receiving);
        int channel = -1;
        for (int i = 0; i < count; i++) {
            channel = freeChannel(channel + 1, connection.sender(), connection.receiver());
            add(
                    connection.sender(),
                    new MscclThreadBlock(connection.receiver(), NO_PEER, channel, deal(sending, i, count)));
            add(
                    connection.receiver(),
                    new MscclThreadBlock(NO_PEER, connection.sender(), channel, deal(receiving, i, count)));
        }
    }

    private void add(int rank, MscclThreadBlock block) {
        blocks.get(rank).add(block);
        blocksOnChannel.merge(List.of(rank, block.channel()), 1, Integer::sum);
    }

    private int freeChannel(int lowest, int one, int other) {
        return IntStream.iterate(lowest, channel -> channel + 1)
                .filter(channel -> IntStream.of(one, other)
                        .allMatch(rank -> blocksOnChannel.getOrDefault(List.of(rank, channel), 0)
                                < MscclLimit.BLOCKS_PER_CHANNEL))
                .findFirst()
                .orElseThrow();
    }

    /** The fewest blocks to which the groups of every list can be dealt. The lists are equally long. */
    @SafeVarargs
    private static int blocksNeeded(List<List<MscclInstruction>>... lists) {
        List<int[]> steps = new ArrayList<>();
        for (List<List<MscclInstruction>> groups : lists) {
            steps.add(groups.stream().mapToInt(MscclLayout::mostSteps).toArray());
        }
        int groups = lists[0].size();
        return IntStream.range(Math.max(1, groups / MscclLimit.STEPS.max()), groups)
                .filter(count -> steps.stream().allMatch(ofGroup -> fits(ofGroup, count)))
                .findFirst()
                .orElse(groups);
    }

    private static boolean fits(int[] steps, int blockCount) {
        int[] sums = new int[blockCount];
        for (int group = 0; group < steps.length; group++) {
            sums[group % blockCount] += steps[group];
        }
        return IntStream.of(sums).allMatch(sum -> sum <= MscclLimit.STEPS.max());
    }

    /** The steps of a group if all that it waits for lies in different blocks. */
    private static int mostSteps(List<MscclInstruction> group) {
        return group.stream()
                .mapToInt(instruction -> (int) Math.max(
                        1,
                        instruction.after().stream()
                                .filter(earlier -> !group.contains(earlier))
                                .count()))
                .sum();
    }

    private static List<MscclInstruction> deal(List<List<MscclInstruction>> groups, int first, int stride) {
        return IntStream.iterate(first, i -> i < groups.size(), i -> i + stride)
                .mapToObj(groups::get)
                .flatMap(List::stream)
                .toList();
    }
}
