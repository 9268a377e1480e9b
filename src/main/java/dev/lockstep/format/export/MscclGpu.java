package dev.lockstep.format.export;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One rank's thread blocks as numbered steps. A step waits for at most one other, so further waits become {@code nop}s. */
final class MscclGpu {
    /** A step of a thread block, by their numbers. */
    record StepId(int block, int step) {}

    /** A step without an instruction is a {@code nop}. */
    record XmlStep(
            @Nullable MscclInstruction instruction,
            @Nullable MscclInstruction awaited) {}

    private final List<MscclThreadBlock> blocks;
    private final List<List<XmlStep>> steps = new ArrayList<>();
    private final Map<MscclInstruction, StepId> ids = new HashMap<>();
    private final Set<MscclInstruction> awaited = new HashSet<>();

    MscclGpu(List<MscclThreadBlock> unordered) {
        // Blocks that only send are seldom waited for, and so take the high numbers.
        blocks = unordered.stream()
                .sorted(Comparator.comparing(block -> block.sendPeer() != MscclThreadBlock.NO_PEER))
                .toList();
        Map<MscclInstruction, StepId> places = new HashMap<>();
        for (int block = 0; block < blocks.size(); block++) {
            for (MscclInstruction instruction : blocks.get(block).instructions()) {
                places.put(instruction, new StepId(block, places.size()));
            }
        }
        for (int block = 0; block < blocks.size(); block++) {
            steps.add(number(block, instruction -> Objects.requireNonNull(places.get(instruction))));
        }
    }

    List<MscclThreadBlock> blocks() {
        return blocks;
    }

    List<XmlStep> steps(int block) {
        return steps.get(block);
    }

    StepId id(MscclInstruction instruction) {
        return Objects.requireNonNull(ids.get(instruction));
    }

    /** The instructions that another thread block waits for. */
    Set<MscclInstruction> awaited() {
        return awaited;
    }

    /** Of another block's instructions only the last is waited for, since a block runs in order. */
    private List<XmlStep> number(int block, Function<MscclInstruction, StepId> place) {
        List<XmlStep> numbered = new ArrayList<>();
        for (MscclInstruction instruction : blocks.get(block).instructions()) {
            TreeMap<Integer, MscclInstruction> latest = new TreeMap<>();
            instruction.after().stream()
                    .sorted(Comparator.comparingInt(
                            earlier -> place.apply(earlier).step()))
                    .forEach(earlier -> latest.put(place.apply(earlier).block(), earlier));
            latest.remove(block);
            awaited.addAll(latest.values());
            while (latest.size() > 1) {
                numbered.add(new XmlStep(null, latest.remove(latest.firstKey())));
            }
            ids.put(instruction, new StepId(block, numbered.size()));
            numbered.add(new XmlStep(instruction, latest.isEmpty() ? null : latest.get(latest.firstKey())));
        }
        return numbered;
    }
}
