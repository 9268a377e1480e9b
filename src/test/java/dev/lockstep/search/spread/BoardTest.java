package dev.lockstep.search.spread;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.schedule.Problems;
import dev.lockstep.search.genome.Cells;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;

class BoardTest {
    /** A channel, a link or all of a terminal's ports of one kind, in one step. */
    private record Cell(int resource, int step) {}

    @Property(seed = "1", tries = 250, shrinking = ShrinkingMode.OFF)
    void theIncrementalStateEqualsARecountAfterEveryPlacement(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Board board = cutShort(new Trees(OperatorsTest.problem(random)), random);
        Router router = new Router(board, random);
        for (int move = 0; move < 40 && board.unplaced() > 0; move++) {
            int demand = board.pickUnplaced(random);
            board.strengthen(demand);
            router.place(demand);
            assertThat(discrepancies(board)).as("%s", board.trees.problem).isEmpty();
        }
        assertThat(discrepancies(board)).isEmpty();
    }

    @Test
    void theRecountNoticesLostCellsAndUncountedDemands() {
        Board board = cutShort(new Trees(Problems.of("mesh:3x3 allgather")), new SplittableRandom(1));
        Timetable timetable = board.timetable();

        board.claims.release(timetable.demand(0), timetable.start(0));
        assertThat(discrepancies(board)).containsExactly("cells");

        board.forest.detach(timetable.demand(0));
        assertThat(discrepancies(board)).containsExactly("unplaced");
    }

    private static Board cutShort(Trees trees, SplittableRandom random) {
        Genes genes = new Genes(Paths.of(trees.problem.model()), trees.usualRoots());
        SpreadDraft built = new Construction(trees, genes, random).best();
        return new Board(trees, built.genes(), Math.max(0, built.steps() - 1))
                .offer(built.timetable(), 0, 0)
                .settle();
    }

    private static Set<String> discrepancies(Board board) {
        Trees trees = board.trees;
        Forest forest = board.forest;
        Timetable timetable = board.timetable();
        Set<String> wrong = new HashSet<>();
        Map<Integer, Set<Integer>> children = new HashMap<>();
        for (int entry = 0; entry < timetable.size(); entry++) {
            int parent = timetable.parent(entry);
            children.computeIfAbsent(parent, key -> new HashSet<>()).add(timetable.demand(entry));
            boolean early = forest.ready(parent) > timetable.start(entry);
            if (early && (forest.isPlaced(parent) || !trees.required(parent))) {
                wrong.add("order");
            }
        }
        int missing = 0;
        for (int demand = 0; demand < trees.demands(); demand++) {
            Set<Integer> listed = new HashSet<>();
            IntStream.iterate(forest.firstChild(demand), child -> child != Forest.NONE, forest::nextSibling)
                    .forEach(listed::add);
            if (!listed.equals(children.getOrDefault(demand, Set.of()))) {
                wrong.add("children");
            }
            if (forest.isPlaced(demand) && !trees.required(demand) && listed.isEmpty()) {
                wrong.add("idle relay");
            }
            missing += trees.required(demand) && forest.ready(demand) == Forest.NEVER ? 1 : 0;
        }
        if (missing != board.unplaced()) {
            wrong.add("unplaced");
        }
        if (!held(board).equals(needed(board, timetable))) {
            wrong.add("cells");
        }
        return wrong;
    }

    /** The holders of the cells, by the model's own account of when a transfer uses what. */
    private static Map<Cell, Set<Integer>> needed(Board board, Timetable timetable) {
        Trees trees = board.trees;
        Map<Cell, Set<Integer>> cells = new HashMap<>();
        int[] path = new int[trees.problem.network().nodes()];
        for (int entry = 0; entry < timetable.size(); entry++) {
            int hops = timetable.hops(entry);
            int step = timetable.step(entry, board.steps);
            if (timetable.backward(entry)) {
                timetable.copyPath(entry, path);
            } else {
                timetable.copyReversedPath(entry, path);
            }
            List<Cell> own = new ArrayList<>();
            for (int hop = 0; hop < hops; hop++) {
                own.add(new Cell(trees.resources.ofChannel(path[hop]), step + trees.lag * hop));
            }
            int sender = trees.problem.network().from(path[0]);
            int receiver = trees.problem.network().to(path[hops - 1]);
            if (trees.resources.firstInjection(sender) < trees.resources.firstInjection(sender + 1)) {
                own.add(new Cell(trees.resources.firstInjection(sender), step));
            }
            if (trees.resources.firstEjection(receiver) < trees.resources.firstEjection(receiver + 1)) {
                own.add(new Cell(trees.resources.firstEjection(receiver), step + trees.lag * hops));
            }
            for (Cell cell : own) {
                cells.computeIfAbsent(cell, key -> new HashSet<>()).add(timetable.demand(entry));
            }
        }
        return cells;
    }

    private static Map<Cell, Set<Integer>> held(Board board) {
        Trees trees = board.trees;
        Set<Integer> firstPorts = new HashSet<>();
        for (int terminal = 0; terminal < trees.terminals; terminal++) {
            firstPorts.add(trees.resources.firstInjection(terminal));
            firstPorts.add(trees.resources.firstEjection(terminal));
        }
        Map<Cell, Set<Integer>> cells = new HashMap<>();
        for (int resource = 0, group = 0; resource < trees.resources.count(); resource++) {
            group = resource >= trees.resources.firstInjection(0) && !firstPorts.contains(resource) ? group : resource;
            for (int step = 0; step < board.steps; step++) {
                int holder = board.claims.holder(resource, step);
                assertThat(board.claims.price(resource, step))
                        .isEqualTo(holder == Cells.NOBODY ? 0 : board.price(holder));
                if (holder != Cells.NOBODY) {
                    cells.computeIfAbsent(new Cell(group, step), key -> new HashSet<>())
                            .add(holder);
                }
            }
        }
        return cells;
    }
}
