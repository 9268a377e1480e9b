package dev.lockstep.search.spread;

import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;

/**
 * A list of placed demands, each with its start and its channels from child to parent. It is filled once and then only
 * read. The paths lie end to end in one array, so an entry of one hop takes 16 bytes.
 */
final class Timetable {
    private final Trees trees;
    private int size;
    private int length;
    private int[] demands = new int[16];
    private int[] starts = new int[16];
    private int[] firstHop = new int[17];
    private int[] channels = new int[16];

    Timetable(Trees trees) {
        this.trees = trees;
    }

    /** The entries of two timetables, with the clock of each put forward by so much. */
    static Timetable joined(Timetable first, int firstDelay, Timetable second, int secondDelay) {
        Timetable both = first.retimed(entry -> first.start(entry) + firstDelay);
        for (int entry = 0; entry < second.size; entry++) {
            both.add(second, entry, second.start(entry) + secondDelay);
        }
        return both;
    }

    void add(int demand, int start, int[] path, int hops) {
        append(demand, start, path, 0, hops);
    }

    /** Adds an entry of another timetable, with a new start. */
    private void add(Timetable other, int entry, int start) {
        append(other.demands[entry], start, other.channels, other.firstHop[entry], other.hops(entry));
    }

    private void append(int demand, int start, int[] source, int offset, int hops) {
        if (size == demands.length) {
            int room = size + size / 2;
            demands = Arrays.copyOf(demands, room);
            starts = Arrays.copyOf(starts, room);
            firstHop = Arrays.copyOf(firstHop, room + 1);
        }
        int end = firstHop[size] + hops;
        if (end > channels.length) {
            channels = Arrays.copyOf(channels, end + end / 2);
        }
        System.arraycopy(source, offset, channels, firstHop[size], hops);
        demands[size] = demand;
        starts[size] = start;
        firstHop[++size] = end;
        length = Math.max(length, start + trees.duration(hops));
    }

    int size() {
        return size;
    }

    int demand(int entry) {
        return demands[entry];
    }

    int tree(int entry) {
        return demands[entry] / trees.terminals;
    }

    int child(int entry) {
        return demands[entry] % trees.terminals;
    }

    boolean backward(int entry) {
        return trees.backward(tree(entry));
    }

    /** The demand of the entry's parent. */
    int parent(int entry) {
        return tree(entry) * trees.terminals + trees.up(backward(entry)).beyond[channels[firstHop[entry + 1] - 1]];
    }

    int start(int entry) {
        return starts[entry];
    }

    /** The step of an entry in a schedule of some length. */
    int step(int entry, int steps) {
        return trees.step(backward(entry), starts[entry], hops(entry), steps);
    }

    int hops(int entry) {
        return firstHop[entry + 1] - firstHop[entry];
    }

    boolean isDetour(int entry) {
        return hops(entry) > trees.up(backward(entry)).distance(child(entry), parent(entry) % trees.terminals);
    }

    boolean passesTerminal(int entry) {
        int[] beyond = trees.up(backward(entry)).beyond;
        return Arrays.stream(channels, firstHop[entry], firstHop[entry + 1] - 1)
                .anyMatch(channel -> beyond[channel] < trees.terminals);
    }

    int channel(int entry, int hop) {
        return channels[firstHop[entry] + hop];
    }

    void copyPath(int entry, int[] path) {
        System.arraycopy(channels, firstHop[entry], path, 0, hops(entry));
    }

    /** Writes the channels from parent to child. */
    void copyReversedPath(int entry, int[] path) {
        for (int hop = 0; hop < hops(entry); hop++) {
            path[hop] = channels[firstHop[entry + 1] - 1 - hop];
        }
    }

    /** The time at which the last entry is over. */
    int length() {
        return length;
    }

    /** By forward tree: the first step in which its root has the whole sum, in an allreduce of some length. */
    int[] summedAt(int steps) {
        int[] summed = new int[trees.count(false)];
        for (int entry = 0; trees.twinned() && entry < size; entry++) {
            if (backward(entry)) {
                int twin = trees.twin(tree(entry));
                summed[twin] = Math.max(summed[twin], steps - starts[entry]);
            }
        }
        return summed;
    }

    Timetable only(IntPredicate kept) {
        Timetable fewer = new Timetable(trees);
        for (int entry = 0; entry < size; entry++) {
            if (kept.test(entry)) {
                fewer.add(this, entry, starts[entry]);
            }
        }
        return fewer;
    }

    /** The same entries, each with the start that a function gives it. */
    Timetable retimed(IntUnaryOperator startOfEntry) {
        Timetable moved = new Timetable(trees);
        for (int entry = 0; entry < size; entry++) {
            moved.add(this, entry, startOfEntry.applyAsInt(entry));
        }
        return moved;
    }
}
