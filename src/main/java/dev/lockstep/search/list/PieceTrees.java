package dev.lockstep.search.list;

import dev.lockstep.schedule.Kind.Payload;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The paths of each piece's tree of sums and of its tree of copies, a parent's before its children's. */
final class PieceTrees {
    private final TimedInstance instance;

    /** By twice the piece, plus 1 for the sums. */
    private final List<List<TimedPath>> trees;

    PieceTrees(TimedInstance instance) {
        this.instance = instance;
        trees = new ArrayList<>(Collections.nCopies(2 * instance.pieces().count(), List.of()));
    }

    List<TimedPath> get(int piece, boolean backward) {
        return trees.get(2 * piece + (backward ? 1 : 0));
    }

    void set(int piece, boolean backward, List<TimedPath> tree) {
        trees.set(2 * piece + (backward ? 1 : 0), List.copyOf(tree));
    }

    /** One leg a transfer. Each chunk follows a level behind the last, and within a level the ranks go by cyclic shifts. Without switches, neighbours in a shift would all wait for each other, so the order is scrambled. */
    Timetable draft() {
        Timetable.Builder builder = new Timetable.Builder(instance);
        int terminals = instance.network().terminals();
        boolean switched = terminals < instance.network().nodes();
        int[] depths = new int[terminals];
        for (int piece = 0; piece < instance.pieces().count(); piece++) {
            int atRoot = instance.pieces().chunk(piece);
            for (boolean backward : new boolean[] {true, false}) {
                List<TimedPath> tree = get(piece, backward);
                int height = 0;
                for (int i = 0; i < tree.size(); i++) {
                    int parent = tree.get(i).parent(backward);
                    depths[parent] = i == 0 ? 0 : depths[parent];
                    depths[tree.get(i).child(backward)] = depths[parent] + 1;
                    height = Math.max(height, depths[parent] + 1);
                }
                atRoot += backward ? height : 0;
                for (TimedPath path : tree) {
                    long level = backward ? atRoot - depths[path.sender] : atRoot + depths[path.sender];
                    builder.leg(
                                    piece,
                                    !backward && instance.pieces().block(piece).payload() == Payload.SUM)
                            .transfer(
                                    path,
                                    level * terminals
                                            + Math.floorMod(
                                                    switched ? path.receiver - path.sender : (piece * 0x9E3779B1) >>> 8,
                                                    terminals));
                }
            }
        }
        return builder.build();
    }
}
