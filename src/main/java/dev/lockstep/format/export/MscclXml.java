package dev.lockstep.format.export;

import dev.lockstep.format.export.MscclGpu.StepId;
import dev.lockstep.format.export.MscclGpu.XmlStep;
import dev.lockstep.format.export.plan.BufferPosition;
import dev.lockstep.format.export.plan.SchedulePlan;
import dev.lockstep.input.InputException;
import dev.lockstep.input.Names;
import dev.lockstep.input.Plural;
import dev.lockstep.input.Quantities;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Kind;
import dev.lockstep.schedule.Schedule;
import java.io.IOException;
import java.io.Writer;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.StringEscapeUtils;

/**
 * Writes the XML that the MSCCL runtime loads, for the Simple protocol. The runtime's parser takes no XML declaration, no
 * tabs, and no attribute of more than 255 bytes.
 */
final class MscclXml {
    private static final Map<Kind, String> COLLECTIVES = Map.of(
            Kind.ALLGATHER,
            "allgather",
            Kind.REDUCE_SCATTER,
            "reducescatter",
            Kind.ALLREDUCE,
            "allreduce",
            Kind.ALLTOALL,
            "alltoall");

    /** Below MSCCL_MAX_COUNT, and leaves a thread block room for a step on each piece of one message. */
    private static final int LONGEST_RUN = 32;

    /** In characters, each of which takes at most six bytes once escaped. */
    private static final int LONGEST_NAME = 42;

    private final Schedule schedule;
    private final MscclLayout layout;

    /** Refuses a schedule that the runtime could not load. */
    MscclXml(Schedule schedule) {
        this.schedule = schedule;
        Collective collective = schedule.collective();
        WholeCollectives.require(schedule, ExportFormat.MSCCL_XML);
        if (!COLLECTIVES.containsKey(collective.kind())) {
            throw new InputException("--to msccl-xml takes allgather, reduce-scatter, allreduce and alltoall, not "
                    + collective + ": use --to mpi");
        }

        layout = layOut(collective.chunks());
        MscclLimit.exceededBy(layout).ifPresent(excess -> {
            throw new InputException("this schedule is too large: " + excess + ": " + remedy());
        });
    }

    /** Whether the runtime has a call for a schedule's collective. */
    static boolean takes(Schedule schedule) {
        return WholeCollectives.isWhole(schedule)
                && COLLECTIVES.containsKey(schedule.collective().kind());
    }

    /** What the runtime needs of a call and of a GPU. */
    void stateConditions(Consumer<String> notes) {
        int blocks = layout.gpus().stream()
                .mapToInt(gpu -> gpu.blocks().size())
                .max()
                .orElse(0);
        notes.accept("the runtime uses this file where the elements of the larger buffer are a multiple of "
                + layout.piecesPerLoop() + ", and a GPU must hold " + Plural.count(blocks, "thread block")
                + " at once");
        Collective collective = schedule.collective();
        if (!dividesSize(collective.chunks())) {
            notes.accept(Quantities.formatBytes(collective.bytes())
                    + " of 4-byte elements is no such multiple, so the runtime would leave that size to NCCL: "
                    + IntStream.iterate(collective.chunks(), chunks -> chunks > 0, chunks -> chunks - 1)
                            .filter(this::dividesSize)
                            .mapToObj(chunks -> "evolve it with --chunks " + chunks)
                            .findFirst()
                            .orElse("pad the buffer"));
        }
    }

    void write(Writer out) throws IOException {
        Kind kind = schedule.collective().kind();
        String name = StringUtils.left(
                "lockstep " + StringUtils.normalizeSpace(schedule.network().label()), LONGEST_NAME);
        out.write("<algo"
                + attributes(
                        "name",
                        StringEscapeUtils.escapeXml10(name),
                        "proto",
                        "Simple",
                        "nchannels",
                        layout.channels(),
                        "nchunksperloop",
                        layout.piecesPerLoop(),
                        "ngpus",
                        layout.gpus().size(),
                        "coll",
                        Objects.requireNonNull(COLLECTIVES.get(kind)),
                        "inplace",
                        kind == Kind.ALLTOALL ? 0 : 1,
                        "outofplace",
                        1,
                        "minBytes",
                        0,
                        "maxBytes",
                        0)
                + ">\n");
        for (int rank = 0; rank < layout.gpus().size(); rank++) {
            out.write("  <gpu"
                    + attributes(
                            "id",
                            rank,
                            "i_chunks",
                            layout.plan().inputs(rank),
                            "o_chunks",
                            layout.plan().outputs(rank),
                            "s_chunks",
                            layout.scratch(rank))
                    + ">\n");
            writeBlocks(out, layout.gpus().get(rank));
            out.write("  </gpu>\n");
        }
        out.write("</algo>\n");
    }

    /** Whether a call of the schedule's own size, if it has one, has whole 4-byte elements in each piece. */
    private boolean dividesSize(int chunks) {
        return schedule.collective().bytes()
                        % ((long) Float.BYTES * schedule.network().terminals() * chunks)
                == 0;
    }

    private MscclLayout layOut(int chunks) {
        return new MscclLayout(SchedulePlan.inRuns(schedule, chunks, LONGEST_RUN));
    }

    /** A power of two for which this schedule, cut down to a quarter more pieces than that, fits. */
    private String remedy() {
        int chunks = schedule.collective().chunks();
        for (int fewer = Integer.highestOneBit(chunks * 4 / 5); fewer > 0; fewer /= 2) {
            if (MscclLimit.exceededBy(layOut(fewer + fewer / 4)).isEmpty()) {
                return "evolve it with --chunks " + fewer;
            }
        }
        return "not even --chunks 1 would fit, so use fewer ranks or another format";
    }

    private static void writeBlocks(Writer out, MscclGpu gpu) throws IOException {
        for (int id = 0; id < gpu.blocks().size(); id++) {
            MscclThreadBlock block = gpu.blocks().get(id);
            out.write("    <tb"
                    + attributes(
                            "id", id, "send", block.sendPeer(), "recv", block.receivePeer(), "chan", block.channel())
                    + ">\n");
            for (int number = 0; number < gpu.steps(id).size(); number++) {
                out.write("      <step" + attributes("s", number)
                        + step(gpu, gpu.steps(id).get(number)) + "/>\n");
            }
            out.write("    </tb>\n");
        }
    }

    private static String step(MscclGpu gpu, XmlStep step) {
        MscclInstruction instruction = step.instruction();
        StepId awaited = step.awaited() == null ? new StepId(-1, -1) : gpu.id(step.awaited());
        String work = instruction == null
                ? attributes("type", "nop", "srcbuf", "i", "srcoff", -1, "dstbuf", "o", "dstoff", -1, "cnt", 0)
                : attributes("type", instruction.type())
                        + position("src", instruction.source())
                        + position("dst", instruction.destination())
                        + attributes("cnt", instruction.count());
        return work
                + attributes(
                        "depid",
                        awaited.block(),
                        "deps",
                        awaited.step(),
                        "hasdep",
                        gpu.awaited().contains(instruction) ? 1 : 0);
    }

    private static String position(String role, BufferPosition position) {
        return attributes(role + "buf", Names.of(position.buffer()).charAt(0), role + "off", position.index());
    }

    private static String attributes(Object... keysAndValues) {
        return IntStream.range(0, keysAndValues.length / 2)
                .mapToObj(i -> " " + keysAndValues[2 * i] + "=\"" + keysAndValues[2 * i + 1] + "\"")
                .collect(Collectors.joining());
    }
}
