package dev.lockstep.validate;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Transfer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** The hops of all transfers with their channels, one transfer after another. */
final class HopIndex {
    /** The channel of a hop that the network lacks. */
    static final int MISSING = -1;

    /** Works out what a hop claims. */
    @FunctionalInterface
    interface ClaimRule {
        Claim of(int transfer, int hop);
    }

    private final TransferIndex index;
    private final int[] first;
    private final int[] transferOf;
    private final int[] channels;

    /** A hop that states no lane has lane 0 until it is given another. */
    HopIndex(TransferIndex index) {
        this.index = index;
        Network network = index.network();
        first = new int[index.size() + 1];
        for (int number = 0; number < index.size(); number++) {
            first[number + 1] =
                    Math.addExact(first[number], index.transfer(number).hops());
        }
        transferOf = new int[size()];
        channels = new int[size()];
        for (int number = 0; number < index.size(); number++) {
            Transfer transfer = index.transfer(number);
            for (int hop = 0; hop < transfer.hops(); hop++) {
                transferOf[position(number, hop)] = number;
                channels[position(number, hop)] = statedChannel(network, transfer, hop);
            }
        }
    }

    /** The channel of a hop's stated lane, or of lane 0 if it states none; or {@link #MISSING}. */
    static int statedChannel(Network network, Transfer transfer, int hop) {
        int from = transfer.node(hop);
        int to = transfer.node(hop + 1);
        int lowest = network.channel(from, to);
        int lane = transfer.lane(hop);
        return lowest < 0 || lane < 0 || (lane > 0 && lane >= network.lanes(from, to)) ? MISSING : lowest + lane;
    }

    int size() {
        return first[first.length - 1];
    }

    /** The place of a hop among all hops. */
    int position(int number, int hop) {
        return first[number] + hop;
    }

    int hops(int number) {
        return first[number + 1] - first[number];
    }

    int channel(int number, int hop) {
        return channels[position(number, hop)];
    }

    void setChannel(int number, int hop, int channel) {
        channels[position(number, hop)] = channel;
    }

    /** The positions of the hops, by the capacity that they draw on: lane 0 of their channel or half-duplex link. */
    Grouping byConnection() {
        Network network = index.network();
        boolean half = index.model().duplex() == Model.Duplex.HALF;
        int[] connections = new int[network.channels()];
        Arrays.setAll(connections, channel -> channel - network.lane(channel));
        Arrays.setAll(connections, channel -> half ? network.link(connections[channel]) : connections[channel]);
        int[] groupOf = new int[size()];
        Arrays.setAll(groupOf, at -> channels[at] == MISSING ? Grouping.NONE : connections[channels[at]]);
        return new Grouping(network.channels(), groupOf);
    }

    /** The claims of the hops at some positions, in order. */
    List<Claim> claims(int[] positions, ClaimRule rule) {
        List<Claim> claims = new ArrayList<>(positions.length);
        for (int position : positions) {
            claims.add(rule.of(transferOf[position], position - first[transferOf[position]]));
        }
        claims.sort(Claim.ORDER);
        return claims;
    }

    /** The transfers that have a hop, by some key. */
    Grouping transfersBy(int groups, IntUnaryOperator key) {
        int[] groupOf = new int[index.size()];
        Arrays.setAll(groupOf, number -> hops(number) == 0 ? Grouping.NONE : key.applyAsInt(number));
        return new Grouping(groups, groupOf);
    }

    /** The claims of some transfers on their senders' or their receivers' ports, in order. */
    List<Claim> portClaims(int[] numbers, boolean atSender, ClaimRule rule) {
        List<Claim> claims = new ArrayList<>(numbers.length);
        for (int number : numbers) {
            claims.add(rule.of(number, atSender ? -1 : hops(number)));
        }
        claims.sort(Claim.ORDER);
        return claims;
    }
}
