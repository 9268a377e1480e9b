package dev.lockstep.search.spread;

import java.util.BitSet;

/**
 * Takes the useless copies out of an allreduce. A root that has no part of its own and gets a single sum adds nothing
 * up: the terminal before it had the whole sum already, and need not be sent it again. That one becomes the root.
 */
final class Trunks {
    private Trunks() {}

    static SpreadDraft cut(SpreadDraft draft) {
        Trees trees = draft.trees();
        if (!trees.twinned() || !Board.fits(trees, draft.steps())) {
            return draft;
        }
        Timetable timetable = draft.timetable();
        int[] roots = draft.genes().roots.clone();
        BitSet trunks = trunks(trees, timetable, roots);
        if (trunks.isEmpty()) {
            return draft;
        }
        Timetable turned = timetable.only(entry -> !trunks.get(entry));
        int[] path = new int[trees.problem.network().nodes()];
        trunks.stream().forEach(entry -> {
            int twin = trees.twin(timetable.tree(entry));
            timetable.copyReversedPath(entry, path);
            turned.add(
                    twin * trees.terminals + roots[twin],
                    timetable.step(entry, draft.steps()),
                    path,
                    timetable.hops(entry));
            roots[twin] = timetable.child(entry);
            roots[timetable.tree(entry)] = roots[twin];
        });
        Board board = new Board(trees, draft.genes().withRoots(roots), draft.steps());
        return cut(board.offer(turned, 0, 0).settle().draft());
    }

    /** The entries that are the only sum that an empty root gets. */
    private static BitSet trunks(Trees trees, Timetable timetable, int[] roots) {
        int[] sums = new int[trees.count];
        int[] last = new int[trees.count];
        for (int entry = 0; entry < timetable.size(); entry++) {
            int tree = timetable.tree(entry);
            if (trees.backward(tree) && timetable.parent(entry) % trees.terminals == roots[tree]) {
                sums[tree]++;
                last[tree] = entry;
            }
        }
        BitSet trunks = new BitSet();
        for (int tree = 0; tree < trees.count; tree++) {
            if (sums[tree] == 1 && !trees.required(true, roots[tree])) {
                trunks.set(last[tree]);
            }
        }
        return trunks;
    }
}
