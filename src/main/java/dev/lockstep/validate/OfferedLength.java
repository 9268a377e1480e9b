package dev.lockstep.validate;

import dev.lockstep.network.ChannelFigures;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.LoneWorm;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Model.Duplex;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.RouterConfig;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The length that the channels and ports of a certificate can carry in a given time, in whole numbers. Each offers its
 * own length for every chunk, or every byte, that can cross it and still arrive.
 */
final class OfferedLength {
    /**
     * A channel, link or port. The first chunk over it arrives at {@code first} at the earliest. In steps and cycles,
     * further ones follow a {@code gap} apart, and no more than {@code vcs} of them in a {@code period}.
     *
     * @param bandwidth in bytes, where {@code first} is the delay before any byte arrives; otherwise 0
     */
    private record Resource(long first, long gap, int vcs, long period, long bandwidth) {
        Resource orBetter(Resource other, int virtualChannels) {
            return new Resource(
                    Math.min(first, other.first),
                    Math.min(gap, other.gap),
                    virtualChannels,
                    Math.min(period, other.period),
                    Math.max(bandwidth, other.bandwidth));
        }

        /** Chunks or, in bytes, picoseconds times bytes a second. */
        BigInteger carries(long time) {
            long spare = time - first;
            if (spare < 0) {
                return BigInteger.ZERO;
            }
            if (bandwidth > 0) {
                return BigInteger.valueOf(spare).multiply(BigInteger.valueOf(bandwidth));
            }
            long round = Math.max(period, gap * vcs);
            return BigInteger.valueOf(spare / round * vcs + Math.min(vcs, 1 + spare % round / gap));
        }
    }

    private final Model model;
    private final Network network;
    private final Map<Resource, BigInteger> lengths = new HashMap<>();

    /** In bytes, the network is the merged one. */
    OfferedLength(Model model, Network network) {
        this.model = model;
        this.network = network;
    }

    /** Adds every channel. A half-duplex link offers the greater of its two lengths. */
    void addChannels(long[] byChannel) {
        for (int channel = 0; channel < byChannel.length; channel++) {
            int opposite = model.duplex() == Duplex.HALF ? network.opposite(channel) : -1;
            if (opposite < 0) {
                add(resource(channel), byChannel[channel], 1);
            } else if (channel < opposite) {
                add(
                        resource(channel).orBetter(resource(opposite), 2 * model.vcs()),
                        Math.max(byChannel[channel], byChannel[opposite]),
                        1);
            }
        }
    }

    /** Adds the ports on one side of a terminal, each as good as the best of its channels there. */
    void addPorts(IntStream channels, long length) {
        channels.mapToObj(this::resource)
                .reduce((one, other) -> one.orBetter(other, 1))
                .ifPresent(port -> add(port, length, model.ports()));
    }

    boolean isEmpty() {
        return lengths.isEmpty();
    }

    BigInteger within(long time) {
        return lengths.entrySet().stream()
                .map(entry -> entry.getKey().carries(time).multiply(entry.getValue()))
                .reduce(BigInteger.ZERO, BigInteger::add);
    }

    private void add(Resource resource, long length, int count) {
        if (length > 0) {
            lengths.merge(resource, BigInteger.valueOf(length).multiply(BigInteger.valueOf(count)), BigInteger::add);
        }
    }

    private Resource resource(int channel) {
        ChannelFigures figures = network.figures(channel);
        return switch (model.unit()) {
            case STEP -> new Resource(model.switching() == Switching.TDM ? 2 : 1, 1, 1, 1, 0);
            case PICOSECOND ->
                new Resource(model.byteCosts().startup() + figures.latency(), 0, 0, 0, figures.bandwidth());
            case CYCLE -> {
                RouterConfig router = model.flitCosts().router();
                int latency = figures.cyclesOr(router.linkLatency());
                LoneWorm worm = new LoneWorm(router, router.flits(), latency);
                long allocated = worm.head(0) - 1;
                long freed = worm.tail(1) + router.creditLatency(latency);
                yield new Resource(
                        model.flitCosts().startup() + worm.latency(),
                        worm.tail(0) - allocated,
                        model.vcs(),
                        freed - allocated,
                        0);
            }
        };
    }
}
