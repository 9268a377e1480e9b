package dev.lockstep.search.spread;

import dev.lockstep.input.InputException;
import dev.lockstep.network.Distances;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Kind;
import dev.lockstep.schedule.Kind.Payload;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Problem;
import dev.lockstep.search.genome.Resources;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * A problem seen as trees to be grown. A shared chunk spreads down a tree from its origin. A sum is the same tree run
 * backwards: against the channels, on a clock that starts at the last step. A piece of an allreduce has one of each,
 * twins with the same root.
 *
 * <p>Forward trees are numbered first. The demand {@code tree * terminals + terminal} is the transfer that joins a
 * terminal to its parent in a tree. It is required of the receivers of a forward tree and the senders of a backward
 * one; any other terminal may join as a relay. Times are on the tree's own clock unless they are called steps.
 */
final class Trees {
    private static final int MAX_DEMANDS = 9_000_000;

    final Problem problem;
    final Resources resources;
    final int terminals;
    final int count;
    /** The time that a hop takes: one slot under TDM, otherwise none. */
    final int lag;

    private final int forward;
    private final List<Integer> owners;
    private final boolean[] sends;
    private final boolean[] receives;
    private final Walk along;
    private final Walk against;
    private final int[] hubs;

    Trees(Problem problem) {
        this.problem = problem;
        Network network = problem.network();
        Collective collective = problem.collective();
        terminals = network.terminals();
        lag = problem.model().switching() == Switching.TDM ? 1 : 0;
        boolean sums = collective.payload() == Payload.SUM;
        owners = sums ? collective.blocks() : collective.senders();
        int pieces = owners.size() * collective.chunks();
        forward = !sums || collective.kind() == Kind.ALLREDUCE ? pieces : 0;
        count = forward + (sums ? pieces : 0);
        requireRoom();
        sends = members(collective.senders());
        receives = members(collective.receivers());
        resources = new Resources(network, problem.model());
        along = new Walk(network, resources, true);
        against = new Walk(network, resources, false);
        hubs = twinned() ? findHubs() : new int[0];
    }

    private void requireRoom() {
        if ((long) count * terminals > MAX_DEMANDS) {
            throw new InputException(String.format(
                    Locale.ROOT,
                    "%s on %s has %,d chunks to follow at each of %,d terminals and the limit is %,d in all: use fewer"
                            + " senders, receivers or chunks",
                    problem.collective(),
                    problem.network(),
                    count,
                    terminals,
                    MAX_DEMANDS));
        }
    }

    private boolean[] members(List<Integer> listed) {
        boolean[] members = new boolean[terminals];
        listed.forEach(terminal -> members[terminal] = true);
        return members;
    }

    private int[] findHubs() {
        int[] found = IntStream.range(0, terminals).filter(this::canBeHub).toArray();
        if (found.length == 0) {
            throw new InputException("allreduce needs a terminal that every sender reaches and that reaches every"
                    + " receiver, and " + problem.network() + " has none: add a link, or use reduce-scatter");
        }
        return found;
    }

    boolean canBeHub(int terminal) {
        Distances distances = problem.network().distances();
        for (int other = 0; other < terminals; other++) {
            if ((sends[other] && !distances.reaches(other, terminal))
                    || (receives[other] && !distances.reaches(terminal, other))) {
                return false;
            }
        }
        return true;
    }

    /** The terminals at which an allreduce can add up a piece. */
    int[] hubs() {
        return hubs.clone();
    }

    /** The root of each tree: its owner, unless an allreduce has a lone sender or cannot add up there. */
    int[] usualRoots() {
        int[] roots = IntStream.range(0, count).map(this::owner).toArray();
        List<Integer> senders = problem.collective().senders();
        for (int tree = 0; twinned() && tree < forward; tree++) {
            int root = senders.size() == 1 ? senders.get(0) : roots[tree];
            roots[tree] = Arrays.binarySearch(hubs, root) >= 0 ? root : hubs[tree % hubs.length];
            roots[twin(tree)] = roots[tree];
        }
        return roots;
    }

    /** By terminal: how many trees of a direction have their root there. */
    int[] rooted(boolean backward, int[] roots) {
        int[] rooted = new int[terminals];
        for (int chunk = 0; chunk < count(backward); chunk++) {
            rooted[roots[first(backward) + chunk]]++;
        }
        return rooted;
    }

    int demands() {
        return count * terminals;
    }

    boolean backward(int tree) {
        return tree >= forward;
    }

    /** The trees of one direction are so many, from {@link #first}. */
    int count(boolean backward) {
        return backward ? count - forward : forward;
    }

    int first(boolean backward) {
        return backward ? forward : 0;
    }

    boolean twinned() {
        return forward > 0 && count > forward;
    }

    int twin(int tree) {
        return backward(tree) ? tree - forward : tree + forward;
    }

    /** Whether every tree of a direction must reach a terminal. */
    boolean required(boolean backward, int terminal) {
        return backward ? sends[terminal] : receives[terminal];
    }

    boolean required(int demand) {
        return required(backward(demand / terminals), demand % terminals);
    }

    /** The walk from a child to its parent. */
    Walk up(boolean backward) {
        return backward ? along : against;
    }

    Walk down(boolean backward) {
        return backward ? against : along;
    }

    /** The origin of a shared chunk, or the terminal whose block a sum is. */
    int owner(int tree) {
        return owners.get((tree - first(backward(tree))) / problem.collective().chunks());
    }

    int piece(int tree) {
        return tree % problem.collective().chunks();
    }

    /** The tree of an owner's piece, or -1 if there is none. */
    int find(boolean backward, int owner, int piece) {
        int chunks = problem.collective().chunks();
        int index = Collections.binarySearch(owners, owner);
        boolean exists = index >= 0 && piece >= 0 && piece < chunks && count(backward) > 0;
        return exists ? first(backward) + index * chunks + piece : -1;
    }

    /** The time from a transfer's start until its chunk can be sent on. */
    int duration(int hops) {
        return 1 + lag * hops;
    }

    /** Turns a transfer's start on its tree's clock into its step in a schedule of some length, and back. */
    int step(boolean backward, int start, int hops, int steps) {
        return backward ? steps - start - duration(hops) : start;
    }
}
