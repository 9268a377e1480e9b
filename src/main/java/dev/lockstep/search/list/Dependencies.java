package dev.lockstep.search.list;

import dev.lockstep.schedule.Kind.Payload;
import dev.lockstep.search.tree.Pieces;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * The order that the transfers of a timetable must keep if each is still to carry the same data. A transfer starts no
 * sooner than its data has arrived. In a reduction there are also <em>guards</em>: what changes a terminal's value arrives
 * after the start of a transfer that carried the old value, and a copy and a sum arrive in their old order.
 */
final class Dependencies {
    // An edge is the other transfer, and two bits that say which moments of the two it orders.
    private static final int FROM_START = 1;
    private static final int TO_ARRIVAL = 2;
    private static final int KIND_BITS = 2;
    private static final int TRANSFER_BITS = 30;

    private final int[] firstBefore;
    private final int[] before;
    private final int[] firstAfter;
    private final int[] after;

    private Dependencies(int transfers, long[] edges) {
        firstBefore = new int[transfers + 1];
        firstAfter = new int[transfers + 1];
        for (long edge : edges) {
            firstBefore[later(edge)]++;
            firstAfter[earlier(edge)]++;
        }
        Arrays.parallelPrefix(firstBefore, Integer::sum);
        Arrays.parallelPrefix(firstAfter, Integer::sum);
        before = new int[edges.length];
        after = new int[edges.length];
        for (long edge : edges) {
            int kind = (int) edge & (FROM_START | TO_ARRIVAL);
            before[--firstBefore[later(edge)]] = earlier(edge) << KIND_BITS | kind;
            // On a clock that runs backwards, starts and arrivals change places.
            after[--firstAfter[earlier(edge)]] = later(edge) << KIND_BITS | (kind & FROM_START) << 1 | kind >> 1;
        }
    }

    /** As the starts and arrivals of a timetable have it. */
    static Dependencies of(Timetable table) {
        return new Finder(table, table::arrival).find();
    }

    /** As the rounds of a draft have it. */
    static Dependencies ofDraft(Timetable draft) {
        return new Finder(draft, transfer -> draft.start(transfer) + 1).find();
    }

    private static int later(long edge) {
        return (int) (edge >>> (TRANSFER_BITS + KIND_BITS));
    }

    private static int earlier(long edge) {
        return (int) edge >>> KIND_BITS;
    }

    /** The earliest start that the others' starts allow, on a clock that runs forwards or backwards. It is 0 or more. */
    long release(Timetable table, int transfer, long[] starts, boolean mirrored) {
        int[] firsts = mirrored ? firstAfter : firstBefore;
        int[] edges = mirrored ? after : before;
        long release = 0;
        for (int i = firsts[transfer]; i < firsts[transfer + 1]; i++) {
            int other = edges[i] >> KIND_BITS;
            long moment = starts[other]
                    + ((edges[i] & FROM_START) == 0 ? table.span(other) : 0)
                    + (isGuard(edges[i]) ? 1 : 0);
            release = Math.max(release, moment - ((edges[i] & TO_ARRIVAL) == 0 ? 0 : table.span(transfer)));
        }
        return release;
    }

    /** Visits the transfers that wait for the data of one. */
    void forEachWaiting(int transfer, IntConsumer visitor) {
        for (int i = firstAfter[transfer]; i < firstAfter[transfer + 1]; i++) {
            if (!isGuard(after[i])) {
                visitor.accept(after[i] >> KIND_BITS);
            }
        }
    }

    private static boolean isGuard(int edge) {
        return (edge & (FROM_START | TO_ARRIVAL)) != 0;
    }

    /**
     * Follows one piece after another through time. At each terminal, runs of arrivals and of starts alternate, and only
     * the edges between one run and the next are needed.
     */
    private static final class Finder {
        private final Timetable table;
        private final IntToLongFunction arrivals;
        private final LongStream.Builder edges = LongStream.builder();

        /** By terminal: the latest run of arrivals, each as twice its transfer plus 1 for a copy; and of starts. */
        private final List<List<Integer>> writes = new ArrayList<>();

        private final List<List<Integer>> reads = new ArrayList<>();
        private final boolean[] reading;

        /** By terminal: the piece that the above are about. */
        private final int[] followed;

        Finder(Timetable table, IntToLongFunction arrivals) {
            this.table = table;
            this.arrivals = arrivals;
            reading = new boolean[table.instance().network().terminals()];
            followed = new int[reading.length];
            Arrays.fill(followed, Pieces.NONE);
            for (int terminal = 0; terminal < reading.length; terminal++) {
                writes.add(new ArrayList<>());
                reads.add(new ArrayList<>());
            }
        }

        Dependencies find() {
            int count = table.size();
            // The arrivals come first, so that at equal times they precede the starts.
            long[] moments = new long[2 * count];
            Arrays.setAll(moments, i -> i < count ? arrivals.applyAsLong(i) : table.start(i - count));
            int[] firsts = new int[table.pieces().count() + 1];
            for (int leg = 0; leg < table.legs(); leg++) {
                firsts[table.piece(leg)] += 2;
            }
            Arrays.parallelPrefix(firsts, Integer::sum);
            int[] events = new int[2 * table.legs()];
            int[] order = Timetable.order(moments);
            for (int i = order.length - 1; i >= 0; i--) {
                int transfer = order[i] % count;
                for (int leg = table.firstLeg(transfer); leg < table.firstLeg(transfer + 1); leg++) {
                    events[--firsts[table.piece(leg)]] = order[i] << 1 | (table.isCopy(leg) ? 1 : 0);
                }
            }
            for (int piece = 0; piece < table.pieces().count(); piece++) {
                for (int i = firsts[piece]; i < firsts[piece + 1]; i++) {
                    if (events[i] >> 1 < count) {
                        arrive(piece, events[i]);
                    } else {
                        start(piece, (events[i] >> 1) - count);
                    }
                }
            }
            long[] all = edges.build().toArray();
            return new Dependencies(count, table.legs() == count ? all : distinct(all));
        }

        private static long[] distinct(long[] edges) {
            Arrays.sort(edges);
            return IntStream.range(0, edges.length)
                    .filter(i -> i == 0 || edges[i] != edges[i - 1])
                    .mapToLong(i -> edges[i])
                    .toArray();
        }

        private void start(int piece, int transfer) {
            int terminal = follow(piece, table.path(transfer).sender);
            if (!reading[terminal]) {
                reads.get(terminal).clear();
            }
            reading[terminal] = true;
            reads.get(terminal).add(transfer);
            for (int write : writes.get(terminal)) {
                add(write >> 1, transfer, 0);
            }
        }

        /** Of a piece that is no sum, only the first arrival counts. */
        private void arrive(int piece, int write) {
            int terminal = follow(piece, table.path(write >> 1).receiver);
            List<Integer> run = writes.get(terminal);
            if (table.pieces().block(piece).payload() != Payload.SUM) {
                if (run.isEmpty()) {
                    run.add(write);
                }
                return;
            }
            if (reading[terminal]) {
                run.clear();
            }
            reading[terminal] = false;
            for (int read : reads.get(terminal)) {
                add(read, write >> 1, FROM_START | TO_ARRIVAL);
            }
            for (int other : run) {
                if (((other | write) & 1) != 0) {
                    add(other >> 1, write >> 1, TO_ARRIVAL);
                }
            }
            run.add(write);
        }

        private int follow(int piece, int terminal) {
            if (followed[terminal] != piece) {
                followed[terminal] = piece;
                writes.get(terminal).clear();
                reads.get(terminal).clear();
            }
            return terminal;
        }

        private void add(int earlier, int later, int kind) {
            edges.add(((long) later << TRANSFER_BITS | earlier) << KIND_BITS | kind);
        }
    }
}
