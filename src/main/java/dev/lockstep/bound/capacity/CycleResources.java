package dev.lockstep.bound.capacity;

import dev.lockstep.bound.capacity.Throughput.Periodic;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.LoneWorm;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.RouterConfig;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntFunction;

/**
 * The claims of timed worms. No worm claims a channel, its virtual channel or the ports at its ends for less than the
 * worm whose whole path is that channel: more hops only add credit loops, and none is shorter than the ejection port's.
 * A chunk is counted as passing a channel in the {@code flits} cycles from its head on.
 */
final class CycleResources implements ResourceModel {
    /** The figures of the worm that crosses one channel. Its tail follows its head by the serialisation. */
    private record OneHop(long delay, long serialisation, Periodic channel, Periodic injection, Periodic ejection) {}

    private final Network network;
    private final Model model;
    private final RouterConfig router;
    private final int startup;
    private final OneHop[] byChannel;
    private final long minSerialisation;

    CycleResources(Problem problem) {
        network = problem.network();
        model = problem.model();
        router = model.flitCosts().router();
        startup = model.flitCosts().startup();
        Map<Integer, OneHop> byLatency = new HashMap<>();
        byChannel = new OneHop[network.channels()];
        Arrays.setAll(
                byChannel,
                channel -> byLatency.computeIfAbsent(
                        network.figures(channel).cyclesOr(router.linkLatency()), this::oneHop));
        minSerialisation = byLatency.values().stream()
                .mapToLong(OneHop::serialisation)
                .min()
                .orElse(0);
    }

    /** A router allocates a virtual channel in the cycle before the head crosses, and again once the tail's credit is back. */
    private OneHop oneHop(int latency) {
        LoneWorm worm = new LoneWorm(router, router.flits(), latency);
        long serialisation = worm.tail(1) - worm.head(1);
        return new OneHop(
                worm.head(1) - worm.head(0),
                serialisation,
                pace(worm.tail(0) - worm.head(0) + 1, worm.tail(1) + router.creditLatency(latency) - worm.head(0) + 1),
                pace(startup + worm.tail(-1) + 1, worm.tail(0) + RouterConfig.INJECTION),
                pace(serialisation + 1, serialisation + router.ejectionCreditLoop() + 1));
    }

    private Periodic pace(long gap, long vcPeriod) {
        return new Periodic(router.flits(), gap, model.vcs(), vcPeriod);
    }

    @Override
    public Network network() {
        return network;
    }

    @Override
    public long lead() {
        return startup + RouterConfig.INJECTION + router.routingDelay() + 1L;
    }

    @Override
    public long approach(int channel) {
        return hopDelay(channel);
    }

    @Override
    public long trail(int channel) {
        return hopDelay(channel) + minSerialisation + RouterConfig.EJECTION - router.flits();
    }

    @Override
    public long onward(int channel) {
        return hopDelay(channel);
    }

    /** A tail that a long link has held back catches up on later hops, so only this figure may count on that delay. */
    @Override
    public long minTail(int channel) {
        return trail(channel) + byChannel[channel].serialisation() - minSerialisation;
    }

    @Override
    public long overhead() {
        return lead() + minSerialisation + RouterConfig.EJECTION;
    }

    @Override
    public long hopDelay(int channel) {
        return byChannel[channel].delay();
    }

    @Override
    public Periodic channel(int channel) {
        return byChannel[channel].channel();
    }

    /** Each direction has its own virtual channels. */
    @Override
    public Throughput link(int channel, int opposite) {
        Periodic faster = channel(channel).orFaster(channel(opposite));
        return new Periodic(faster.length(), faster.gap(), 2 * faster.vcs(), faster.vcPeriod());
    }

    /** Under all ports, the channel has one injection port, which the start-up holds. */
    @Override
    public Periodic firstHop(int channel) {
        Periodic own = channel(channel);
        return model.allPorts()
                ? pace(Math.max(own.gap(), byChannel[channel].injection().gap()), own.vcPeriod())
                : own;
    }

    @Override
    public Periodic port(int terminal, Traversal direction) {
        return fastest(
                terminal,
                direction,
                channel -> direction == Traversal.FORWARD
                        ? byChannel[channel].injection()
                        : byChannel[channel].ejection());
    }

    @Override
    public Ports transfers(int terminal, Traversal direction) {
        int degree = direction.degree(network, terminal);
        Periodic channel =
                fastest(terminal, direction, direction == Traversal.FORWARD ? this::firstHop : this::channel);
        Periodic port = port(terminal, direction);
        return !model.allPorts() && model.ports() * port.rate() < degree * channel.rate()
                ? new Ports(model.ports(), port)
                : new Ports(degree, channel);
    }

    private Periodic fastest(int terminal, Traversal direction, IntFunction<Periodic> pace) {
        return direction
                .channels(network, terminal)
                .mapToObj(pace)
                .reduce(Periodic::orFaster)
                .orElse(pace(1, 1));
    }
}
