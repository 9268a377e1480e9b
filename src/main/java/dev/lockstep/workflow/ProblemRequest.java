package dev.lockstep.workflow;

import dev.lockstep.format.network.LinkOptions;
import dev.lockstep.format.network.NetworkLoader;
import dev.lockstep.network.FaultInjector;
import dev.lockstep.network.Network;
import dev.lockstep.network.TerminalList;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.CollectiveExpression;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.ModelOptions;
import dev.lockstep.schedule.Placements;
import dev.lockstep.schedule.Problem;
import java.util.List;
import java.util.function.Consumer;

/**
 * A problem as a user states it.
 *
 * @param network a spec or a file
 * @param failedNodes names, lists and ranges
 * @param links for the links that state none
 */
public record ProblemRequest(
        String network,
        String collective,
        CollectiveOptions options,
        List<String> failedLinks,
        List<String> failedNodes,
        ModelOptions model,
        LinkDefaults links) {

    /** A collective on a whole network, with every default. */
    public static ProblemRequest of(String network, String collective) {
        return new ProblemRequest(
                network,
                collective,
                CollectiveOptions.NONE,
                List.of(),
                List.of(),
                ModelOptions.NONE,
                LinkDefaults.NONE);
    }

    /** The same without its failures. */
    public ProblemRequest intact() {
        return withFailures(List.of(), List.of());
    }

    /** The same, with an earlier problem's placement, and its model options, size and pieces for those that are not given. A sum must state its sizes again. */
    public ProblemRequest inheriting(Problem earlier) {
        Collective before = earlier.collective();
        CollectiveExpression asked = CollectiveExpression.parse(collective);
        CollectiveOptions sized = options.withPlacement(Placements.names(earlier));
        if (asked.terms().size() == 1 && !asked.hasSize()) {
            EarlierSchedule.requireSize(before, options.bytes());
            sized = sized.withBytes(before.bytes());
        }
        return withModel(model.over(EarlierSchedule.options(earlier.model())))
                .withOptions(before.isSized() && options.chunks() == null ? sized.withChunks(before.chunks()) : sized);
    }

    public ProblemRequest withOptions(CollectiveOptions other) {
        return new ProblemRequest(network, collective, other, failedLinks, failedNodes, model, links);
    }

    public ProblemRequest withFailures(List<String> lostLinks, List<String> lostNodes) {
        return new ProblemRequest(network, collective, options, lostLinks, lostNodes, model, links);
    }

    public ProblemRequest withModel(ModelOptions other) {
        return new ProblemRequest(network, collective, options, failedLinks, failedNodes, other, links);
    }

    public ProblemRequest withLinks(LinkDefaults other) {
        return new ProblemRequest(network, collective, options, failedLinks, failedNodes, model, other);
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
        return on(NetworkLoader.load(network, linkOptions(notes), notes), notes);
    }

    /** The same on a network that is at hand, in place of the named one. */
    public Problem resolve(Network stated, Consumer<String> notes) {
        return on(NetworkLoader.resolve(stated, linkOptions(notes), notes), notes);
    }

    private LinkOptions linkOptions(Consumer<String> notes) {
        Model.Unit unit = model.resolve(options.bytes() > 0
                        || CollectiveExpression.parse(collective).hasSize())
                .unit();
        if (unit == Model.Unit.STEP && links.bandwidth() != null) {
            notes.accept("steps are counted, so --bandwidth does not change the schedule; --size would use it");
        }
        return links.optionsFor(unit);
    }

    private Problem on(Network intact, Consumer<String> notes) {
        Collective whole = options.build(intact, collective);
        if (failedLinks.isEmpty() && failedNodes.isEmpty()) {
            return new Problem(intact, whole, model.resolveFor(whole));
        }
        Network damaged = damaged(intact, failedLinks, failedNodes);
        CollectiveRemapper remapper = new CollectiveRemapper(intact, damaged);
        if (options.root() == null
                && whole.label().isEmpty()
                && !whole.isPlaced()
                && whole.root() >= 0
                && remapper.node(whole.root()) < 0) {
            String root = damaged.name(0);
            notes.accept("the first terminal has failed, so the root is '" + root + "'");
            whole = options.withRoot(root).build(intact, collective);
        }
        return new Problem(damaged, remapper.of(whole), model.resolveFor(whole));
    }
}
