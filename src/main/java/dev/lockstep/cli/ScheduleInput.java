package dev.lockstep.cli;

import dev.lockstep.format.ScheduleFile;
import dev.lockstep.format.network.FigureUse;
import dev.lockstep.format.network.NetworkLoader;
import dev.lockstep.format.schedule.ScheduleFiles;
import dev.lockstep.input.InputException;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.CollectiveExpression;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.ModelOptions;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.TimeFormat;
import dev.lockstep.workflow.LinkDefaults;
import dev.lockstep.workflow.ProblemRequest;
import dev.lockstep.workflow.ScheduleLoader;
import java.nio.file.Path;
import java.util.List;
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
        if (network != null && collective != null) {
            Problem named = new ProblemRequest(
                            network,
                            collective,
                            parameters.options(message.bytes()),
                            List.of(),
                            List.of(),
                            flags,
                            links.defaults())
                    .resolve(notes);
            return ScheduleLoader.read(file, flags, named.network(), named.collective(), notes);
        }
        boolean asStated = network == null
                && collective == null
                && message.bytes() == 0
                && links.defaults().equals(LinkDefaults.NONE);
        return asStated ? ScheduleFiles.read(file, flags, null, null, notes) : readAmended(flags, notes);
    }

    /** The file is read twice, since its unit decides what the figures of a network mean. */
    private ScheduleFile readAmended(ModelOptions flags, Consumer<String> notes) {
        Network described = network == null
                ? null
                : NetworkLoader.load(network, links.defaults().optionsFor(FigureUse.DESCRIPTION), ignored -> {});
        Problem stated = ScheduleFiles.read(file, ModelOptions.NONE, described, null, ignored -> {})
                .schedule()
                .problem();
        Model.Unit unit = stated.model().unit();
        if (message.bytes() > 0 && unit != Model.Unit.PICOSECOND) {
            throw new InputException(
                    file + " counts " + TimeFormat.unit(stated.model()) + ", so --size has no meaning: drop it");
        }
        Network known = network == null
                ? links.defaults().fillIn(stated.network(), unit, notes)
                : NetworkLoader.load(network, links.defaults().optionsFor(unit), notes);
        long bytes = message.bytes() > 0 ? message.bytes() : stated.collective().bytes();
        return ScheduleLoader.read(
                file,
                flags,
                known,
                collective == null
                        ? stated.collective().withBytes(bytes)
                        : parameters
                                .options(CollectiveExpression.parse(collective).hasSize() ? message.bytes() : bytes)
                                .build(known, collective),
                notes);
    }
}
