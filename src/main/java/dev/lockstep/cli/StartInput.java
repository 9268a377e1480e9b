package dev.lockstep.cli;

import dev.lockstep.format.schedule.ScheduleFiles;
import dev.lockstep.input.InputException;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.ModelOptions;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.workflow.EarlierSchedule;
import dev.lockstep.workflow.ProblemRequest;
import dev.lockstep.workflow.ScheduleLoader;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The mixin for what a command starts from: a network and a collective, an earlier schedule, or both. */
final class StartInput {
    /** The problem, and the earlier schedule in its terms. */
    record Start(Problem problem, @Nullable EarlierSchedule earlier) {}

    /** The problem, and the earlier schedule as its file has it. */
    private record Stated(Problem problem, @Nullable Schedule earlier) {}

    private final String command;

    @Parameters(index = "0", arity = "0..1", paramLabel = "NETWORK", description = ProblemFlags.NETWORK)
    @Nullable
    String network;

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "COLLECTIVE",
            completionCandidates = CompletionCandidates.Kinds.class,
            description = ProblemFlags.COLLECTIVE)
    @Nullable
    String collective;

    @Mixin
    ProblemFlags flags = new ProblemFlags();

    StartInput(String command) {
        this.command = command;
    }

    Start read(@Nullable Path from, MessageFlags message, Consumer<String> notes) {
        Stated stated = stated(from, message, notes);
        Schedule earlier = stated.earlier();
        try {
            return new Start(stated.problem(), earlier == null ? null : EarlierSchedule.of(earlier, stated.problem()));
        } catch (InputException unrelated) {
            throw unrelated.at(String.valueOf(from));
        }
    }

    /** Only the problem, which the flags may put on another machine than the earlier schedule's. */
    Start readAfresh(@Nullable Path from, MessageFlags message, Consumer<String> notes) {
        return new Start(stated(from, message, notes).problem(), null);
    }

    private Stated stated(@Nullable Path from, MessageFlags message, Consumer<String> notes) {
        if (network != null && collective != null) {
            ProblemRequest request = flags.request(network, collective, message);
            return from == null ? new Stated(request.resolve(notes), null) : named(request, from, notes);
        }
        if (from == null || network != null) {
            throw new InputException(command + " needs " + (network == null ? "NETWORK and " : "")
                    + "COLLECTIVE: see 'lockstep " + command + " --help'");
        }
        if (flags.parameters.given() || ScheduleFiles.isTable(from)) {
            throw new InputException("with a CSV schedule, --root, --senders, --receivers or --chunks,"
                    + " give NETWORK and COLLECTIVE as well as --from");
        }
        Schedule earlier =
                ScheduleFiles.read(from, ModelOptions.NONE, null, null, notes).schedule();
        EarlierSchedule.requireSize(earlier.collective(), message.bytes());
        Model model = message.model()
                .over(flags.model.options())
                .over(EarlierSchedule.options(earlier.model()))
                .resolveFor(earlier.collective());
        Network intact = flags.links.defaults().fillIn(earlier.network(), model.unit(), notes);
        Problem problem = ProblemRequest.after(
                new Problem(intact, earlier.collective(), model), flags.faults.links, flags.faults.nodes);
        return new Stated(problem, earlier);
    }

    private static Stated named(ProblemRequest request, Path file, Consumer<String> notes) {
        Problem intact = ScheduleFiles.isTable(file) ? request.intact().resolve(ignored -> {}) : null;
        Schedule earlier = (intact == null
                        ? ScheduleFiles.read(file, ModelOptions.NONE, null, null, notes)
                        : ScheduleLoader.read(file, request.model(), intact.network(), intact.collective(), notes))
                .schedule();
        return new Stated(request.inheriting(earlier.problem()).resolve(notes), earlier);
    }
}
