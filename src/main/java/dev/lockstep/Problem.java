package dev.lockstep;

import dev.lockstep.workflow.CollectiveOptions;
import dev.lockstep.workflow.ProblemRequest;
import java.util.List;
import java.util.stream.Stream;

/**
 * A collective on a network under a model, in the words of the command line. It is immutable: each method returns a
 * changed copy. Files and node names are looked up when the problem is used.
 */
public final class Problem {
    private final ProblemRequest request;

    private Problem(ProblemRequest request) {
        this.request = request;
    }

    /**
     * A problem under the default model.
     *
     * @param network a spec such as {@code mesh:4x4}, or the name of a network file
     * @param collective such as {@code alltoall}, {@code shift:2} or {@code pairs:FILE}
     */
    public static Problem of(String network, String collective) {
        return new Problem(ProblemRequest.of(network, collective));
    }

    /** Sets {@code switching}, {@code ports}, {@code duplex}, {@code routing}, {@code sync} or {@code vcs}. */
    public Problem model(String option, String value) {
        return new Problem(request.withModel(request.model().with(option, value)));
    }

    /** Names the root. By default it is the first terminal. */
    public Problem root(String node) {
        return with(request.options().withRoot(node));
    }

    /** Says who sends, by names or ranges such as {@code 0-3}. By default every terminal does. */
    public Problem senders(String... nodes) {
        return with(request.options().withSenders(List.of(nodes)));
    }

    /** Says who receives, by names or ranges. By default every terminal does. */
    public Problem receivers(String... nodes) {
        return with(request.options().withReceivers(List.of(nodes)));
    }

    /** Splits each chunk into so many pieces. */
    public Problem chunks(int pieces) {
        return with(request.options().withChunks(pieces));
    }

    /** Removes one link between two nodes, in both directions. */
    public Problem failLink(String one, String other) {
        return failing(plus(request.failedLinks(), one + "<->" + other), request.failedNodes());
    }

    /** Removes a node with its links. A terminal also drops out of the collective. */
    public Problem failNode(String node) {
        return failing(request.failedLinks(), plus(request.failedNodes(), node));
    }

    @Override
    public String toString() {
        return request.collective() + " on " + request.network();
    }

    ProblemRequest request() {
        return request;
    }

    dev.lockstep.schedule.Problem resolve() {
        return request.resolve(Lockstep::note);
    }

    private Problem with(CollectiveOptions options) {
        return new Problem(request.withOptions(options));
    }

    private Problem failing(List<String> links, List<String> nodes) {
        return new Problem(request.withFailures(links, nodes));
    }

    private static List<String> plus(List<String> list, String more) {
        return Stream.concat(list.stream(), Stream.of(more)).toList();
    }
}
