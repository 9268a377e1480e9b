package dev.lockstep.validate;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.Certificate;
import dev.lockstep.schedule.Kind.Payload;
import dev.lockstep.schedule.Model.Duplex;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Model.Sync;
import dev.lockstep.schedule.ModelSet;
import dev.lockstep.schedule.Problem;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.PriorityQueue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Rechecks a flow certificate in whole numbers. Every private chunk crosses at least the length of its shortest
 * allowed path, and a step offers each channel once, so the quotient of the two sums bounds the steps. A half-duplex
 * link offers the greater of its two lengths. Under TDM the last slot only ejects, which adds one.
 *
 * <p>One run of Dijkstra's algorithm for each receiver: O(receivers * channels * log nodes).
 */
public final class CertificateChecker {
    /** With lengths up to this, no path overflows a long. */
    public static final long MAX_LENGTH = 1L << 48;

    private static final long UNREACHED = Long.MAX_VALUE;

    /** The models in which a certificate proves anything. */
    private static final ModelSet MODELS = new ModelSet(
            Set.of(Switching.WORMHOLE, Switching.STORE_AND_FORWARD, Switching.TDM), Set.of(Sync.BARRIER, Sync.NONE));

    /** The verdict on a certificate and, if it holds, the bound in the checker's own words. */
    public record Recheck(Verdict verdict, @Nullable Bound bound) {}

    private record Reached(int node, long length) {}

    private final Problem problem;
    private final Network network;
    private final long[] lengths;
    private BigInteger needed = BigInteger.ZERO;

    private CertificateChecker(Problem problem, List<Long> lengths) {
        this.problem = problem;
        this.network = problem.network();
        this.lengths = lengths.stream().mapToLong(Long::longValue).toArray();
    }

    /** Valid if the lengths prove at least the steps that the certificate states. */
    public static Recheck check(Problem problem, Certificate certificate) {
        List<Long> lengths = certificate.lengths();
        if (!MODELS.contains(problem.model())) {
            return rejected("is not known to hold for this model");
        }
        if (problem.collective().payload() != Payload.PRIVATE) {
            return rejected("is for private chunks, and " + problem.collective() + " has none");
        }
        if (lengths.size() != problem.network().channels()) {
            return rejected("has " + lengths.size() + " lengths for "
                    + problem.network().channels() + " channels");
        }
        if (lengths.stream().anyMatch(length -> length < 0 || length > MAX_LENGTH)) {
            return rejected("has a length outside 0 to " + MAX_LENGTH);
        }
        return new CertificateChecker(problem, lengths).recheck(certificate);
    }

    private Recheck recheck(Certificate certificate) {
        BigInteger offered = offered();
        if (offered.signum() == 0) {
            return rejected("has no length above 0");
        }
        addShortestPaths();
        BigInteger proven = needed.add(offered).subtract(BigInteger.ONE).divide(offered);
        if (problem.model().switching() == Switching.TDM && needed.signum() > 0) {
            proven = proven.add(BigInteger.ONE);
        }
        String arithmetic = String.format(
                Locale.ROOT, "the chunks' shortest allowed paths add up to %,d and a step offers %,d", needed, offered);
        if (proven.compareTo(BigInteger.valueOf(certificate.steps())) < 0) {
            return rejected("claims " + certificate.steps() + " steps but proves " + proven + ": " + arithmetic);
        }
        String reason = "with the channel lengths of the file's certificate, " + arithmetic + ", which takes " + proven
                + (problem.model().switching() == Switching.TDM ? " with the last ejection" : "");
        return new Recheck(
                Verdict.VALID,
                new Bound("flow", proven.intValueExact(), reason, certificate.bottleneck(), certificate));
    }

    private BigInteger offered() {
        long[] byCapacity = new long[lengths.length];
        for (int channel = 0; channel < lengths.length; channel++) {
            int capacity = problem.model().duplex() == Duplex.HALF ? network.link(channel) : channel;
            byCapacity[capacity] = Math.max(byCapacity[capacity], lengths[channel]);
        }
        return Arrays.stream(byCapacity).mapToObj(BigInteger::valueOf).reduce(BigInteger.ZERO, BigInteger::add);
    }

    private void addShortestPaths() {
        long[][] toSink = new long[network.nodes()][];
        problem.collective().forEachPair((sender, receiver, pieces) -> {
            if (toSink[receiver] == null) {
                toSink[receiver] = shortestTo(receiver);
            }
            long length = toSink[receiver][sender];
            if (length != UNREACHED) {
                needed = needed.add(BigInteger.valueOf(length).multiply(BigInteger.valueOf(pieces)));
            }
        });
    }

    private long[] shortestTo(int sink) {
        RoutingCheck routingCheck = new RoutingCheck(network, problem.model().routing());
        long[] shortest = new long[network.nodes()];
        Arrays.fill(shortest, UNREACHED);
        shortest[sink] = 0;
        PriorityQueue<Reached> queue = new PriorityQueue<>(Comparator.comparingLong(Reached::length));
        queue.add(new Reached(sink, 0));
        while (!queue.isEmpty()) {
            Reached next = queue.remove();
            for (int i = 0; next.length() == shortest[next.node()] && i < network.inDegree(next.node()); i++) {
                int channel = network.inChannel(next.node(), i);
                int from = network.from(channel);
                long length = next.length() + lengths[channel];
                if (length < shortest[from] && routingCheck.allows(from, next.node(), sink)) {
                    shortest[from] = length;
                    queue.add(new Reached(from, length));
                }
            }
        }
        return shortest;
    }

    private static Recheck rejected(String description) {
        Violation violation = new Violation(Violation.Rule.CERTIFICATE, "the certificate " + description);
        return new Recheck(new Verdict(List.of(violation), 1), null);
    }
}
