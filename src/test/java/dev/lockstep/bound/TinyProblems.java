package dev.lockstep.bound;

import dev.lockstep.input.InputException;
import dev.lockstep.network.Network;
import dev.lockstep.network.NetworkBuilder;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Kind;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Problems;
import java.util.List;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/** Random problems over all options, each with its optimum from {@link BruteForce}. */
public final class TinyProblems {
    private static final long WORK = Long.getLong("lockstep.bruteForce", 400_000);

    /** A problem and its least steps. */
    public record Solved(Problem problem, int optimum) {}

    private TinyProblems() {}

    /** The collective is drawn first, so that the expensive ones are as frequent as the cheap. */
    public static Solved draw(long seed) {
        RandomGenerator random = new SplittableRandom(seed);
        Kind kind = List.of(Kind.values()).get(random.nextInt(Kind.values().length));
        while (true) {
            Problem problem = fewerBlocks(damaged(Problems.random(random, random.nextInt(3, 8), kind), random), random);
            boolean trivialWanted = random.nextInt(5) == 0;
            if (problem.network().terminals() == 2 && !trivialWanted) {
                continue;
            }
            OptionalInt optimum = BruteForce.optimum(problem, WORK);
            if (optimum.isPresent() && (optimum.getAsInt() > 1 || trivialWanted)) {
                return new Solved(problem, optimum.getAsInt());
            }
        }
    }

    /** Drops channels now and then, so that some nodes do not reach others and some links lack a direction. */
    private static Problem damaged(Problem problem, RandomGenerator random) {
        Network network = problem.network();
        if (network.grid().isPresent() || random.nextInt(3) > 0) {
            return problem;
        }
        NetworkBuilder builder = NetworkBuilder.numbered("damaged", network.terminals());
        network.names().stream().skip(network.terminals()).forEach(builder::addSwitch);
        for (int channel = 0; channel < network.channels(); channel++) {
            if (random.nextInt(5) > 0) {
                builder.addChannel(network.from(channel), network.to(channel));
            }
        }
        try {
            Problem damaged = new Problem(builder.build(), problem.collective(), problem.model());
            damaged.requireSolvable();
            return damaged;
        } catch (InputException cutOff) {
            return problem;
        }
    }

    static Problem fewerBlocks(Problem problem, RandomGenerator random) {
        Collective all = problem.collective();
        if (all.kind() != Kind.ALLREDUCE || random.nextBoolean()) {
            return problem;
        }
        List<Integer> first = all.blocks().subList(0, 1);
        return new Problem(
                problem.network(),
                new Collective(all.kind(), all.senders(), all.receivers(), all.chunks(), 0, List.of(), first),
                problem.model());
    }
}
