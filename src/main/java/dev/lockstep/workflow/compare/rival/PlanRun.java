package dev.lockstep.workflow.compare.rival;

import dev.lockstep.schedule.Kind.Payload;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.simulate.message.MessageGraph;
import dev.lockstep.simulate.message.MessageSimulation;
import dev.lockstep.simulate.message.MessageSimulator;
import dev.lockstep.workflow.compare.rival.MessagePlan.Leg;
import dev.lockstep.workflow.compare.rival.MessagePlan.Message;
import dev.lockstep.workflow.compare.rival.MessagePlan.Pacing;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * One or more plans, cut into slices and simulated at once. A message is sent once its sender has what earlier rounds bring it of that
 * slice. Each connection sends one message at a time, and prefers the earliest segment.
 */
final class PlanRun {
    private static final int NO_EVENT = -1;

    /** The plan of one group, for a term of the collective. */
    record Job(MessagePlan plan, Chunking chunking, int term) {
        Job inTerm(int other) {
            return new Job(plan, chunking, other);
        }

        /** With another number of pieces and, where packing allows that, the same slices. */
        Job withChunks(int chunks) {
            int row = chunks * plan.units().blocksPerUnit();
            return new Job(
                    plan,
                    new Chunking(
                            chunks,
                            plan.problem().model().byteCosts().packing() ? Math.min(row, chunking.slices()) : row),
                    term);
        }

        private int transfers() {
            return IntStream.range(0, chunking.slices())
                    .flatMap(slice -> plan.rounds(slice).stream()
                            .flatMap(List::stream)
                            .mapToInt(message -> message.legs().size()))
                    .sum();
        }
    }

    private final List<Job> jobs;
    private final Problem problem;
    private final List<Transfer> transfers = new ArrayList<>();
    private final MessageGraph graph;
    private final MessageSimulation simulation;

    PlanRun(MessagePlan plan, Chunking chunking) {
        this(plan.problem(), List.of(new Job(plan, chunking, 0)));
    }

    /** The jobs have the same chunks, and each has connections of its own. */
    PlanRun(Problem whole, List<Job> jobs) {
        this.jobs = jobs;
        problem = whole.withCollective(
                whole.collective().withChunks(jobs.get(0).chunking().chunks()));
        graph = new MessageGraph(jobs.stream().mapToInt(Job::transfers).sum());
        int queues = 0;
        for (Job job : jobs) {
            int firstQueue = queues;
            int slices = job.chunking().slices();
            for (int first = 0; first < slices; first += job.plan().stripes()) {
                addSegment(IntStream.range(first, Math.min(first + job.plan().stripes(), slices))
                        .mapToObj(slice -> new Slice(job, firstQueue, slice))
                        .toList());
            }
            queues += job.plan().legCount();
        }
        simulation = MessageSimulator.run(problem, transfers, graph);
    }

    Job firstJob() {
        return jobs.get(0);
    }

    long time() {
        return simulation.time();
    }

    Schedule schedule() {
        return Schedule.timed(
                problem,
                IntStream.range(0, transfers.size())
                        .mapToObj(message -> transfers.get(message).startingAt(simulation.start(message)))
                        .toList());
    }

    /** A slice for each stripe. They take turns round by round, or those that share a connection would starve the last. */
    private static void addSegment(List<Slice> slices) {
        while (slices.stream().anyMatch(slice -> slice.rounds.hasNext())) {
            slices.stream().filter(slice -> slice.rounds.hasNext()).forEach(Slice::addRound);
        }
    }

    /** Adds the transfers of one slice, and what they wait for. */
    private final class Slice {
        private final Job job;
        private final MessagePlan plan;
        private final int firstQueue;
        private final int slice;
        private final Iterator<List<Message>> rounds;
        private final int terminals = problem.network().terminals();

        /** By {@link #place}, the event after which the data is there. */
        private final Map<Integer, Integer> ready = new HashMap<>();

        /** By terminal, the event after which its earlier rounds are over. */
        private final Map<Integer, Integer> idle = new HashMap<>();

        Slice(Job job, int firstQueue, int slice) {
            this.job = job;
            this.firstQueue = firstQueue;
            this.slice = slice;
            plan = job.plan();
            rounds = plan.rounds(slice).iterator();
        }

        void addRound() {
            // Long journeys go first, and each sender begins with the terminal after itself.
            Comparator<Message> order = Comparator.<Message>comparingInt(
                            message -> -message.legs().size())
                    .thenComparingInt(message -> Math.floorMod(message.receiver() - message.sender(), terminals));
            List<Message> round = rounds.next();
            round.sort(order);
            int first = transfers.size();
            round.forEach(this::send);
            for (Message message : round) {
                receive(message, first);
                first += message.legs().size();
            }
        }

        private void send(Message message) {
            int start = graph.start(transfers.size());
            awaitData(message.sender(), message, start);
            if (plan.pacing() == Pacing.RENDEZVOUS) {
                awaitData(message.receiver(), message, start);
            } else if (idle.containsKey(message.sender())) {
                graph.order(idle.get(message.sender()), start);
            }
            for (Leg leg : message.legs()) {
                Transfer path = leg.path();
                int number = transfers.size();
                if (path.sender() != message.sender()) {
                    graph.order(graph.arrival(number - 1), graph.start(number));
                }
                graph.enqueue(number, firstQueue + leg.number());
                transfers.add(path.carrying(plan.units()
                        .pieces(message.units(), job, slice, path.sender(), path.receiver(), message.op())));
            }
        }

        private void awaitData(int terminal, Message message, int start) {
            int previous = NO_EVENT;
            for (int unit : message.units()) {
                int event = ready.getOrDefault(place(terminal, unit), NO_EVENT);
                if (event != NO_EVENT && event != previous) {
                    graph.order(event, start);
                    previous = event;
                }
            }
        }

        private void receive(Message message, int firstLeg) {
            int arrival = graph.arrival(firstLeg + message.legs().size() - 1);
            message.units().forEach(unit -> ready.merge(place(message.receiver(), unit), arrival, graph::both));
            if (plan.pacing() == Pacing.BLOCKING) {
                idle.merge(message.sender(), graph.departure(firstLeg), graph::both);
                idle.merge(message.receiver(), arrival, graph::both);
            }
        }

        /** A private chunk is in one place at a time, so its terminal need not be named. */
        private int place(int terminal, int unit) {
            return plan.problem().collective().payload() == Payload.PRIVATE ? unit : unit * terminals + terminal;
        }
    }
}
