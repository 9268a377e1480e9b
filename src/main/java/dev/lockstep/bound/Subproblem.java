package dev.lockstep.bound;

import dev.lockstep.bound.capacity.ResourceModel;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Collective.Pair;
import dev.lockstep.schedule.Combination;
import dev.lockstep.schedule.Part;
import dev.lockstep.schedule.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.commons.math3.fraction.BigFraction;

/**
 * A problem that is no harder than another, and whose pieces the arguments can count as equal. Any schedule of the other
 * becomes one of this when data is left out.
 *
 * @param preface what a bound's reason must say first, or nothing
 */
record Subproblem(Problem problem, String preface) {
    /** The most pieces times hops. Counts then fit an int, and their products with whole lengths a double. */
    private static final long MAX_VOLUME = Integer.MAX_VALUE;

    private static final int MAX_PARTS = 64;
    private static final int MAX_NAMED = 4;

    /** All the traffic: with unequal pieces as a fluid and, if they are fixed, also with each as small as the smallest. */
    static List<Subproblem> whole(Problem problem) {
        return whole(problem, "");
    }

    /** The parts of a combination, each alone: of each term, so many of the groups that reach furthest. */
    static List<Subproblem> parts(Problem problem, int groupsPerTerm) {
        Collective collective = problem.collective();
        return collective.terms().stream()
                .filter(unused -> collective.isCombined())
                .flatMap(groups -> groups.stream()
                        .filter(group -> !group.isIdle())
                        .map(group -> Map.entry(group, volume(problem.network(), group)))
                        .sorted(Map.Entry.<Collective, Double>comparingByValue().reversed())
                        .map(Map.Entry::getKey)
                        .limit(Math.min(
                                groupsPerTerm,
                                Math.max(1, MAX_PARTS / collective.terms().size()))))
                .flatMap(group -> whole(problem.withCollective(group), preface(problem.network(), group)).stream())
                .toList();
    }

    Bound explain(Bound bound) {
        return new Bound(bound.kind(), bound.time(), preface + bound.reason(), bound.bottleneck(), bound.certificate());
    }

    private static List<Subproblem> whole(Problem problem, String preface) {
        Collective collective = problem.collective();
        List<BigFraction> sizes = ResourceModel.pieceSizes(collective);
        Subproblem same = new Subproblem(problem, preface);
        if (sizes.size() == 1 || !collective.isSized()) {
            return List.of(same);
        }
        BigFraction unit = unit(problem, sizes).multiply(collective.chunks());
        List<List<Collective>> terms = collective.terms().stream()
                .map(groups -> groups.stream()
                        .flatMap(group -> inUnits(group, unit).stream())
                        .toList())
                .filter(groups -> !groups.isEmpty())
                .toList();
        if (terms.isEmpty()) {
            return List.of(same);
        }
        Subproblem fluid =
                new Subproblem(problem.withCollective(Combination.of(collective.toString(), terms)), preface);
        return collective.anyChunks()
                ? List.of(fluid)
                : List.of(fluid, new Subproblem(problem, preface + "with every piece as small as the smallest, "));
    }

    /** The greatest size that divides all pieces or, if that makes too many, the least power of two that does not. */
    private static BigFraction unit(Problem problem, List<BigFraction> sizes) {
        double volume = problem.collective().parts().stream()
                .mapToDouble(part -> volume(problem.network(), part.collective()))
                .sum();
        double finest = volume / problem.collective().chunks() / MAX_VOLUME;
        BigFraction least = new BigFraction(Math.scalb(1.0, Math.getExponent(finest) + 1));
        BigFraction divisor = sizes.get(0);
        for (int i = 1; i < sizes.size() && divisor.compareTo(least) >= 0; i++) {
            divisor = Part.commonDivisor(divisor, sizes.get(i));
        }
        return divisor.compareTo(least) >= 0 ? divisor : least;
    }

    /** The pieces, or their bytes, times the distance from each sender to each receiver. */
    private static double volume(Network network, Collective part) {
        double[] volume = {0};
        double size =
                part.isSized() && part.hasEqualPieces() ? part.pieceBytes(0, 0).doubleValue() : 1;
        part.forEachPair((sender, receiver, pieces) -> volume[0] += (double) pieces
                * network.distances().between(sender, receiver)
                * (part.hasEqualPieces()
                        ? size
                        : part.pieceBytes(sender, receiver).doubleValue()));
        return volume[0];
    }

    /** A part with its blocks cut into as many pieces of at least a unit as they hold; empty if they hold none. */
    private static Optional<Collective> inUnits(Collective part, BigFraction unit) {
        Collective blocks = part.withChunks(1);
        if (part.isIdle()) {
            return Optional.empty();
        }
        if (!part.kind().listsPairs()) {
            int pieces = blocks.pieceBytes(0, 0).divide(unit).intValue();
            return Optional.of(pieces)
                    .filter(count -> count > 0)
                    .map(count -> new Collective(
                            part.kind(),
                            part.senders(),
                            part.receivers(),
                            count,
                            0,
                            List.of(),
                            part.blocks(),
                            part.bytes(),
                            true));
        }
        List<Pair> pairs = new ArrayList<>();
        blocks.forEachPair((sender, receiver, count) -> pairs.add(new Pair(
                sender,
                receiver,
                blocks.pieceBytes(sender, receiver).multiply(count).divide(unit).intValue(),
                unit)));
        pairs.removeIf(pair -> pair.count() == 0);
        return pairs.isEmpty() ? Optional.empty() : Optional.of(Collective.ofPairs(pairs, 1, part.bytes(), true));
    }

    private static String preface(Network network, Collective group) {
        List<Integer> members = group.members();
        if (group.isPrivate()) {
            return "for the private chunks alone, ";
        }
        return "for the " + group
                + (members.size() == network.terminals()
                        ? ""
                        : members.stream()
                                .limit(MAX_NAMED)
                                .map(network::name)
                                .collect(Collectors.joining(
                                        ", ", " among {", members.size() > MAX_NAMED ? ", ...}" : "}")))
                + " alone, ";
    }
}
