package dev.lockstep.simulate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Model.Duplex;
import dev.lockstep.schedule.RouterConfig;
import dev.lockstep.simulate.PlainWire.Flit;
import dev.lockstep.simulate.PlainWire.Vc;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The plain model: every flit is an object in a queue, every credit travels, and every router is visited in every cycle.
 * It shares no code with the engine, and asserts that no buffer overflows and that flits arrive once and in order.
 */
final class PlainNetwork {
    private static final int IDLE_CYCLES = 20;

    private final Network network;
    private final Model model;
    private final RouterConfig timing;
    private final List<PlainWire> channels;
    private final List<List<PlainWire>> injections = new ArrayList<>();
    private final List<List<PlainWire>> ejections = new ArrayList<>();
    private final List<PlainRouter> routers = new ArrayList<>();
    private final Map<Long, List<Runnable>> arrivals = new HashMap<>();
    private final Map<Long, Map<Integer, Vc>> toRoute = new HashMap<>();

    long now;
    long lastMove;
    long lastCredit;

    PlainNetwork(Network network, Model model, RouterConfig timing) {
        this.network = network;
        this.model = model;
        this.timing = timing;
        channels = IntStream.range(0, network.channels()).mapToObj(this::wire).toList();
        for (int node = 0; node < network.nodes(); node++) {
            injections.add(ports(network.outDegree(node)));
            ejections.add(ports(network.inDegree(node)));
            routers.add(
                    new PlainRouter(side(node, true, injections.get(node)), side(node, false, ejections.get(node))));
        }
        for (PlainWire wire : channels) {
            int opposite = network.opposite(wire.channel);
            if (model.duplex() == Duplex.HALF && opposite >= 0) {
                wire.opposite = channels.get(opposite);
                wire.hasPriority = wire.channel < opposite;
            }
        }
    }

    /** The injection ports that a worm may take, lowest first. */
    List<PlainWire> portsFor(PlainWorm worm) {
        List<PlainWire> all = injections.get(worm.source);
        if (!model.allPorts()) {
            return all;
        }
        return List.of(all.get(worm.hops.isEmpty() ? 0 : worm.hops.get(0).channel() - network.firstOut(worm.source)));
    }

    /** Whether nothing has moved for so long that nothing will. */
    boolean quiet() {
        return arrivals.isEmpty() && now > lastMove + IDLE_CYCLES;
    }

    void arrive() {
        arrivals.getOrDefault(now, List.of()).forEach(Runnable::run);
        arrivals.remove(now);
        toRoute.getOrDefault(now, Map.of()).values().forEach(this::route);
        toRoute.remove(now);
    }

    void decide() {
        injections.stream().flatMap(List::stream).forEach(this::inject);
        List<Vc> all = routers.stream().flatMap(one -> one.requests().stream()).toList();
        List<PlainWire> asked = all.stream().map(vc -> vc.onward.wire).toList();
        List<Vc> requests = all.stream()
                .filter(vc -> vc.onward.wire.hasPriority || !asked.contains(vc.onward.wire.opposite))
                .toList();
        for (PlainRouter router : routers) {
            router.allocateSwitch(requests).forEach(this::cross);
            router.allocateVcs();
        }
        now++;
    }

    private PlainWire wire(int channel) {
        return new PlainWire(channel, model.vcs(), timing.buffer());
    }

    private List<PlainWire> ports(int degree) {
        return Stream.generate(() -> wire(-1))
                .limit(Math.max(1, Math.min(degree, model.ports())))
                .toList();
    }

    private List<PlainWire> side(int node, boolean incoming, List<PlainWire> terminalPorts) {
        Stream<PlainWire> links = channels.stream()
                .filter(wire -> node == (incoming ? network.to(wire.channel) : network.from(wire.channel)))
                .sorted(Comparator.comparingInt(
                        wire -> facing(node, incoming ? network.from(wire.channel) : network.to(wire.channel))));
        return Stream.concat(links, terminalPorts.stream()).toList();
    }

    /** On a grid, port 2d faces up dimension d and port 2d + 1 down. Elsewhere the channels keep their order. */
    private int facing(int node, int other) {
        return network.grid()
                .map(grid -> {
                    int dimension = grid.nextDimension(node, other);
                    return 2 * dimension + (grid.neighbour(node, dimension, 1) == other ? 0 : 1);
                })
                .orElse(0);
    }

    private void route(Vc head) {
        Flit flit = head.buffer.element();
        PlainWorm worm = flit.worm();
        if (flit.hop() < worm.hops.size()) {
            PlainWorm.Hop hop = worm.hops.get(flit.hop());
            head.wanted = channels.get(hop.channel()).vcs.subList(hop.firstVc(), hop.lastVc() + 1);
            return;
        }
        List<PlainWire> ports = ejections.get(worm.sink);
        PlainWire port = model.allPorts()
                ? ports.get((int) IntStream.range(0, head.wire.channel)
                        .filter(channel -> network.to(channel) == worm.sink)
                        .count())
                : ports.stream()
                        .reduce((best, next) -> next.expected < best.expected ? next : best)
                        .orElseThrow();
        port.expected++;
        head.wanted = port.vcs;
    }

    private void inject(PlainWire port) {
        PlainWorm worm = port.sending;
        if (worm != null && port.sendingOn == null) {
            port.sendingOn = PlainRouter.roundRobin(port.vcs, port.nextVc, vc -> !vc.taken);
        }
        Vc vc = port.sendingOn;
        if (vc == null || vc.credits == 0) {
            return;
        }
        vc.taken = true;
        port.nextVc = vc.number + 1;
        send(new Flit(worm, worm.sent++, -1), vc, 2);
        if (worm.sent == worm.flits) {
            worm.injected = now;
            port.sending = null;
            port.sendingOn = null;
        }
    }

    private void cross(Vc from) {
        Flit flit = from.buffer.remove();
        Vc onward = from.onward;
        send(flit, onward, 2 + (onward.wire.channel < 0 ? 1 : latency(onward.wire)));
        credit(from, flit, from.wire.channel < 0 ? 2 : 1 + latency(from.wire) + timing.creditDelay());
        if (flit.isTail()) {
            from.onward = null;
        }
        if (onward.wire.opposite != null) {
            onward.wire.hasPriority = false;
            onward.wire.opposite.hasPriority = true;
        }
    }

    private int latency(PlainWire wire) {
        return network.figures(wire.channel).cyclesOr(timing.linkLatency());
    }

    private void send(Flit flit, Vc onward, int delay) {
        lastMove = now;
        onward.credits--;
        flit.worm().moves[flit.hop() + 1][flit.index()] = now;
        Flit next = new Flit(flit.worm(), flit.index(), flit.hop() + 1);
        later(delay, next.hop() > flit.worm().hops.size() ? () -> deliver(next, onward) : () -> store(next, onward));
    }

    private void store(Flit flit, Vc vc) {
        vc.buffer.add(flit);
        assertThat(vc.buffer.size()).isLessThanOrEqualTo(timing.buffer());
        assertThat(vc.buffer.element().worm()).isSameAs(flit.worm());
        if (flit.index() == 0) {
            toRoute.computeIfAbsent(now + timing.routingDelay(), cycle -> new TreeMap<>())
                    .put(flit.worm().number, vc);
        }
    }

    private void deliver(Flit flit, Vc vc) {
        assertThat(flit.index()).isEqualTo(flit.worm().received++);
        credit(vc, flit, 2 + timing.creditDelay());
        if (flit.isTail()) {
            flit.worm().delivered = now;
            later(2 + timing.creditDelay(), () -> vc.wire.expected--);
        }
    }

    private void credit(Vc vc, Flit flit, int delay) {
        later(delay, () -> {
            lastCredit = now;
            vc.credits++;
            vc.taken &= !flit.isTail();
        });
    }

    private void later(int delay, Runnable event) {
        arrivals.computeIfAbsent(now + delay, cycle -> new ArrayList<>()).add(event);
    }
}
