package dev.lockstep.cli;

import dev.lockstep.input.InputException;
import dev.lockstep.input.Names;
import dev.lockstep.schedule.Kind;
import dev.lockstep.workflow.ProblemRequest;
import java.io.File;
import java.util.Arrays;
import picocli.CommandLine.Mixin;

/** The mixin for the flags that complete a network and a collective: parameters, faults, figures and the model. */
final class ProblemFlags {
    static final String NETWORK = "A spec such as mesh:4x4, torus:8x8x8, hypercube:5 or kautz:3,2, or a network file.";
    static final String COLLECTIVE =
            "broadcast, allgather, scatter, gather, alltoall, reduce, reduce-scatter, allreduce, shift:Q, halo:4x4, open-halo:4x4, pairs:FILE or alltoallv:FILE. NAME@GROUPS=SIZE runs one in groups (block:K, stride:K or 0-3/4-9), and A+B runs several at once.";

    @Mixin
    CollectiveFlags parameters = new CollectiveFlags();

    @Mixin
    FaultFlags faults = new FaultFlags();

    @Mixin
    ModelFlags model = new ModelFlags();

    @Mixin
    LinkFlags links = new LinkFlags();

    ProblemRequest request(String network, String collective, MessageFlags message) {
        if (Arrays.stream(Kind.values()).map(Names::of).anyMatch(Names.fold(network)::equals)
                && !new File(network).exists()) {
            throw new InputException("the network comes before the collective: write " + collective + " " + network);
        }
        return new ProblemRequest(
                network,
                collective,
                parameters.options(message.bytes()),
                faults.links,
                faults.nodes,
                message.model().over(model.options()),
                links.defaults());
    }
}
