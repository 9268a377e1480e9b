package dev.lockstep;

import dev.lockstep.input.Quantities;
import dev.lockstep.workflow.CollectiveOptions;
import dev.lockstep.workflow.LinkDefaults;
import dev.lockstep.workflow.ProblemRequest;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A collective on a network under a model, in the words of the command line. It is immutable: each method returns a
 * changed copy. Files and node names are looked up when the problem is used.
 */
public final class Problem {
    private final ProblemRequest request;

    /** Null where the request names the network. */
    private final dev.lockstep.network.@Nullable Network network;

    private Problem(ProblemRequest request, dev.lockstep.network.@Nullable Network network) {
        this.request = request;
        this.network = network;
    }

    /**
     * A problem under the default model.
     *
     * @param network a spec such as {@code mesh:4x4}, or the name of a network file
     * @param collective such as {@code alltoall}, {@code halo:4x4}, {@code alltoallv:FILE} or
     *     {@code allreduce@stride:8+alltoall@block:8}
     */
    public static Problem of(String network, String collective) {
        return new Problem(ProblemRequest.of(network, collective), null);
    }

    /** The same on a network as it is now. Later changes to that leave the problem alone. */
    public static Problem of(Network network, String collective) {
        var built = network.build();
        return new Problem(ProblemRequest.of(built.label(), collective), built);
    }

    /**
     * Sets an option of the model by the name of its flag, such as {@code ports}, {@code sync}, {@code flits},
     * {@code startup} or {@code hold-latency}, which is {@code on} or {@code off}.
     */
    public Problem model(String option, String value) {
        return asking(request.withModel(request.model().with(option, value)));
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

    /** Splits each chunk into so many pieces. With a size, the search chooses by default. */
    public Problem chunks(int pieces) {
        return with(request.options().withChunks(pieces));
    }

    /** Counts bytes and time, not steps. The size is the larger of a rank's two buffers, as in nccl-tests. */
    public Problem size(long bytes) {
        return with(request.options().withBytes(Quantities.bytes("the size", bytes + "B")));
    }

    /** Gives the links that state no bandwidth one, such as {@code 50GB/s}. */
    public Problem bandwidth(String rate) {
        return asking(request.withLinks(new LinkDefaults(rate, request.links().latency())));
    }

    /** Gives the links that state no latency one, such as {@code 0.5us} or {@code 6cycles}. */
    public Problem latency(String time) {
        return asking(request.withLinks(new LinkDefaults(request.links().bandwidth(), time)));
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
        return network == null ? request.resolve(Lockstep::note) : request.resolve(network, Lockstep::note);
    }

    Problem asking(ProblemRequest other) {
        return new Problem(other, network);
    }

    private Problem with(CollectiveOptions options) {
        return asking(request.withOptions(options));
    }

    private Problem failing(List<String> links, List<String> nodes) {
        return asking(request.withFailures(links, nodes));
    }

    private static List<String> plus(List<String> list, String more) {
        return Stream.concat(list.stream(), Stream.of(more)).toList();
    }
}
