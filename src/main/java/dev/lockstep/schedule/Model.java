package dev.lockstep.schedule;

import dev.lockstep.input.InputException;
import dev.lockstep.input.Names;
import dev.lockstep.input.Plural;

/**
 * The rules that a schedule must keep.
 *
 * @param ports how many transfers a terminal may start, and how many it may end, in a step; or {@link #ALL_PORTS}
 * @param vcs the virtual channels of each channel
 * @param costs part of the rules of a timed schedule; for steps, only the machine on which their cycles are counted
 */
public record Model(Switching switching, int ports, Duplex duplex, Routing routing, Sync sync, int vcs, Costs costs) {
    /** No limit but the terminal's channels. It exceeds every real count. */
    public static final int ALL_PORTS = Integer.MAX_VALUE;

    public static final int MAX_PORTS = 4_096;
    public static final int MAX_VCS = 64;

    /** The latest start of a schedule in cycles. */
    public static final long MAX_START_CYCLE = 1_000_000_000_000L;

    public static final Model DEFAULT =
            new Model(Switching.WORMHOLE, ALL_PORTS, Duplex.FULL, Routing.ANY, Sync.BARRIER, 2);

    /** How a chunk crosses the network, and so what a step is. */
    public enum Switching {
        WORMHOLE,
        STORE_AND_FORWARD,
        TDM
    }

    /** Whether the two directions of a link have a capacity each or share one. */
    public enum Duplex {
        FULL,
        HALF
    }

    /** Which paths are allowed. */
    public enum Routing {
        ANY,
        MINIMAL,
        DIMENSION_ORDER
    }

    /** Whether a barrier separates the steps, nothing does, or each transfer has its own start on a shared clock. */
    public enum Sync {
        BARRIER,
        NONE,
        TIMED
    }

    /** What the times of a schedule count. Under TDM a step is a slot. */
    public enum Unit {
        STEP,
        CYCLE,
        PICOSECOND
    }

    public Model {
        if (switching == Switching.TDM && costs instanceof Costs.Bytes) {
            throw new InputException("--switching tdm counts slots, so --size has no meaning: drop one of them");
        }
        if (switching == Switching.TDM && sync != Sync.BARRIER) {
            throw new InputException("--switching tdm runs on a shared clock, so --sync " + Names.of(sync)
                    + " has no meaning: drop one of them");
        }
        if (costs instanceof Costs.Bytes && sync != Sync.TIMED) {
            throw new InputException("a size in bytes gives each transfer its own start, so --sync " + Names.of(sync)
                    + " has no meaning: drop one of them");
        }
        if (costs instanceof Costs.Flits && sync == Sync.TIMED && switching != Switching.WORMHOLE) {
            throw new InputException(
                    "--sync timed counts the cycles of worms: use --switching wormhole, or give a --size");
        }
    }

    /** With the default router. */
    public Model(Switching switching, int ports, Duplex duplex, Routing routing, Sync sync, int vcs) {
        this(switching, ports, duplex, routing, sync, vcs, Costs.Flits.DEFAULT);
    }

    public boolean isTimed() {
        return sync == Sync.TIMED;
    }

    public Unit unit() {
        if (costs instanceof Costs.Bytes) {
            return Unit.PICOSECOND;
        }
        return isTimed() ? Unit.CYCLE : Unit.STEP;
    }

    /** The costs of a model in steps or cycles. */
    public Costs.Flits flitCosts() {
        return (Costs.Flits) costs;
    }

    /** The costs of a model in bytes. */
    public Costs.Bytes byteCosts() {
        return (Costs.Bytes) costs;
    }

    public Model withCosts(Costs other) {
        return new Model(switching, ports, duplex, routing, sync, vcs, other);
    }

    public boolean allPorts() {
        return ports == ALL_PORTS;
    }

    public Model withSwitching(Switching other) {
        return new Model(other, ports, duplex, routing, sync, vcs, costs);
    }

    public Model withDuplex(Duplex other) {
        return new Model(switching, ports, other, routing, sync, vcs, costs);
    }

    public Model withRouting(Routing other) {
        return new Model(switching, ports, duplex, other, sync, vcs, costs);
    }

    /** The same rules for steps between barriers. Costs in bytes give way to the default router. */
    public Model inSteps() {
        return new Model(
                switching,
                ports,
                duplex,
                routing,
                Sync.BARRIER,
                vcs,
                costs instanceof Costs.Bytes ? Costs.Flits.DEFAULT : costs);
    }

    public Model withSync(Sync other, int virtualChannels) {
        return new Model(switching, ports, duplex, routing, other, virtualChannels, costs);
    }

    /** The model in words, such as {@code wormhole, all ports, full duplex, any routing, barriers}. */
    @Override
    public String toString() {
        return String.join(
                ", ",
                Names.of(switching),
                allPorts() ? "all ports" : Plural.count(ports, "port"),
                Names.of(duplex) + " duplex",
                Names.of(routing) + " routing",
                switch (sync) {
                    case BARRIER -> switching == Switching.TDM ? "shared clock" : "barriers";
                    case NONE -> "no barriers, " + Plural.count(vcs, "VC");
                    case TIMED -> "timed";
                });
    }
}
