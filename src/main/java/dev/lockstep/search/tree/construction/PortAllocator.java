package dev.lockstep.search.tree.construction;

import dev.lockstep.search.tree.Direction;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * Shares out the senders' ports for one step, where they have fewer ports than channels. Taken first come, first
 * served, they would leave the last terminals with no neighbour to get anything from. So a terminal may take a port
 * from another that can turn to someone else: augmenting paths, which put as many channels to use as the ports allow.
 */
final class PortAllocator {
    private static final int UNBOOKED = -1;

    private final TreeBuilder builder;
    private final Direction up;
    private final Direction down;
    private final Holdings holdings;
    private final SplittableRandom random;
    /** By resource: the channel that is to use it, or {@link #UNBOOKED}. */
    private final int[] booked;
    /** By sender: the ports that it has left. */
    private final int[] spare;
    /** By sender: the last attempt that has asked it. One that failed need not be repeated. */
    private final int[] askedIn;

    private int attempt;
    private int start;
    private long looks;

    PortAllocator(TreeBuilder builder, Holdings holdings, SplittableRandom random) {
        this.builder = builder;
        this.holdings = holdings;
        this.random = random;
        up = builder.up;
        down = builder.down;
        booked = new int[builder.network.channels()];
        spare = new int[builder.terminals];
        askedIn = new int[builder.terminals];
    }

    /** The channels looked at so far. */
    long looks() {
        return looks;
    }

    boolean isBooked(int channel) {
        return booked[builder.resources.shared(channel)] == channel;
    }

    /** Books channels for so many waiting terminals, one each in turn. Those earlier in the line fare no worse. */
    void plan(int[] waiting, int count, int time) {
        start = time - builder.timing.hopDelay();
        attempt++;
        Arrays.fill(booked, UNBOOKED);
        Arrays.setAll(spare, terminal -> builder.room(down, terminal, start));
        boolean served = true;
        for (int round = 0; served; round++) {
            served = false;
            for (int i = 0; i < count; i++) {
                int terminal = waiting[i];
                if (round < Math.min(holdings.wants(terminal), builder.room(up, terminal, time)) && book(terminal)) {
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
            int channel = up.channel(terminal, (turn + i) % degree);
            int sender = up.farEnd(channel);
            looks++;
            if (sender < builder.terminals
                    && (spare[sender] > 0 || (i >= degree && askedIn[sender] != attempt))
                    && booked[builder.resources.shared(channel)] == UNBOOKED
                    && builder.occupancy.isFree(channel, start)
                    && holdings.offers(sender, terminal)) {
                booked[builder.resources.shared(channel)] = channel;
                if (spare[sender] > 0 || freePort(sender, terminal)) {
                    spare[sender]--;
                    return true;
                }
                booked[builder.resources.shared(channel)] = UNBOOKED;
            }
        }
        return false;
    }

    private boolean freePort(int sender, int claimant) {
        askedIn[sender] = attempt;
        for (int i = 0; i < down.degree(sender); i++) {
            int channel = down.channel(sender, i);
            if (isBooked(channel) && down.farEnd(channel) != claimant && book(down.farEnd(channel))) {
                booked[builder.resources.shared(channel)] = UNBOOKED;
                spare[sender]++;
                return true;
            }
        }
        return false;
    }
}
