package dev.lockstep.format.export;

import dev.lockstep.format.export.plan.BufferPosition;
import dev.lockstep.format.export.plan.RankOperation;
import java.util.LinkedHashSet;
import java.util.Set;

/** One step of a thread block in MSCCL's XML: an operation of the plan, or a receive together with its addition. */
final class MscclInstruction {

    private final RankOperation operation;
    private final Set<MscclInstruction> after = new LinkedHashSet<>();
    private String type;
    private BufferPosition source;

    MscclInstruction(RankOperation operation) {
        this.operation = operation;
        source = operation.from();
        type = switch (operation.action()) {
            case SEND -> "s";
            case RECEIVE -> "r";
            case COPY -> "cpy";
            case ADD -> "re";
            case WAIT -> throw new IllegalArgumentException("thread blocks are not paced");
        };
    }

    /** Makes this receive add to all that it receives. */
    void fuse(RankOperation addition) {
        type = "rrc";
        source = addition.from();
    }

    String type() {
        return type;
    }

    BufferPosition source() {
        return source;
    }

    BufferPosition destination() {
        return operation.to();
    }

    int count() {
        return operation.pieces();
    }

    /** The instructions of the same rank that must complete first. */
    Set<MscclInstruction> after() {
        return after;
    }
}
