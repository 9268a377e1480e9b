package dev.lockstep.bound;

import dev.lockstep.input.Plural;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.Kind;
import dev.lockstep.schedule.Part;
import dev.lockstep.schedule.Problem;
import java.util.Arrays;
import java.util.stream.IntStream;

/** A bound that holds wherever the ranks are placed: no terminal has more ports and channels than the best. */
final class PlacementBound {
    private PlacementBound() {}

    static Bound of(Problem problem) {
        Network network = problem.network();
        long[] needs = new long[network.terminals()];
        for (Part part : problem.collective().parts()) {
            if (part.collective().payload() != Kind.Payload.SUM) {
                part.collective().forEachPair((sender, receiver, pieces) -> needs[receiver] += pieces);
            }
        }
        long most = Arrays.stream(needs).max().orElse(0);
        int intake = Math.min(
                problem.model().ports(),
                IntStream.range(0, needs.length).map(network::inDegree).max().orElse(0));
        if (problem.model().isTimed() || most == 0) {
            return new Bound("none", 0, "no argument is known to hold for every placement");
        }
        long steps = (most + intake - 1) / intake;
        return new Bound(
                "ports",
                steps,
                "a rank must receive " + Plural.count(most, "chunk") + ", and no terminal takes in more than " + intake
                        + " in a step");
    }
}
