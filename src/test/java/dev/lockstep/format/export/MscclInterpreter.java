package dev.lockstep.format.export;

import static dev.lockstep.format.export.MscclFile.number;

import dev.lockstep.format.export.MscclFile.Block;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Element;

/**
 * Runs MSCCL's XML on symbols, as device/msccl_kernel.cu runs it on data. A value is the sorted list of the input pieces
 * that it adds up. Vector clocks find any two accesses to a piece that neither a block's own order, a dependence nor a
 * message orders, so a race shows even in a run where it does no harm.
 */
final class MscclInterpreter {
    /** The Simple protocol has NCCL_STEPS = 8 buffers on a connection, and a send fills MSCCL_CHUNKSTEPS = 4. */
    private static final int DEPTH = 2;

    private record Access(int block, int time) {}

    @SuppressWarnings("ArrayRecordComponent")
    private record Slice(List<List<Integer>> values, int[] clock) {}

    private static final class Cell {
        @Nullable
        List<Integer> value;

        @Nullable
        Access write;

        final List<Access> reads = new ArrayList<>();
    }

    private final class RunningBlock {
        final Block block;
        final int index;
        final int[] clock = new int[file.blocks().size()];
        final TreeMap<Integer, int[]> flags = new TreeMap<>();
        int step;
        int piecesDone;

        RunningBlock(int index) {
            this.index = index;
            block = file.blocks().get(index);
        }

        boolean isDone() {
            return step == block.steps().size();
        }

        void learn(int[] other) {
            Arrays.setAll(clock, i -> Math.max(clock[i], other[i]));
        }

        boolean follows(@Nullable Access access) {
            return access == null || clock[access.block()] >= access.time();
        }
    }

    private final MscclFile file;
    private final String collective;
    private final int pieces;
    private final int blockPieces;
    private final boolean inPlace;
    private final int maxCount;
    private final Map<List<Integer>, RunningBlock> running = new LinkedHashMap<>();
    private final Map<List<Object>, Cell> memory = new HashMap<>();
    private final Map<List<Integer>, Queue<Slice>> connections = new HashMap<>();

    /** @param maxCount the kernel's maxAllowedCount: 1 for large data, and up to 71 for small */
    MscclInterpreter(MscclFile file, boolean inPlace, int maxCount) {
        this.file = file;
        this.inPlace = inPlace;
        this.maxCount = maxCount;
        collective = file.algorithm().getAttribute("coll");
        pieces = number(file.algorithm(), "nchunksperloop");
        blockPieces = pieces / file.ranks();
        for (int index = 0; index < file.blocks().size(); index++) {
            RunningBlock block = new RunningBlock(index);
            running.put(List.of(block.block.rank(), block.block.id()), block);
        }
        for (int rank = 0; rank < file.ranks(); rank++) {
            for (int piece = 0; piece < (collective.equals("allgather") ? blockPieces : pieces); piece++) {
                cell(rank, "i", piece).value = List.of(rank * pieces + piece);
            }
        }
    }

    /**
     * Asserts right results, no deadlock and no race.
     *
     * @param burst how many operations a block may do before the next has its turn
     */
    void run(Random random, int burst) {
        List<RunningBlock> left = new ArrayList<>(running.values());
        left.removeIf(RunningBlock::isDone);
        while (!left.isEmpty()) {
            Collections.shuffle(left, random);
            boolean moved = false;
            for (RunningBlock block : left) {
                for (int turn = 0; turn < burst && !block.isDone() && advance(block); turn++) {
                    moved = true;
                }
            }
            require(moved, "deadlock");
            left.removeIf(RunningBlock::isDone);
        }
        require(connections.values().stream().allMatch(Queue::isEmpty), "a message is never received");
        for (int rank = 0; rank < file.ranks(); rank++) {
            for (int piece = 0; piece < (collective.equals("reducescatter") ? blockPieces : pieces); piece++) {
                require(
                        expected(rank, piece).equals(cell(rank, "o", piece).value),
                        "wrong result at rank " + rank + ", piece " + piece);
            }
        }
        require(
                inPlace
                        || memory.entrySet().stream()
                                .noneMatch(cell -> cell.getKey().contains("i") && cell.getValue().write != null),
                "the input is overwritten");
    }

    private List<Integer> expected(int rank, int piece) {
        return switch (collective) {
            case "allgather" -> List.of(piece / blockPieces * pieces + piece % blockPieces);
            case "alltoall" -> List.of(piece / blockPieces * pieces + rank * blockPieces + piece % blockPieces);
            default ->
                IntStream.range(0, file.ranks())
                        .mapToObj(part ->
                                part * pieces + piece + (collective.equals("allreduce") ? 0 : rank * blockPieces))
                        .toList();
        };
    }

    /** Does up to maxCount pieces of a block's step, unless it must wait. */
    private boolean advance(RunningBlock block) {
        Element step = block.block.steps().get(block.step);
        String type = step.getAttribute("type");
        Queue<Slice> in = connection(block.block.receivePeer(), block.block.rank(), block.block.channel());
        Queue<Slice> out = connection(block.block.rank(), block.block.sendPeer(), block.block.channel());
        boolean receives = type.equals("r") || type.equals("rrc");
        if (!dependenceIsMet(block, step) || (receives && in.isEmpty()) || (type.equals("s") && out.size() == DEPTH)) {
            return false;
        }
        block.clock[block.index]++;
        int count = Math.min(maxCount, number(step, "cnt") - block.piecesDone);
        Slice received = receives ? in.remove() : new Slice(List.of(), block.clock);
        require(!receives || received.values().size() == count, "a send and its receive differ in size");
        block.learn(received.clock());
        List<List<Integer>> sent = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            Cell source = cell(block, step, "src", block.piecesDone + i);
            Cell target = cell(block, step, "dst", block.piecesDone + i);
            switch (type) {
                case "s" -> sent.add(read(block, source));
                case "r" -> write(block, target, received.values().get(i));
                case "rrc" ->
                    write(
                            block,
                            target,
                            sum(read(block, source), received.values().get(i)));
                case "re" -> write(block, target, sum(read(block, source), read(block, target)));
                case "cpy" -> copy(block, source, target);
                default -> throw new AssertionError("no such instruction here: " + type);
            }
        }
        if (!sent.isEmpty()) {
            out.add(new Slice(sent, block.clock.clone()));
        }
        block.piecesDone += count;
        if (block.piecesDone == number(step, "cnt")) {
            if (number(step, "hasdep") == 1 && !type.equals("nop")) {
                block.flags.put(block.step, block.clock.clone());
            }
            block.step++;
            block.piecesDone = 0;
        }
        return true;
    }

    /** A block's flag holds the last step with hasdep that it has finished, and any flag from the awaited step on will do. */
    private boolean dependenceIsMet(RunningBlock block, Element step) {
        if (number(step, "depid") < 0) {
            return true;
        }
        Map.Entry<Integer, int[]> flag = running.get(List.of(block.block.rank(), number(step, "depid")))
                .flags
                .ceilingEntry(number(step, "deps"));
        if (flag != null) {
            block.learn(flag.getValue());
        }
        return flag != null;
    }

    /** In place, a rank's copy of its own block stores what is there already. */
    private void copy(RunningBlock block, Cell source, Cell target) {
        List<Integer> value = read(block, source);
        if (source != target) {
            write(block, target, value);
        }
    }

    private List<Integer> read(RunningBlock block, Cell cell) {
        require(cell.value != null && block.follows(cell.write), "race: a read is not ordered after a write");
        cell.reads.add(new Access(block.index, block.clock[block.index]));
        return Objects.requireNonNull(cell.value);
    }

    private void write(RunningBlock block, Cell cell, List<Integer> value) {
        require(
                block.follows(cell.write) && cell.reads.stream().allMatch(block::follows),
                "race: a write is not ordered after an access");
        cell.value = value;
        cell.write = new Access(block.index, block.clock[block.index]);
        cell.reads.clear();
    }

    private Cell cell(RunningBlock block, Element step, String role, int piece) {
        return cell(block.block.rank(), step.getAttribute(role + "buf"), number(step, role + "off") + piece);
    }

    /** In place, the smaller buffer is the rank's block of the larger. */
    private Cell cell(int rank, String buffer, int piece) {
        boolean isShared = inPlace && !buffer.equals("s");
        boolean isSmaller = collective.equals(buffer.equals("i") ? "allgather" : "reducescatter");
        return memory.computeIfAbsent(
                List.of(rank, isShared ? "both" : buffer, piece + (isShared && isSmaller ? rank * blockPieces : 0)),
                unused -> new Cell());
    }

    private Queue<Slice> connection(int sender, int receiver, int channel) {
        return connections.computeIfAbsent(List.of(sender, receiver, channel), unused -> new ArrayDeque<>());
    }

    private static List<Integer> sum(List<Integer> one, List<Integer> other) {
        return Stream.concat(one.stream(), other.stream()).sorted().toList();
    }

    private static void require(boolean holds, String fault) {
        if (!holds) {
            throw new AssertionError(fault);
        }
    }
}
