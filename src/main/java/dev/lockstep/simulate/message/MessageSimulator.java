package dev.lockstep.simulate.message;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.Costs;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Runs transfers in bytes as fluids, valid or not, in O(hops * log(transfers under way)) each.
 *
 * <p>A message starts at its own start, once what it waits for has happened and its sender has a free port. Its
 * start-up is work for the first channel. Its head then reaches each later channel after the latencies before that.
 * Every channel serves the messages that have reached it as a {@link SharedResource}, and so do a receiver's ports.
 * Channels do not hold each other back, as if switches had buffers without limit: a message arrives once each has
 * carried all of it and the remaining latencies have passed.
 */
public final class MessageSimulator {
    private final Network network;
    private final Model model;
    private final Costs.Bytes costs;
    private final MessageTable table;
    private final MessageGraph graph;
    private final IntToLongFunction earliest;
    private final MessageClock clock = new MessageClock();
    private final int[] waits;
    private final Deque<Integer> happened = new ArrayDeque<>();
    private final List<SharedResource> channels;
    private final List<SharedResource> receivingPorts;
    private final List<Permits> sendingPorts;
    private final List<Permits> queues;
    private final BitSet firstInQueue = new BitSet();
    private final long[] starts;
    private final long[] arrivals;

    private MessageSimulator(Problem problem, MessageTable table, MessageGraph graph, IntToLongFunction earliest) {
        network = problem.network().merged();
        model = problem.model();
        costs = model.byteCosts();
        this.table = table;
        this.graph = graph;
        this.earliest = earliest;
        waits = graph.waits();
        channels = IntStream.range(0, network.channels())
                .mapToObj(channel -> new SharedResource(network.figures(channel).bandwidth(), clock))
                .toList();
        receivingPorts = Stream.generate(() -> new SharedResource(model.ports(), clock))
                .limit(network.nodes())
                .toList();
        sendingPorts = Stream.generate(() -> new Permits(model.ports()))
                .limit(network.nodes())
                .toList();
        queues = Stream.generate(() -> new Permits(1)).limit(graph.queueCount()).toList();
        starts = new long[table.size()];
        Arrays.fill(starts, MessageSimulation.NEVER);
        arrivals = starts.clone();
    }

    /** Runs a schedule, whose transfers wait for their data. Only a path that does not exist is refused. */
    public static MessageSimulation run(Schedule schedule) {
        return run(schedule, 0, 0);
    }

    /** The same, with each transfer late by up to {@code jitter} picoseconds, at random. */
    public static MessageSimulation run(Schedule schedule, long jitter, long seed) {
        MessageTable table =
                new MessageTable(schedule.problem(), schedule.stream().toList());
        long[] lateness =
                new SplittableRandom(seed).longs(table.size(), 0, jitter + 1).toArray();
        return new MessageSimulator(
                        schedule.problem(),
                        table,
                        DataDependencies.of(schedule.collective(), table),
                        message -> table.transfer(message).start() + lateness[message])
                .simulate();
    }

    /** Runs transfers that wait for what a graph says, and for nothing else. The lowest gets a free port first. */
    public static MessageSimulation run(Problem problem, List<Transfer> transfers, MessageGraph graph) {
        return new MessageSimulator(problem, new MessageTable(problem, transfers), graph, message -> 0).simulate();
    }

    private MessageSimulation simulate() {
        for (int message = 0; message < table.size(); message++) {
            if (waits[graph.start(message)] == 0) {
                offer(message);
            }
        }
        clock.runToEnd();
        return new MessageSimulation(table, starts, arrivals);
    }

    private void offer(int message) {
        clock.start(earliest.applyAsLong(message), message, () -> start(message));
    }

    private void start(int message) {
        if (graph.queue(message) != MessageGraph.NO_QUEUE && !firstInQueue.get(message)) {
            if (!queues.get(graph.queue(message)).take(message)) {
                return;
            }
            firstInQueue.set(message);
        }
        if (!sendingPorts.get(table.transfer(message).sender()).take(message)) {
            return;
        }
        starts[message] = clock.now();
        signal(graph.start(message));
        Flight flight = new Flight(message);
        if (costs.holdLatency() || costs.startup() == 0) {
            flight.send();
        } else {
            channel(message, 0).use(table.rate(message), costs.startup(), flight::send);
        }
    }

    private void depart(int message) {
        sendingPorts.get(table.transfer(message).sender()).giveBack();
        if (graph.queue(message) != MessageGraph.NO_QUEUE) {
            queues.get(graph.queue(message)).giveBack();
        }
        signal(graph.departure(message));
    }

    /** Passes an event on to those that wait for it. A chain of joining events can be too long for recursion. */
    private void signal(int event) {
        for (happened.add(event); !happened.isEmpty(); ) {
            graph.forEachWaiting(happened.remove(), this::countDown);
        }
    }

    private void countDown(int event) {
        if (--waits[event] != 0) {
            return;
        }
        if (graph.isStart(event)) {
            offer(event);
        } else {
            happened.add(event);
        }
    }

    private SharedResource channel(int message, int hop) {
        int channel = table.channel(message, hop);
        return channels.get(model.duplex() == Model.Duplex.HALF ? network.link(channel) : channel);
    }

    /** The right to leave, which only so many messages have at a time. */
    private final class Permits {
        private final PriorityQueue<Integer> waiting = new PriorityQueue<>(1);
        private int free;

        Permits(int count) {
            free = count;
        }

        /** A message that gets none is offered again when one is given back. */
        boolean take(int message) {
            if (free == 0) {
                waiting.add(message);
                return false;
            }
            free--;
            return true;
        }

        void giveBack() {
            free++;
            if (!waiting.isEmpty()) {
                offer(waiting.remove());
            }
        }
    }

    /** A message under way. */
    private final class Flight {
        private final int message;
        private int unfinishedUses;
        private long arrival;

        Flight(int message) {
            this.message = message;
        }

        /** Sends the data or, under {@code --hold-latency}, the start-up and the data as one. */
        void send() {
            Transfer transfer = table.transfer(message);
            long offset = 0;
            for (int hop = 0; hop < transfer.hops(); hop++) {
                use(channel(message, hop), table.rate(message), offset, hop == 0);
                offset += network.figures(table.channel(message, hop)).latency();
            }
            if (!model.allPorts()) {
                use(receivingPorts.get(transfer.receiver()), 1, offset, false);
            }
        }

        /** The offset is the latency from the sender to the resource. */
        private void use(SharedResource resource, long rate, long offset, boolean first) {
            unfinishedUses++;
            if (costs.holdLatency()) {
                resource.use(rate, table.timeAlone(message), () -> finishUse(0, false));
                return;
            }
            Runnable whenDone = () -> finishUse(table.latency(message) - offset, first);
            if (offset == 0) {
                resource.use(rate, table.duration(message), whenDone);
            } else {
                clock.after(offset, () -> resource.use(rate, table.duration(message), whenDone));
            }
        }

        private void finishUse(long latencyLeft, boolean departs) {
            arrival = Math.max(arrival, clock.now() + latencyLeft);
            if (departs) {
                depart(message);
            }
            if (--unfinishedUses == 0) {
                clock.after(arrival - clock.now(), this::arrive);
            }
        }

        private void arrive() {
            arrivals[message] = arrival;
            if (costs.holdLatency()) {
                depart(message);
            }
            signal(graph.arrival(message));
        }
    }
}
