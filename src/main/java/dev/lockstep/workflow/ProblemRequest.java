package dev.lockstep.workflow;

import dev.lockstep.format.network.NetworkLoader;
import dev.lockstep.network.FaultInjector;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.ModelOptions;
import dev.lockstep.schedule.Problem;
import java.util.List;
import java.util.function.Consumer;

/**
 * A problem as a user states it.
 *
 * @param network a spec or a file
 * @param failedNodes names, lists and ranges
 */
public record ProblemRequest(
        String network,
        String collective,
        CollectiveOptions options,
        List<String> failedLinks,
        List<String> failedNodes,
        ModelOptions model) {

    /** The same without its failures. */
    public ProblemRequest intact() {
        return new ProblemRequest(network, collective, options, List.of(), List.of(), model);
    }

    /** The same, with an earlier model's options for those that are not given. */
    public ProblemRequest inheriting(Model earlier) {
        return withModel(model.over(EarlierSchedule.options(earlier)));
    }

    public ProblemRequest withModel(ModelOptions other) {
        return new ProblemRequest(network, collective, options, failedLinks, failedNodes, other);
    }

    /** What is left of a network after failures as typed. */
    public static Network damaged(Network intact, List<String> failedLinks, List<String> failedNodes) {
        return FaultInjector.apply(intact, failedLinks, TerminalList.expand(intact, failedNodes));
    }

    /** The problem of an earlier schedule after some failures. Failed terminals drop out of the collective. */
    public static Problem after(Problem earlier, List<String> failedLinks, List<String> failedNodes) {
        Network intact = earlier.network();
        Network damaged = damaged(intact, failedLinks, failedNodes);
        return damaged.equals(intact)
                ? earlier
                : new Problem(
                        damaged, new CollectiveRemapper(intact, damaged).of(earlier.collective()), earlier.model());
    }

    /** Reads the files and names. Failed terminals drop out of the collective. */
    public Problem resolve(Consumer<String> notes) {
        Network intact = NetworkLoader.load(network, notes);
        Collective whole = options.build(intact, collective);
        if (failedLinks.isEmpty() && failedNodes.isEmpty()) {
            return new Problem(intact, whole, model.resolveFor(whole));
        }
        Network damaged = damaged(intact, failedLinks, failedNodes);
        CollectiveRemapper remapper = new CollectiveRemapper(intact, damaged);
        if (options.root() == null && whole.root() >= 0 && remapper.node(whole.root()) < 0) {
            String root = damaged.name(0);
            notes.accept("the first terminal has failed, so the root is '" + root + "'");
            whole = new CollectiveOptions(root, options.senders(), options.receivers(), options.chunks())
                    .build(intact, collective);
        }
        return new Problem(damaged, remapper.of(whole), model.resolveFor(whole));
    }
}
