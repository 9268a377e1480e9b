package dev.lockstep.experiment.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Collective.Pair;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Part;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Schedule;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;

/**
 * Tells problems apart without holding them, however they were typed: {@code ring:8 aas} is {@code torus:8 alltoall}.
 *
 * @param subject a digest of the network and the collective; of their figures and size too, if it is timed
 */
public record ProblemIdentity(
        String subject,
        int terminals,

        @JsonSerialize(converter = StoredModel.FromModel.class) @JsonDeserialize(converter = StoredModel.ToModel.class)
        Model model) {
    public static ProblemIdentity of(Problem problem) {
        Network network = problem.network();
        Collective stated = problem.collective();
        Collective collective = stated.inRankOrder();
        Collective first = collective.parts().get(0).collective();
        List<Object> parts = new ArrayList<>(List.of(
                network.terminals(),
                network.names(),
                IntStream.range(0, network.channels())
                        .mapToObj(channel -> network.from(channel) + ">" + network.to(channel))
                        .toList(),
                collective.toString(),
                collective.senders(),
                collective.receivers(),
                collective.chunks(),
                first.pairs().stream().map(ProblemIdentity::describe).toList(),
                first.blocks()));
        if (collective.isCombined()) {
            collective.parts().stream()
                    .map(Part::collective)
                    .forEach(part -> parts.add(List.of(
                            part,
                            part.senders(),
                            part.receivers(),
                            part.blocks(),
                            part.bytes(),
                            part.pairs().stream().map(ProblemIdentity::describe).toList())));
        }
        if (stated.isPlaced()) {
            parts.add("placed");
        }
        if (problem.model().isTimed() && network.hasFigures()) {
            parts.add(IntStream.range(0, network.channels())
                    .mapToObj(network::figures)
                    .map(figures -> List.of(figures.bandwidth(), figures.latency(), figures.cycles()))
                    .toList());
        }
        if (collective.isSized()) {
            parts.add(List.of(collective.bytes(), collective.anyChunks()));
        }
        return new ProblemIdentity(digest(parts.toString().getBytes(UTF_8)), network.terminals(), problem.model());
    }

    private static List<Object> describe(Pair pair) {
        return List.of(pair.sender(), pair.receiver(), pair.hasBytes() ? pair.bytes() : pair.count());
    }

    /** Whether a schedule file solves this problem. The file fixes its chunks, and in steps its costs are no rule. */
    public boolean isSolvedBy(Schedule schedule) {
        Problem stated = model.isTimed() || schedule.model().isTimed()
                ? schedule.problem()
                : schedule.problem().withModel(schedule.model().withCosts(model.costs()));
        return equals(of(stated))
                || (stated.collective().isSized()
                        && equals(of(stated.withCollective(stated.collective().withAnyChunks()))));
    }

    /** A short name for some bytes. */
    public static String digest(byte[] bytes) {
        return UUID.nameUUIDFromBytes(bytes).toString().replace("-", "");
    }

    public ProblemIdentity withRouting(Model.Routing routing) {
        return new ProblemIdentity(subject, terminals, model.withRouting(routing));
    }
}
