package dev.lockstep.cli;

import dev.lockstep.format.ScheduleFile;
import dev.lockstep.format.network.NetworkLoader;
import dev.lockstep.format.schedule.ScheduleFiles;
import dev.lockstep.input.InputException;
import dev.lockstep.network.Network;
import dev.lockstep.workflow.CollectiveOptions;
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

    ScheduleFile read(Consumer<String> notes) {
        Network given = network == null ? null : NetworkLoader.load(network, notes);
        if (collective == null) {
            if (!parameters.options().equals(CollectiveOptions.NONE)) {
                throw new InputException(
                        "--root, --senders, --receivers and --chunks describe a --collective: name it as well");
            }
            return ScheduleFiles.read(file, model.options(), given, null, notes);
        }
        Network known = given != null
                ? given
                : ScheduleFiles.read(file, model.options()).schedule().network();
        return ScheduleFiles.read(
                file, model.options(), known, parameters.options().build(known, collective), notes);
    }
}
