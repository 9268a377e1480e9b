package dev.lockstep.search.spread;

import dev.lockstep.schedule.Effort;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Changes to a complete draft that shorten its paths and keep its length. */
final class Polish {
    private static final long EFFORT_PER_DETOUR = 2 * Effort.MILLISECOND;

    private Polish() {}

    /**
     * Takes out the detours that free cells can replace. Then, unless the draft is to stay close to an earlier one, it
     * searches for a draft with no detour at all and, failing that, takes them out one at a time.
     */
    static SpreadDraft straighten(SpreadDraft crooked, SplittableRandom random, Effort effort) {
        if (detours(crooked.timetable()).length == 0 || !Board.fits(crooked.trees(), crooked.steps())) {
            return crooked;
        }
        SpreadDraft draft = overFreeCells(crooked, random, effort);
        int[] detours = detours(draft.timetable());
        if (detours.length == 0 || draft.genes().loyal()) {
            return draft;
        }
        Board board = new Board(
                draft.trees(), draft.genes().withPaths(draft.genes().paths.withoutDetours()), draft.steps());
        SpreadDraft straight =
                Ejection.run(board.offer(draft.timetable(), 0, 0).settle(), random, effort.split(effort.left() / 2));
        if (straight.complete()) {
            return straight;
        }
        SpreadDraft best = draft;
        for (int i = 0; i < detours.length && !effort.exhausted(); i++) {
            SpreadDraft tried = reroute(best, detours[i], random, effort);
            best = tried.complete() ? tried : best;
        }
        return best;
    }

    /** Every weight is set so high that no eviction is within the price of a move. */
    private static SpreadDraft overFreeCells(SpreadDraft draft, SplittableRandom random, Effort effort) {
        int[] weights = new int[draft.trees().demands()];
        Arrays.fill(weights, Board.MAX_WEIGHT / 2);
        Genes genes = draft.genes();
        Board board = new Board(
                draft.trees(), genes.withWeights(weights).trying(genes.paths.withoutDetours()), draft.steps());
        board.offer(draft.timetable(), 0, 0).settle();
        Router router = new Router(board, random);
        for (int demand : detours(draft.timetable())) {
            if (board.forest.isPlaced(demand) && !effort.exhausted()) {
                effort.spend(router.move(demand, board.price(demand)));
            }
        }
        return board.unplaced() == 0
                ? SpreadDraft.completed(draft.trees(), genes, board.timetable(), draft.steps())
                : draft;
    }

    private static int[] detours(Timetable timetable) {
        return IntStream.range(0, timetable.size())
                .filter(timetable::isDetour)
                .map(timetable::demand)
                .toArray();
    }

    /** The other detours may stay, but the search makes no new ones. */
    private static SpreadDraft reroute(SpreadDraft draft, int demand, SplittableRandom random, Effort effort) {
        Timetable all = draft.timetable();
        Board board = new Board(
                draft.trees(), draft.genes().trying(draft.genes().paths.withoutDetours()), draft.steps());
        board.offer(all.only(entry -> all.demand(entry) != demand || !all.isDetour(entry)), 0, 0)
                .settle();
        effort.spend(board.overhead());
        return Ejection.run(board, random, effort.split(EFFORT_PER_DETOUR));
    }

    /** Holds every step to its longest path, and one step to a hop less. */
    static SpreadDraft shortenAStep(SpreadDraft draft, SplittableRandom random) {
        Timetable timetable = draft.timetable();
        int[] mostHops = new int[draft.steps()];
        for (int entry = 0; entry < timetable.size(); entry++) {
            int step = timetable.step(entry, draft.steps());
            mostHops[step] = Math.max(mostHops[step], timetable.hops(entry));
        }
        int[] slow = IntStream.range(0, mostHops.length)
                .filter(step -> mostHops[step] > 1)
                .toArray();
        if (slow.length == 0 || draft.trees().lag > 0) {
            return draft;
        }
        int chosen = mostHops[slow[random.nextInt(slow.length)]];
        if (random.nextBoolean()) {
            // A long schedule has too many steps to shorten singly.
            Arrays.setAll(mostHops, step -> mostHops[step] >= chosen ? mostHops[step] - 1 : mostHops[step]);
        } else {
            mostHops[slow[random.nextInt(slow.length)]]--;
        }
        Board board = new Board(draft.trees(), draft.genes().withMostHops(mostHops), draft.steps());
        return board.offer(timetable, 0, 0).settle().draft();
    }
}
