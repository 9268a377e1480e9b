package dev.lockstep.validate;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.validate.Violation.Rule;
import dev.lockstep.validate.ViolationCollector.Detail;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the claims of worms that overlap: on each channel, injection port and ejection port, on the input port that it
 * feeds, and on its virtual channels. It sorts the claims of each resource, in O(hops log hops) for all. A worm that
 * has been reported is left out of the finer checks, which would only repeat the fault.
 */
final class WormClaimCheck {
    /** A channel or a port as a violation names it. */
    private record Wire(Supplier<String> name, List<Integer> channels, List<Integer> nodes) {
        Wire part(String prefix) {
            return new Wire(() -> prefix + name.get(), channels, nodes);
        }
    }

    private final TransferIndex index;
    private final HopIndex hops;
    private final WormTimetable timetable;
    private final ViolationCollector violations;
    private final Network network;
    private final Model model;
    private final BitSet reported = new BitSet();

    WormClaimCheck(TransferIndex index, HopIndex hops, WormTimetable timetable, ViolationCollector violations) {
        this.index = index;
        this.hops = hops;
        this.timetable = timetable;
        this.violations = violations;
        network = index.network();
        model = index.model();
    }

    void check() {
        Grouping connections = hops.byConnection();
        for (int connection = 0; connection < network.channels(); connection++) {
            assignLanes(connection, connections.members(connection))
                    .forEach((channel, claims) -> checkBuffers(channelWire(channel), claims));
        }
        checkPorts(true);
        checkPorts(false);
    }

    /** Only gives each hop its lane, in the {@link HopIndex}. */
    void assignLanes() {
        Grouping connections = hops.byConnection();
        for (int connection = 0; connection < network.channels(); connection++) {
            if (lanes(connection) > 1) {
                assignLanes(connection, connections.members(connection));
            }
        }
    }

    /** Returns the claims that got their lane, by its channel. */
    private Map<Integer, List<Claim>> assignLanes(int connection, int[] positions) {
        Map<Integer, List<Claim>> byChannel = new TreeMap<>();
        int size = positions.length == 0 ? 0 : lanes(connection);
        ResourcePool pool = new ResourcePool(size);
        for (Claim claim : hops.claims(positions, timetable::wire)) {
            int channel = hops.channel(claim.transfer(), claim.hop());
            if (size > 1 && !index.transfer(claim.transfer()).hasLanes()) {
                channel = takeAnyLane(pool, channel, claim);
            } else if (!takeStated(
                    Rule.CONGESTION, pool, size == 1 ? 0 : network.lane(channel), claim, linkWire(claim))) {
                channel = HopIndex.MISSING;
            }
            if (channel != HopIndex.MISSING) {
                hops.setChannel(claim.transfer(), claim.hop(), channel);
                byChannel.computeIfAbsent(channel, unused -> new ArrayList<>()).add(claim);
            }
        }
        return byChannel;
    }

    private int takeAnyLane(ResourcePool pool, int lowest, Claim claim) {
        int lanes = network.lanes(network.from(lowest), network.to(lowest));
        int lane = take(
                Rule.CONGESTION,
                pool,
                lanes,
                claim,
                () -> lanes == 1
                        ? linkWire(claim).get()
                        : new Wire(
                                () -> "a lane of " + network.name(network.from(lowest)) + "->"
                                        + network.name(network.to(lowest)),
                                IntStream.range(lowest, lowest + lanes).boxed().toList(),
                                List.of()));
        return lane == ResourcePool.NONE ? HopIndex.MISSING : lowest + lane;
    }

    /** Under half duplex, lane k of one direction shares its link with lane k of the other. */
    private int lanes(int connection) {
        int from = network.from(connection);
        int to = network.to(connection);
        return Math.max(network.lanes(from, to), model.duplex() == Model.Duplex.HALF ? network.lanes(to, from) : 0);
    }

    /** Under {@code --ports all} each channel has its own ports. Otherwise a terminal has no more than it has channels. */
    private void checkPorts(boolean injection) {
        int owners = model.allPorts() ? network.channels() : network.nodes();
        Grouping users = hops.transfersBy(owners, number -> portOwner(number, injection));
        for (int owner = 0; owner < owners; owner++) {
            List<Claim> claims = hops.portClaims(users.members(owner), injection, timetable::wire);
            if (!claims.isEmpty()) {
                assignPorts(owner, injection, claims);
            }
        }
    }

    private int portOwner(int number, boolean injection) {
        if (!model.allPorts()) {
            return injection
                    ? index.transfer(number).sender()
                    : index.transfer(number).receiver();
        }
        int channel = hops.channel(number, injection ? 0 : hops.hops(number) - 1);
        return channel == HopIndex.MISSING || reported.get(number) ? Grouping.NONE : channel;
    }

    private void assignPorts(int owner, boolean injection, List<Claim> claims) {
        int count = model.allPorts()
                ? 1
                : Math.max(1, Math.min(model.ports(), injection ? network.outDegree(owner) : network.inDegree(owner)));
        Wire wire = (model.allPorts()
                        ? channelWire(owner)
                        : new Wire(() -> "terminal " + network.name(owner), List.of(), List.of(owner)))
                .part((count == 1 ? "the " : "an ") + (injection ? "injection" : "ejection") + " port of ");
        ResourcePool pool = new ResourcePool(count);
        Map<Integer, List<Claim>> byPort = new TreeMap<>();
        for (Claim claim : claims) {
            int port = take(Rule.PORTS, pool, count, claim, () -> wire);
            if (port != ResourcePool.NONE) {
                byPort.computeIfAbsent(port, unused -> new ArrayList<>()).add(claim);
            }
        }
        for (List<Claim> onePort : byPort.values()) {
            if (injection) {
                checkBuffers(wire, onePort);
            } else {
                checkVcs(wire, onePort);
            }
        }
    }

    /** Checks the input port that a wire feeds, and its virtual channels. */
    private void checkBuffers(Wire wire, List<Claim> onWire) {
        ResourcePool pool = new ResourcePool(1);
        Wire input = wire.part("the input port behind ");
        for (Claim claim : finerClaims(onWire, timetable::inputPort)) {
            take(Rule.CONGESTION, pool, 1, claim, () -> input);
        }
        checkVcs(wire, onWire);
    }

    private void checkVcs(Wire wire, List<Claim> onWire) {
        ResourcePool pool = new ResourcePool(model.vcs());
        List<Claim> claims = finerClaims(onWire, timetable::virtualChannel);
        int[] stated = claims.stream().mapToInt(this::statedVc).toArray();
        for (int i = 0; i < stated.length; i++) {
            if (stated[i] != ResourcePool.NONE) {
                pool.reserve(stated[i], claims.get(i));
            }
        }
        for (int i = 0; i < stated.length; i++) {
            int vc = stated[i];
            if (vc == ResourcePool.NONE) {
                take(Rule.VC, pool, model.vcs(), claims.get(i), () -> wire.part("a VC of "));
            } else {
                takeStated(Rule.VC, pool, vc, claims.get(i), () -> wire.part("VC " + vc + " of "));
            }
        }
    }

    /** A port's virtual channel is never stated, and one out of range is the {@link PathCheck}'s to report. */
    private int statedVc(Claim claim) {
        Transfer transfer = index.transfer(claim.transfer());
        boolean stated = transfer.hasVcs() && claim.hop() >= 0 && claim.hop() < hops.hops(claim.transfer());
        int vc = stated ? transfer.vc(claim.hop()) : ResourcePool.NONE;
        return vc >= 0 && vc < model.vcs() ? vc : ResourcePool.NONE;
    }

    private List<Claim> finerClaims(List<Claim> onWire, HopIndex.ClaimRule rule) {
        List<Claim> claims = new ArrayList<>(onWire.size());
        for (Claim claim : onWire) {
            if (!reported.get(claim.transfer())) {
                claims.add(rule.of(claim.transfer(), claim.hop()));
            }
        }
        claims.sort(Claim.ORDER);
        return claims;
    }

    private int take(Rule rule, ResourcePool pool, int count, Claim claim, Supplier<Wire> wire) {
        int resource = pool.take(count, claim);
        if (resource == ResourcePool.NONE) {
            report(rule, claim, wire, () -> pool.obstacles(0, count, claim));
        }
        return resource;
    }

    private boolean takeStated(Rule rule, ResourcePool pool, int resource, Claim claim, Supplier<Wire> wire) {
        boolean taken = pool.takeStated(resource, claim);
        if (!taken) {
            report(rule, claim, wire, () -> pool.obstacles(resource, resource + 1, claim));
        }
        return taken;
    }

    private void report(Rule rule, Claim claim, Supplier<Wire> place, Supplier<List<Claim>> obstacles) {
        reported.set(claim.transfer());
        violations.add(rule, claim.from(), () -> {
            Wire wire = place.get();
            List<Claim> others = obstacles.get();
            return new Detail(
                    "transfer " + index.describeWithStart(claim.transfer()) + " needs "
                            + wire.name().get() + ", claimed by " + TransferIndex.list(others, this::describe),
                    Stream.concat(others.stream(), Stream.of(claim))
                            .map(Claim::transfer)
                            .toList(),
                    wire.channels(),
                    wire.nodes());
        });
    }

    private String describe(Claim claim) {
        return index.describeWithStart(claim.transfer()) + " for cycles " + claim.from() + " to " + (claim.until() - 1);
    }

    private Wire channelWire(int channel) {
        return new Wire(() -> "channel " + network.describe(channel), List.of(channel), List.of());
    }

    private Supplier<Wire> linkWire(Claim claim) {
        return () -> {
            int channel = hops.channel(claim.transfer(), claim.hop());
            return new Wire(() -> index.describeCapacity(channel), index.sharingCapacity(channel), List.of());
        };
    }
}
