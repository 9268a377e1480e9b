package dev.lockstep.cli;

import dev.lockstep.format.ScheduleFile;
import dev.lockstep.format.network.NetworkLoader;
import dev.lockstep.format.schedule.ScheduleFiles;
import dev.lockstep.input.InputException;
import dev.lockstep.network.ChannelFigures;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.ModelOptions;
import dev.lockstep.schedule.Problem;
import dev.lockstep.workflow.CollectiveRemapper;
import dev.lockstep.workflow.ProblemRequest;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The mixin for a schedule {@code FILE}, with what a CSV file cannot say and the flags that override its model. */
final class ScheduleInput {
    @Parameters(
            index = "0",
            paramLabel = "FILE",
            description = "A schedule: Lockstep's JSON (also .gz), CSV, or msccl-tools algorithm JSON.")
    Path file = Path.of("");

    @Option(names = "--network", paramLabel = "NETWORK", description = "The network of a CSV schedule.")
    @Nullable
    String network;

    @Option(
            names = "--collective",
            paramLabel = "NAME",
            completionCandidates = CompletionCandidates.Kinds.class,
            description = "The collective of a CSV schedule.")
    @Nullable
    String collective;

    @Mixin
    CollectiveFlags parameters = new CollectiveFlags();

    @Mixin
    ModelFlags model = new ModelFlags();

    @Mixin
    MessageFlags message = new MessageFlags();

    @Mixin
    LinkFlags links = new LinkFlags();

    ScheduleFile read(Consumer<String> notes) {
        if (collective == null && parameters.given()) {
            throw new InputException(
                    "--root, --senders, --receivers and --chunks describe a --collective: name it as well");
        }
        ModelOptions flags = message.model().over(model.options());
        Network given = network == null ? null : NetworkLoader.load(network, notes);
        if (collective == null && message.bytes() == 0 && links.figures().equals(ChannelFigures.NONE)) {
            return ScheduleFiles.read(file, flags, given, null, notes);
        }
        if (given != null && collective != null) {
            return read(flags, given, parameters.options(message.bytes()).build(given, collective), notes);
        }
        Problem stated = ScheduleFiles.read(file, ModelOptions.NONE).schedule().problem();
        Network known = given != null ? given : stated.network();
        long bytes = message.bytes() > 0 ? message.bytes() : stated.collective().bytes();
        return read(
                flags,
                known,
                collective != null
                        ? parameters.options(bytes).build(known, collective)
                        : new CollectiveRemapper(stated.network(), known)
                                .of(stated.collective())
                                .withBytes(bytes),
                notes);
    }

    /** A schedule fixes its chunks. */
    private ScheduleFile read(ModelOptions flags, Network known, Collective what, Consumer<String> notes) {
        return ScheduleFiles.read(
                file,
                flags,
                ProblemRequest.filledIn(known, links.figures(), what.isSized()),
                what.withChunks(what.chunks()),
                notes);
    }
}
