package dev.lockstep.workflow.compare;

import dev.lockstep.input.InputException;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Kind;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Part;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer.Op;
import dev.lockstep.simulate.Simulation;
import dev.lockstep.simulate.SimulationOptions;
import dev.lockstep.simulate.Simulator;
import dev.lockstep.workflow.compare.rival.AlgorithmChoices;
import dev.lockstep.workflow.compare.rival.BroadcastTree;
import dev.lockstep.workflow.compare.rival.BroadcastTree.TreeEdge;
import dev.lockstep.workflow.compare.rival.Communicators;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The algorithms that message-passing libraries use for a collective. They see only the ranks of the senders and
 * receivers, never the network, so their transfers may contend.
 */
public final class Textbook {
    private final Collective collective;

    /** The terminals that take part, ascending. A rank is an index into this list. */
    private final List<Integer> members;

    private final Communicators communicators;

    /**
     * A textbook algorithm on a network.
     *
     * @param safeVcs the virtual channels with which its routes cannot deadlock
     */
    public record Baseline(String name, Schedule schedule, int safeVcs) {
        /** The simulated time of one that cannot deadlock. */
        long cycles(SimulationOptions machine) {
            Simulation run = Simulator.run(schedule, machine);
            if (run.deadlock() != null) {
                throw new IllegalStateException("the schedule '" + name + "' was held safe, and deadlocks");
            }
            return run.cycles();
        }
    }

    private Textbook(Collective collective) {
        this.collective = collective;
        members = collective.members();
        communicators = new Communicators(collective);
    }

    /** The baselines of a solvable problem. One that needs a path which the network lacks is left out. */
    public static List<Baseline> baselines(Problem problem) {
        List<Baseline> baselines = new ArrayList<>();
        Collective whole = problem.collective();
        (whole.isCombined() ? atOnce(whole) : new Textbook(whole).algorithms()).forEach((name, messages) -> {
            ObliviousRouter router = new ObliviousRouter(problem);
            if (messages.stream().allMatch(router::exists)) {
                baselines.add(new Baseline(name, router.schedule(messages), router.safeVcs()));
            }
        });
        return baselines;
    }

    /** The same with the virtual channels that keep them free of deadlock, so that none is slower for lack of them. */
    static List<Baseline> safeBaselines(Problem problem) {
        Model model = problem.model();
        List<Baseline> asked = baselines(problem);
        int safe = asked.stream().mapToInt(Baseline::safeVcs).max().orElseThrow();
        if (safe <= model.vcs()) {
            return asked;
        }
        if (safe > Model.MAX_VCS) {
            throw new InputException("the textbook routes on " + problem.network() + " need " + safe
                    + " virtual channels to be free of deadlock, and the limit is " + Model.MAX_VCS);
        }
        return baselines(problem.withModel(model.withSync(model.sync(), safe)));
    }

    /** One algorithm for each term, in all its groups. Each group's first round is the first of all. */
    private static Map<String, List<TextbookMessage>> atOnce(Collective combined) {
        List<Map<String, List<TextbookMessage>>> byTerm = Stream.<Map<String, List<TextbookMessage>>>generate(
                        LinkedHashMap::new)
                .limit(combined.terms().size())
                .toList();
        for (Part part : combined.parts()) {
            new Textbook(part.collective()).algorithms().forEach((name, messages) -> {
                int[] rounds = messages.stream()
                        .mapToInt(TextbookMessage::round)
                        .distinct()
                        .sorted()
                        .toArray();
                List<TextbookMessage> all = byTerm.get(part.firstChunk() / combined.chunks())
                        .computeIfAbsent(name, unused -> new ArrayList<>());
                messages.forEach(
                        message -> all.add(message.within(part, Arrays.binarySearch(rounds, message.round()))));
            });
        }
        Map<String, List<TextbookMessage>> algorithms = new LinkedHashMap<>();
        for (List<String> choice : AlgorithmChoices.of(
                byTerm.stream().map(term -> List.copyOf(term.keySet())).toList())) {
            algorithms.put(
                    AlgorithmChoices.name(choice),
                    IntStream.range(0, choice.size())
                            .mapToObj(term -> byTerm.get(term).getOrDefault(choice.get(term), List.of()))
                            .flatMap(List::stream)
                            .toList());
        }
        return algorithms;
    }

    private Map<String, List<TextbookMessage>> algorithms() {
        Map<String, List<TextbookMessage>> algorithms = new LinkedHashMap<>();
        int ranks = members.size();
        switch (collective.kind()) {
            case BROADCAST, REDUCE -> {
                algorithms.put("binomial tree", along(BroadcastTree.BINOMIAL));
                algorithms.put("chain", along(BroadcastTree.RING));
            }
            case ALLGATHER, REDUCE_SCATTER, ALLREDUCE -> {
                algorithms.put("ring", along(BroadcastTree.RING));
                algorithms.put(
                        collective.kind() == Kind.REDUCE_SCATTER ? "recursive halving" : "recursive doubling",
                        along(BroadcastTree.DOUBLING));
            }
            case SCATTER, GATHER -> algorithms.put("one by one", direct(this::offset));
            case ALLTOALL -> {
                algorithms.put("pairwise", direct((i, j) -> Integer.bitCount(ranks) == 1 ? i ^ j : (i + j) % ranks));
                algorithms.put("shifted", direct(this::offset));
            }
            case PAIRS -> algorithms.put("shifted", direct(this::offset));
            case SHIFT -> {}
        }
        algorithms.put(
                "all at once",
                collective.payload() == Kind.Payload.PRIVATE ? direct((i, j) -> 0) : along(BroadcastTree.STAR));
        return algorithms;
    }

    private int offset(int sender, int receiver) {
        return communicators.offset(members.get(sender), members.get(receiver));
    }

    private int rank(int terminal) {
        return Collections.binarySearch(members, terminal);
    }

    /** Private chunks go straight to their targets, in the round that the two ranks give. */
    private List<TextbookMessage> direct(IntBinaryOperator round) {
        List<TextbookMessage> messages = new ArrayList<>();
        collective.forEachPair((sender, receiver, pieces) -> {
            for (int piece = 0; piece < pieces; piece++) {
                int when = round.applyAsInt(rank(sender), rank(receiver));
                messages.add(new TextbookMessage(when, sender, receiver, sender, receiver, piece, Op.SUM));
            }
        });
        return staggered(messages);
    }

    private List<TextbookMessage> along(BroadcastTree tree) {
        List<TextbookMessage> messages = new ArrayList<>();
        if (collective.payload() == Kind.Payload.SHARED) {
            collective.senders().forEach(sender -> spread(tree, sender, 0, messages));
        } else {
            collective.blocks().forEach(owner -> collect(tree, owner, messages));
        }
        if (collective.kind() == Kind.ALLREDUCE) {
            int summed =
                    messages.stream().mapToInt(TextbookMessage::round).max().orElse(0) + 1;
            collective.blocks().forEach(owner -> spread(tree, owner, summed, messages));
        }
        return staggered(messages);
    }

    /** Each sender begins with the rank after its own, or all would send to rank 0 at once. */
    private List<TextbookMessage> staggered(List<TextbookMessage> messages) {
        messages.sort(Comparator.comparingInt(message -> offset(rank(message.sender()), rank(message.receiver()))));
        return messages;
    }

    private void spread(BroadcastTree tree, int root, int firstRound, List<TextbookMessage> messages) {
        for (TreeEdge edge :
                tree.edges(rank(root), members.size(), rank -> has(collective.receivers(), member(rank)))) {
            int sender = member(edge.parent());
            int receiver = member(edge.child());
            for (int piece = 0; piece < collective.chunks(); piece++) {
                int round = firstRound + edge.round() + lag(tree, piece);
                messages.add(
                        collective.payload() == Kind.Payload.SHARED
                                ? new TextbookMessage(round, sender, receiver, root, receiver, piece, Op.SUM)
                                : new TextbookMessage(round, sender, receiver, sender, root, piece, Op.COPY));
            }
        }
    }

    /** The tree run backwards. A ring is mirrored as well, so that its sums too travel towards higher ranks. */
    private void collect(BroadcastTree tree, int owner, List<TextbookMessage> messages) {
        int sign = tree == BroadcastTree.RING ? -1 : 1;
        int root = Math.floorMod(sign * rank(owner), members.size());
        for (TreeEdge edge : tree.edges(root, members.size(), rank -> has(collective.senders(), member(sign * rank)))) {
            int sender = member(sign * edge.child());
            int receiver = member(sign * edge.parent());
            for (int piece = 0; piece < collective.chunks(); piece++) {
                int round = members.size() - edge.round() + lag(tree, piece);
                messages.add(new TextbookMessage(round, sender, receiver, sender, owner, piece, Op.SUM));
            }
        }
    }

    /** A chain with one root is a pipeline: each piece follows a round behind the last. */
    private int lag(BroadcastTree tree, int piece) {
        return tree == BroadcastTree.RING && collective.root() >= 0 ? piece : 0;
    }

    private int member(int rank) {
        return members.get(Math.floorMod(rank, members.size()));
    }

    private static boolean has(List<Integer> ascending, int terminal) {
        return Collections.binarySearch(ascending, terminal) >= 0;
    }
}
