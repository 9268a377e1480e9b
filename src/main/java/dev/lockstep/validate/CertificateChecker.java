package dev.lockstep.validate;

import dev.lockstep.input.Plural;
import dev.lockstep.input.Quantities;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.Certificate;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Model.Sync;
import dev.lockstep.schedule.Model.Unit;
import dev.lockstep.schedule.ModelSet;
import dev.lockstep.schedule.Part;
import dev.lockstep.schedule.Problem;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * Rechecks a flow certificate in exact arithmetic. Every private chunk crosses at least the length of its shortest
 * allowed path, so a schedule takes at least the time in which the channels and ports offer the sum of those: see {@link
 * OfferedLength}. In bytes, parallel channels are one, with the greatest of their lengths.
 *
 * <p>One run of Dijkstra's algorithm for each receiver: O(receivers * channels * log nodes).
 */
public final class CertificateChecker {
    /** With lengths up to this, no path overflows a long, even with two ports at each hop. */
    public static final long MAX_LENGTH = 1L << 48;

    private static final long MAX_TIME = Long.MAX_VALUE / 4;
    private static final long UNREACHED = Long.MAX_VALUE;

    /** The models in which a certificate proves anything. */
    private static final ModelSet MODELS = new ModelSet(
            Set.of(Unit.STEP, Unit.CYCLE, Unit.PICOSECOND),
            Set.of(Switching.WORMHOLE, Switching.STORE_AND_FORWARD, Switching.TDM),
            Set.of(Sync.BARRIER, Sync.NONE, Sync.TIMED));

    /** The verdict on a certificate and, if it holds, the bound in the checker's own words. */
    public record Recheck(Verdict verdict, @Nullable Bound bound) {}

    private record Reached(int node, long length) {}

    private final Problem problem;
    private final Network network;
    private final long[] lengths;
    private final Certificate certificate;

    private CertificateChecker(Problem problem, Certificate certificate) {
        this.problem = problem;
        this.certificate = certificate;
        Network stated = problem.network();
        boolean sized = problem.collective().isSized();
        network = sized ? stated.merged() : stated;
        lengths = new long[network.channels()];
        for (int channel = 0; channel < stated.channels(); channel++) {
            int own = sized ? network.channel(stated.from(channel), stated.to(channel)) : channel;
            lengths[own] = Math.max(lengths[own], certificate.lengths().get(channel));
        }
    }

    /** Valid if the lengths prove at least the time that the certificate states. */
    public static Recheck check(Problem problem, Certificate certificate) {
        List<Long> lengths = certificate.lengths();
        if (!MODELS.contains(problem.model())) {
            return rejected("is not known to hold for this model");
        }
        if (!privateChunks(problem).isPrivate()) {
            return rejected("is for private chunks, and " + problem.collective() + " has none");
        }
        if (lengths.size() != problem.network().channels()) {
            return rejected("has " + lengths.size() + " lengths for "
                    + problem.network().channels() + " channels");
        }
        List<List<Long>> ports = Stream.of(certificate.sendLengths(), certificate.receiveLengths())
                .filter(side -> !side.isEmpty())
                .toList();
        if (!ports.isEmpty()
                && (problem.model().switching() != Switching.STORE_AND_FORWARD
                        || problem.model().allPorts())) {
            return rejected("has lengths for ports, which count only under store-and-forward with limited ports");
        }
        if (ports.stream().anyMatch(side -> side.size() != problem.network().terminals())) {
            return rejected("has lengths for the ports of other terminals than the network's");
        }
        if (Stream.concat(lengths.stream(), ports.stream().flatMap(List::stream))
                .anyMatch(length -> length < 0 || length > MAX_LENGTH)) {
            return rejected("has a length outside 0 to " + MAX_LENGTH);
        }
        return new CertificateChecker(problem, certificate).recheck();
    }

    private Recheck recheck() {
        OfferedLength offered = offered();
        if (offered.isEmpty()) {
            return rejected("has no length above 0");
        }
        BigFraction needed = shortestPaths();
        boolean sized = problem.collective().isSized();
        long scale = sized ? Quantities.PICOSECONDS_PER_SECOND : 1;
        BigFraction target = needed.multiply(scale);
        long tooShort = -1;
        long proven = MAX_TIME;
        while (proven - tooShort > 1) {
            long middle = (tooShort + proven) / 2;
            if (new BigFraction(offered.within(middle)).compareTo(target) < 0) {
                tooShort = middle;
            } else {
                proven = middle;
            }
        }
        long room = Math.max(0, tooShort);
        String arithmetic = String.format(
                Locale.ROOT,
                "the chunks' shortest allowed paths add up to %,d%s, and in %s the network offers only %,d%2$s",
                needed.getNumerator().divide(needed.getDenominator()),
                sized ? " B" : "",
                describe(room),
                offered.within(room).divide(BigInteger.valueOf(scale)));
        if (proven < certificate.time()) {
            return rejected(
                    "claims " + describe(certificate.time()) + " but proves " + describe(proven) + ": " + arithmetic);
        }
        return new Recheck(
                Verdict.VALID,
                new Bound(
                        "flow",
                        proven,
                        "with the lengths of the file's certificate, " + arithmetic,
                        certificate.bottleneck(),
                        certificate));
    }

    private String describe(long time) {
        return switch (problem.model().unit()) {
            case STEP -> Plural.count(time, problem.model().switching() == Switching.TDM ? "slot" : "step");
            case CYCLE -> Plural.count(time, "cycle");
            case PICOSECOND -> String.format(Locale.ROOT, "%,d ps", time);
        };
    }

    private OfferedLength offered() {
        OfferedLength offered = new OfferedLength(problem.model(), network);
        offered.addChannels(lengths);
        for (int terminal = 0; terminal < network.terminals(); terminal++) {
            int node = terminal;
            offered.addPorts(
                    IntStream.range(network.firstOut(node), network.firstOut(node + 1)),
                    portLength(certificate.sendLengths(), node));
            offered.addPorts(
                    IntStream.range(0, network.inDegree(node)).map(index -> network.inChannel(node, index)),
                    portLength(certificate.receiveLengths(), node));
        }
        return offered;
    }

    /** The last part of a sum holds its private chunks, if it has any. The other parts can only add to the load. */
    private static Collective privateChunks(Problem problem) {
        List<Part> parts = problem.collective().parts();
        return parts.get(parts.size() - 1).collective();
    }

    /** A switch has no ports. */
    private static long portLength(List<Long> byTerminal, int node) {
        return node < byTerminal.size() ? byTerminal.get(node) : 0;
    }

    /** The length of each chunk's shortest path, or under a size that of each byte's, added up. */
    private BigFraction shortestPaths() {
        Collective collective = privateChunks(problem);
        long[][] toSink = new long[network.nodes()][];
        Map<BigFraction, BigInteger> byPieceSize = new HashMap<>();
        collective.forEachPair((sender, receiver, pieces) -> {
            if (toSink[receiver] == null) {
                toSink[receiver] = shortestTo(receiver);
            }
            long length = toSink[receiver][sender];
            if (length != UNREACHED) {
                byPieceSize.merge(
                        collective.isSized() ? collective.pieceBytes(sender, receiver) : BigFraction.ONE,
                        BigInteger.valueOf(length).multiply(BigInteger.valueOf(pieces)),
                        BigInteger::add);
            }
        });
        return byPieceSize.entrySet().stream()
                .map(entry -> entry.getKey().multiply(entry.getValue()))
                .reduce(BigFraction.ZERO, BigFraction::add);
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
                long length = next.length()
                        + lengths[channel]
                        + portLength(certificate.sendLengths(), from)
                        + portLength(certificate.receiveLengths(), next.node());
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
