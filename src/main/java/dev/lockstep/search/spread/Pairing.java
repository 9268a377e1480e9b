package dev.lockstep.search.spread;

import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * Shares out the senders' ports for one step, where they have fewer ports than channels. Taken first come, first
 * served, they would leave the last terminals with no neighbour to get anything from. So a terminal may take a port
 * from another that can turn to someone else: augmenting paths, which put as many channels to use as the ports allow.
 */
final class Pairing {
    private final Trees trees;
    private final Walk up;
    private final Walk down;
    private final Holdings holdings;
    private final Scout scout;
    private final SplittableRandom random;
    /** By resource: the channel that is to use it, or {@link Walk#NONE}. */
    private final int[] booked;
    /** By sender: the ports that it has left. */
    private final int[] spare;
    /** By sender: the last attempt that has asked it. One that failed need not be repeated. */
    private final int[] askedIn;

    private int attempt;
    private int start;
    private long work;

    Pairing(Trees trees, boolean backward, Holdings holdings, Scout scout, SplittableRandom random) {
        this.trees = trees;
        this.holdings = holdings;
        this.scout = scout;
        this.random = random;
        up = trees.up(backward);
        down = trees.down(backward);
        booked = new int[trees.resources.count()];
        spare = new int[trees.terminals];
        askedIn = new int[trees.terminals];
    }

    boolean needed() {
        return up.farPorts[0] < up.farPorts[trees.terminals];
    }

    /** The channels looked at so far. */
    long work() {
        return work;
    }

    boolean isBooked(int channel) {
        return booked[up.resources[channel]] == channel;
    }

    /** Books channels for so many waiting terminals, one each in turn. Those earlier in the line fare no worse. */
    void plan(int[] waiting, int count, int time) {
        start = time - trees.lag;
        attempt++;
        Arrays.fill(booked, Walk.NONE);
        Arrays.setAll(spare, terminal -> scout.room(down, terminal, start));
        boolean served = true;
        for (int round = 0; served; round++) {
            served = false;
            for (int i = 0; i < count; i++) {
                int terminal = waiting[i];
                if (round < Math.min(holdings.wants(terminal), scout.room(up, terminal, time)) && book(terminal)) {
                    served = true;
                    attempt++;
                }
            }
        }
    }

    /** Finds a terminal one more channel: from a sender with a port to spare or else, on a second look, from any. */
    private boolean book(int terminal) {
        int degree = up.degree(terminal);
        for (int i = 0, turn = random.nextInt(degree); i < 2 * degree; i++) {
            int channel = up.channels[up.first[terminal] + (turn + i) % degree];
            int sender = up.beyond[channel];
            work++;
            if (sender < trees.terminals
                    && (spare[sender] > 0 || (i >= degree && askedIn[sender] != attempt))
                    && booked[up.resources[channel]] == Walk.NONE
                    && scout.isFree(up.resources[channel], start)
                    && holdings.offers(sender, terminal)) {
                booked[up.resources[channel]] = channel;
                if (spare[sender] > 0 || freePort(sender, terminal)) {
                    spare[sender]--;
                    return true;
                }
                booked[up.resources[channel]] = Walk.NONE;
            }
        }
        return false;
    }

    private boolean freePort(int sender, int claimant) {
        askedIn[sender] = attempt;
        for (int i = down.first[sender]; i < down.first[sender + 1]; i++) {
            int channel = down.channels[i];
            if (isBooked(channel) && down.beyond[channel] != claimant && book(down.beyond[channel])) {
                booked[up.resources[channel]] = Walk.NONE;
                spare[sender]++;
                return true;
            }
        }
        return false;
    }
}
