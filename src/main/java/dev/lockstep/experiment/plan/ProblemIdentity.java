package dev.lockstep.experiment.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Problem;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;

/**
 * Tells problems apart without holding them, however they were typed: {@code ring:8 aas} is {@code torus:8 alltoall}.
 *
 * @param subject a digest of the network and the collective
 */
public record ProblemIdentity(String subject, int terminals, Model model) {
    public static ProblemIdentity of(Problem problem) {
        Network network = problem.network();
        Collective collective = problem.collective();
        List<Object> parts = List.of(
                network.terminals(),
                network.names(),
                IntStream.range(0, network.channels())
                        .mapToObj(channel -> network.from(channel) + ">" + network.to(channel))
                        .toList(),
                collective.toString(),
                collective.senders(),
                collective.receivers(),
                collective.chunks(),
                collective.pairs().stream()
                        .map(pair -> List.of(pair.sender(), pair.receiver(), pair.count()))
                        .toList(),
                collective.blocks());
        return new ProblemIdentity(digest(parts.toString().getBytes(UTF_8)), network.terminals(), problem.model());
    }

    /** A short name for some bytes. */
    public static String digest(byte[] bytes) {
        return UUID.nameUUIDFromBytes(bytes).toString().replace("-", "");
    }

    public ProblemIdentity withRouting(Model.Routing routing) {
        return new ProblemIdentity(subject, terminals, model.withRouting(routing));
    }
}
