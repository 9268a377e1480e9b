package dev.lockstep.search.kernel;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.LoneWorm;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.RouterConfig;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/**
 * Worms that each claim a channel, a port or a virtual channel from head to tail, as if they ran alone. There is one
 * resource of each {@link Part} for every channel, and one for every terminal; the latter pool a terminal's ports.
 * A claim that another implies is left out, and with the default router that is most of them.
 */
public final class WormTiming implements ExactTiming {
    private enum Part {
        CHANNEL(0),
        CHANNEL_VCS(1),
        /** The input of the switch that a channel or an injection port feeds. */
        INPUT(2),
        INJECTION(3),
        INJECTION_VCS(4),
        EJECTION(5),
        EJECTION_VCS(6);

        final int index;

        Part(int index) {
            this.index = index;
        }
    }

    private static final List<Part> PARTS = List.of(Part.values());

    private final Network network;
    private final Model model;
    private final RouterConfig router;
    private final int startup;
    private final int[] latencies;
    private final int[] shared;
    private final int maxLatency;
    private final boolean evenLatencies;
    private final Map<Integer, LoneWorm> wormsByHops = new ConcurrentHashMap<>();

    /** The most cycles from a head to its tail, both included, at any switch of any path. */
    private final long maxLength;

    /** Whether making all claims on a terminal's ports equally long would waste more than starting them a cycle apart. */
    private final boolean lengthsDiffer;

    public WormTiming(Problem problem) {
        network = problem.network();
        model = problem.model();
        router = model.flitCosts().router();
        startup = model.flitCosts().startup();
        latencies = new int[network.channels()];
        shared = new int[latencies.length];
        Arrays.setAll(latencies, channel -> network.figures(channel).cyclesOr(router.linkLatency()));
        Arrays.setAll(shared, channel -> model.duplex() == Model.Duplex.HALF ? network.link(channel) : channel);
        maxLatency = Arrays.stream(latencies).max().orElse(1);
        evenLatencies = Arrays.stream(latencies).allMatch(latency -> latency == maxLatency);
        maxLength = length(network.nodes());
        LoneWorm shortest = new LoneWorm(
                router, router.flits(), Arrays.stream(latencies).min().orElse(1));
        lengthsDiffer = maxLength - (shortest.tail(0) - shortest.head(0) + 1) > model.ports();
    }

    /** The most cycles from a head to its tail, both included, on a path of up to so many hops. */
    long length(int hops) {
        int[] slowest = new int[hops];
        Arrays.fill(slowest, maxLatency);
        LoneWorm worm = new LoneWorm(router, router.flits(), slowest);
        return IntStream.rangeClosed(-1, hops)
                .mapToLong(hop -> worm.tail(hop) - worm.head(hop) + 1)
                .max()
                .orElseThrow();
    }

    /** The cycles from a head's crossing onto a channel until it crosses the next switch. */
    int headDelay(int channel) {
        return router.flitLatency(latencies[channel]) + router.routingDelay() + 1;
    }

    /** The least mean time between the heads of worms of some length on a channel, which its virtual channels may raise. */
    double channelPeriod(int channel, long length) {
        return period(length, headDelay(channel) + router.creditLatency(latencies[channel]));
    }

    double injectionPeriod(long length) {
        return Math.max(
                (double) (startup + length), period(length, 2 * RouterConfig.INJECTION + router.routingDelay()));
    }

    double ejectionPeriod(long length) {
        return period(length, router.ejectionCreditLoop());
    }

    /** The cycles from a head's crossing of its last switch until a head that carries the same data can cross its first. */
    long turnaround(long length) {
        return length + RouterConfig.EJECTION + startup + RouterConfig.INJECTION + router.routingDelay();
    }

    private double period(long length, int longerOnVc) {
        return Math.max((double) length, (double) (length + longerOnVc) / model.vcs());
    }

    /** Whether no tail ever falls behind its head for want of credits. */
    private boolean isSteady() {
        return maxLength == router.flits();
    }

    @Override
    public Network network() {
        return network;
    }

    @Override
    public int resources() {
        return PARTS.size() * (latencies.length + network.terminals());
    }

    @Override
    public long capacity(int resource) {
        int terminal = resource / PARTS.size() - latencies.length;
        Part part = PARTS.get(resource % PARTS.size());
        int ports = terminal < 0
                ? 1
                : Math.min(
                        model.ports(),
                        part == Part.EJECTION || part == Part.EJECTION_VCS
                                ? network.inDegree(terminal)
                                : network.outDegree(terminal));
        return switch (part) {
            case CHANNEL_VCS, INJECTION_VCS, EJECTION_VCS -> (long) ports * model.vcs();
            default -> ports;
        };
    }

    @Override
    public long latency(int[] channels) {
        return startup + worm(channels).latency();
    }

    @Override
    public void claims(int[] channels, long duration, Claims into) {
        LoneWorm worm = worm(channels);
        into.clear();
        for (int hop = 0; hop < channels.length; hop++) {
            int channel = channels[hop];
            add(into, Part.CHANNEL, shared[channel], worm.head(hop), worm.tail(hop) + 1);
            if (!isSteady() || channelPeriod(channel, maxLength) > maxLength) {
                add(
                        into,
                        Part.CHANNEL_VCS,
                        channel,
                        worm.head(hop) - 1,
                        worm.tail(hop + 1) + router.creditLatency(latencies[channel]));
            }
            if (!isSteady()) {
                add(into, Part.INPUT, channel, worm.head(hop + 1), worm.tail(hop + 1) + 1);
            }
        }
        int sender = network.from(channels[0]);
        int last = channels[channels.length - 1];
        boolean pooled = !model.allPorts();
        if (network.isTerminal(sender) && (pooled || startup > 0 || !isSteady())) {
            claimInjection(worm, pooled ? latencies.length + sender : channels[0], into);
        }
        if (network.isTerminal(network.to(last)) && (pooled || !isSteady())) {
            claimEjection(worm, pooled ? latencies.length + network.to(last) : last, into);
        }
    }

    private void claimInjection(LoneWorm worm, int owner, Claims into) {
        boolean several = capacity(resource(Part.INJECTION, owner)) > 1;
        if (several && lengthsDiffer) {
            long forVc = RouterConfig.INJECTION - (model.vcs() - 1L) * (router.flits() + startup);
            long ready = worm.tail(0) + Math.max(1 - worm.head(0), forVc) - startup;
            add(into, Part.INJECTION, owner, -startup, worm.tail(-1) + 1);
            keepClear(into, Part.INJECTION_VCS, owner, -startup, worm.tail(-1) + 1, ready);
            return;
        }
        add(into, Part.INJECTION, owner, -startup, tail(worm, -1, several) + 1);
        add(into, Part.INJECTION_VCS, owner, 0, tail(worm, 0, several) + RouterConfig.INJECTION);
        if (!model.allPorts() && !isSteady()) {
            add(into, Part.INPUT, owner, worm.head(0), tail(worm, 0, several) + 1);
        }
    }

    private void claimEjection(LoneWorm worm, int owner, Claims into) {
        boolean several = capacity(resource(Part.EJECTION, owner)) > 1;
        long head = worm.head(worm.hops());
        long tail = tail(worm, worm.hops(), several && !lengthsDiffer);
        add(into, Part.EJECTION, owner, head, tail + 1);
        if (several && lengthsDiffer) {
            long ready = tail + 1 + router.ejectionCreditLoop() - (model.vcs() - 1L) * router.flits();
            keepClear(into, Part.EJECTION_VCS, owner, head, tail + 1, ready);
        } else {
            add(into, Part.EJECTION_VCS, owner, head - 1, tail + router.ejectionCreditLoop());
        }
    }

    /**
     * A worm may get any of a terminal's free ports, so none may take a port while one is free but its input or its
     * virtual channels are not yet ready. Taking a port claims all of a resource for a cycle, and such a wait claims 1.
     */
    private void keepClear(Claims into, Part part, int owner, long taken, long free, long ready) {
        int resource = resource(part, owner);
        into.add(resource, startup + taken, startup + taken + 1, capacity(resource));
        if (ready > free) {
            add(into, part, owner, free, ready);
        }
    }

    /** Equally long claims take several ports in turn, so that pools can stand for their inputs and virtual channels. */
    private long tail(LoneWorm worm, int hop, boolean asLongAsAny) {
        return asLongAsAny ? worm.head(hop) + maxLength - 1 : worm.tail(hop);
    }

    private void add(Claims into, Part part, int owner, long from, long until) {
        into.add(resource(part, owner), startup + from, startup + until, 1);
    }

    private static int resource(Part part, int owner) {
        return owner * PARTS.size() + part.index;
    }

    private LoneWorm worm(int[] channels) {
        return evenLatencies
                ? wormsByHops.computeIfAbsent(channels.length, hops -> newWorm(channels))
                : newWorm(channels);
    }

    private LoneWorm newWorm(int[] channels) {
        int[] along = new int[channels.length];
        for (int hop = 0; hop < along.length; hop++) {
            along[hop] = latencies[channels[hop]];
        }
        return new LoneWorm(router, router.flits(), along);
    }

    @Override
    public long startup() {
        return startup;
    }

    @Override
    public double slowness(int channel) {
        return channelPeriod(channel, maxLength);
    }

    @Override
    public long drain() {
        return Math.max(router.ejectionCreditLoop(), router.creditLatency(maxLatency)) + maxLength - router.flits();
    }
}
