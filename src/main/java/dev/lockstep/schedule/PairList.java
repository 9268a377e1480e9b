package dev.lockstep.schedule;

import dev.lockstep.input.Limit;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.RandomAccess;

/** An immutable list of pairs in order of sender and receiver, in which a pair can be found without visiting others. */
final class PairList extends AbstractList<Collective.Pair> implements RandomAccess {
    private final List<Collective.Pair> pairs;
    private final int[] keys;

    private PairList(List<Collective.Pair> pairs) {
        this.pairs = List.copyOf(pairs);
        keys = pairs.stream()
                .mapToInt(pair -> key(pair.sender(), pair.receiver()))
                .toArray();
    }

    static PairList of(List<Collective.Pair> pairs) {
        return pairs instanceof PairList same ? same : new PairList(pairs);
    }

    /** The index of a pair, or a negative number. */
    int find(int sender, int receiver) {
        return Arrays.binarySearch(keys, key(sender, receiver));
    }

    @Override
    public Collective.Pair get(int index) {
        return pairs.get(index);
    }

    @Override
    public int size() {
        return keys.length;
    }

    private static int key(int sender, int receiver) {
        return sender * Limit.NODES.max() + receiver;
    }
}
