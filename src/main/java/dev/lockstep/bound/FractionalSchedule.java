package dev.lockstep.bound;

import dev.lockstep.bound.LinearSystem.Constraint;
import dev.lockstep.bound.capacity.Traversal;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Kind.Payload;
import dev.lockstep.schedule.Model.Switching;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * The constraints that every schedule of so many steps meets, on how many chunks cross each channel in each step. The
 * chunks of one origin are counted together if they are shared, and those for one receiver if they are private. A sum is
 * a shared chunk on the reversed network, with the steps in reverse.
 *
 * <p>It loses nothing to assume that no terminal gets a shared chunk twice. A terminal starts no more transfers over a
 * channel or a port in a step than it holds chunks, so a fraction of a chunk spreads no faster than a whole one.
 */
final class FractionalSchedule {
    private final LinearSystem system = new LinearSystem();
    private final BoundContext context;
    private final Network network;
    private final int steps;
    private final boolean shared;

    /** The steps from one hop to the next. */
    private final int lag;

    /** By step: the capacity of each channel or link, of the sending and receiving ports of each terminal, and of each switch. */
    private final Constraint[][] capacities;

    /** By node, its {@link BoundContext#passages}. */
    private final int[] passages;

    private FractionalSchedule(BoundContext context, int steps) {
        this.context = context;
        this.steps = steps;
        Payload payload = context.collective().payload();
        network = payload == Payload.SUM ? context.network().reversed() : context.network();
        shared = payload != Payload.PRIVATE;
        lag = context.model().switching() == Switching.TDM ? 1 : 0;
        capacities = new Constraint[steps][network.channels() + network.terminals() + network.nodes()];
        passages = IntStream.range(0, network.nodes()).map(context::passages).toArray();
    }

    /** The collective is no allreduce. */
    static LinearSystem of(BoundContext context, int steps) {
        FractionalSchedule schedule = new FractionalSchedule(context, steps);
        if (schedule.shared) {
            schedule.addSharedChunks();
        } else {
            schedule.addPrivateChunks();
        }
        return schedule.system;
    }

    private void addSharedChunks() {
        Collective collective = context.collective();
        boolean sum = collective.payload() == Payload.SUM;
        for (int root : sum ? collective.blocks() : collective.senders()) {
            Commodity commodity = new Commodity(collective.chunks());
            commodity.before[root] = collective.chunks();
            (sum ? collective.senders() : collective.receivers())
                    .forEach(leaf -> commodity.after[leaf] = collective.chunks());
            commodity.add(channel -> true, terminal -> terminal != root);
        }
    }

    private void addPrivateChunks() {
        Commodities commodities = new Commodities(context, false);
        for (int sink : commodities.sinks()) {
            Commodity commodity = new Commodity(context.terminals()
                    .map(sender -> commodities.supply(sender, sink))
                    .sum());
            Arrays.setAll(commodity.before, sender -> commodities.supply(sender, sink));
            commodity.after[sink] = commodity.chunks;
            commodity.add(
                    channel -> commodities.allows(channel, sink),
                    terminal -> terminal == sink || context.storesAndForwards());
        }
    }

    private void claimChannel(int channel, int step, int variable) {
        claim(context.halfDuplex() ? network.link(channel) : channel, 1, step, variable);
        int node = network.to(channel);
        if (passages[node] > 0) {
            claim(network.channels() + network.terminals() + node, passages[node], step, variable);
        }
    }

    private void claimPort(int terminal, Traversal direction, int step, int variable) {
        if (context.model().ports() < direction.degree(network, terminal)) {
            claim(
                    network.channels() + 2 * terminal + (direction == Traversal.FORWARD ? 0 : 1),
                    context.model().ports(),
                    step,
                    variable);
        }
    }

    private void claim(int resource, int capacity, int step, int variable) {
        if (capacities[step][resource] == null) {
            capacities[step][resource] = system.atMost(capacity);
        }
        capacities[step][resource].add(1, variable);
    }

    /** Chunks that are counted together. Only what they can have reached by a step gets a variable. */
    private final class Commodity {
        private static final int NONE = -1;

        final int chunks;

        /** By terminal, the chunks that it holds at the start and those that it needs at the end. */
        final int[] before = new int[network.terminals()];

        final int[] after = new int[network.terminals()];

        /** By terminal, the variable for what it holds before the present step. */
        private final int[] held = new int[network.terminals()];

        /** By step and node: what comes in over channels is ejected or goes on. */
        private final Constraint[][] balances = new Constraint[steps][network.nodes()];

        Commodity(int chunks) {
            this.chunks = chunks;
        }

        void add(IntPredicate channels, IntPredicate receivers) {
            for (int terminal = 0; terminal < held.length; terminal++) {
                held[terminal] = before[terminal] == 0 ? NONE : system.variable(before[terminal]);
                if (before[terminal] > 0) {
                    system.exactly(before[terminal]).add(1, held[terminal]);
                }
            }
            for (int step = 0; step < steps; step++) {
                int[][] starts = new int[held.length][];
                for (int terminal = 0; terminal < held.length; terminal++) {
                    starts[terminal] = addStarts(terminal, step, channels);
                }
                addPassing(step, channels);
                for (int terminal = 0; terminal < held.length; terminal++) {
                    boolean ejects = balances[step][terminal] != null && receivers.test(terminal);
                    advance(terminal, step, ejects, shared ? new int[0] : starts[terminal]);
                }
            }
            for (int terminal = 0; terminal < held.length; terminal++) {
                Constraint served = system.atMost(-after[terminal]);
                if (held[terminal] != NONE) {
                    served.add(-1, held[terminal]);
                }
            }
        }

        private int[] addStarts(int terminal, int step, IntPredicate channels) {
            int[] starts = Traversal.FORWARD
                    .channels(network, terminal)
                    .filter(channel -> held[terminal] != NONE && step + lag < steps && channels.test(channel))
                    .map(channel -> cross(channel, step))
                    .toArray();
            int copies = shared ? context.model().ports() : 1;
            if (starts.length > copies) {
                Constraint all = system.atMost(0).add(-copies, held[terminal]);
                Arrays.stream(starts).forEach(start -> all.add(1, start));
            }
            for (int start : starts) {
                claimPort(terminal, Traversal.FORWARD, step, start);
                if (copies > 1 || starts.length == 1) {
                    system.atMost(0).add(1, start).add(-1, held[terminal]);
                }
            }
            return starts;
        }

        /** Lets whatever reaches a node in a step go on. Without a lag that reaches further nodes in the same step. */
        private void addPassing(int step, IntPredicate channels) {
            BitSet done = new BitSet();
            done.set(0, context.storesAndForwards() ? network.terminals() : 0);
            for (int node = done.nextClearBit(0); node < network.nodes() && step + lag < steps; ) {
                Constraint balance = balances[step][node];
                if (balance != null) {
                    Traversal.FORWARD
                            .channels(network, node)
                            .filter(channels)
                            .forEach(channel -> balance.add(-1, cross(channel, step)));
                    done.set(node);
                }
                node = done.nextClearBit(balance != null && lag == 0 ? 0 : node + 1);
            }
        }

        private int cross(int channel, int step) {
            int variable = system.variable(1);
            claimChannel(channel, step, variable);
            Constraint[] next = balances[step + lag];
            if (next[network.to(channel)] == null) {
                next[network.to(channel)] = system.exactly(0);
            }
            next[network.to(channel)].add(1, variable);
            return variable;
        }

        /** Works out what a terminal holds after a step, from what it ejects and gives away. */
        private void advance(int terminal, int step, boolean ejects, int[] given) {
            if (!ejects && given.length == 0) {
                return;
            }
            Constraint change = system.exactly(0);
            if (held[terminal] != NONE) {
                change.add(1, held[terminal]);
            }
            if (ejects) {
                int ejected = system.variable(Math.min(chunks, network.inDegree(terminal)));
                balances[step][terminal].add(-1, ejected);
                claimPort(terminal, Traversal.BACKWARD, step, ejected);
                change.add(1, ejected);
            }
            Arrays.stream(given).forEach(start -> change.add(-1, start));
            held[terminal] = system.variable(chunks);
            change.add(-1, held[terminal]);
        }
    }
}
