package dev.lockstep.search.spread;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Kind.Payload;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.schedule.Transfer.Op;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Reads an earlier schedule back into trees and mends them, with as few further steps as a short search needs. */
final class Adoption {
    private static final int MAX_TRIES = 16;
    private static final long EFFORT_PER_LENGTH = 30 * Effort.MILLISECOND;
    /** For each missing transfer and each terminal, since a whole subtree may have to follow it. */
    private static final long EFFORT_PER_GAP = 25_000;

    private static final int MOVES_PER_GAP = 2;
    private static final int MAX_GENTLER_STEPS = 3;

    private final Trees trees;
    private final Network network;
    private final Schedule earlier;
    private final boolean sums;
    private final Genes genes;
    private final int[] path;

    Adoption(Trees trees, Paths paths, Schedule earlier) {
        this.trees = trees;
        this.earlier = earlier;
        network = trees.problem.network();
        sums = trees.problem.collective().payload() == Payload.SUM;
        genes = new Genes(paths, roots());
        path = new int[network.nodes()];
    }

    /** The mended draft, unless it would need more further steps than a limit. */
    Optional<SpreadDraft> mend(int mostExtra, SplittableRandom random) {
        int length = earlier.length();
        if (!Board.fits(trees, length + 2 * mostExtra + MAX_GENTLER_STEPS)) {
            return Optional.empty();
        }
        Timetable kept = read(length);
        BitSet demands = new BitSet();
        IntStream.range(0, kept.size()).map(kept::demand).forEach(demands::set);
        int fewest = Math.max(
                Construction.fewestSteps(trees, false, genes.roots),
                Construction.fewestSteps(trees, true, genes.roots));
        int least = Math.max(0, fewest - length);
        for (int extra = least; extra <= 2 * mostExtra; extra += 1 + (extra - least) / 2) {
            Optional<SpreadDraft> mended = closest(kept, genes.keeping(demands), extra, random);
            if (mended.isPresent()) {
                return Optional.of(gentlest(mended.get(), kept, genes.keeping(demands), extra, random));
            }
            if (trees.twinned() && extra > 0) {
                // A sum cannot make up after its copies have left, so the further steps go between the halves.
                mended = closest(copiesLater(kept, extra), genes.keeping(demands), extra, random);
            }
            if (mended.isPresent()) {
                return mended;
            }
        }
        return Optional.empty();
    }

    /** The shortest mending may move many transfers to save a step, so a few longer ones get their turn. */
    private SpreadDraft gentlest(
            SpreadDraft shortest, Timetable kept, Genes loyal, int extra, SplittableRandom random) {
        int enough = loyal.kept.cardinality()
                - MOVES_PER_GAP * load(kept, loyal, extra).unplaced();
        SpreadDraft best = shortest;
        for (int more = 1; more <= MAX_GENTLER_STEPS && best.genes().kept.cardinality() < enough; more++) {
            int toBeat = best.genes().kept.cardinality();
            best = closest(kept, loyal, extra + more, random)
                    .filter(other -> other.genes().kept.cardinality() > toBeat)
                    .orElse(best);
        }
        return best;
    }

    private static Timetable copiesLater(Timetable kept, int steps) {
        return kept.retimed(entry -> kept.start(entry) + (kept.backward(entry) ? 0 : steps));
    }

    /** Of the searches that one allowance pays for, the complete draft that has moved the fewest kept transfers. */
    private Optional<SpreadDraft> closest(Timetable kept, Genes loyal, int extra, SplittableRandom random) {
        Board board = load(kept, loyal, extra);
        Effort effort = Effort.of(EFFORT_PER_LENGTH + EFFORT_PER_GAP * board.unplaced() * trees.terminals);
        SpreadDraft best = Ejection.run(board, random, effort);
        for (int tries = 1;
                tries < MAX_TRIES && !effort.exhausted() && !best.genes().kept.equals(loyal.kept);
                tries++) {
            SpreadDraft other = Ejection.run(load(kept, loyal, extra), random, effort);
            if (other.complete()
                    && other.genes().kept.cardinality() > best.genes().kept.cardinality()) {
                best = other;
            }
        }
        return Optional.of(best).filter(SpreadDraft::complete);
    }

    /** Sums keep their steps, so on their own clock they start later. */
    private Board load(Timetable kept, Genes loyal, int extra) {
        return new Board(trees, loyal, earlier.length() + extra)
                .offer(kept, 0, extra)
                .settle();
    }

    /** An allreduce added each piece up where its last sum went. */
    private int[] roots() {
        int[] roots = trees.usualRoots();
        if (trees.twinned()) {
            int[] hubs = trees.hubs();
            earlier.steps().stream().flatMap(List::stream).forEach(transfer -> {
                int tree = trees.find(false, transfer.target(), transfer.chunk());
                if (tree >= 0 && transfer.op() == Op.SUM && Arrays.binarySearch(hubs, transfer.receiver()) >= 0) {
                    roots[tree] = transfer.receiver();
                    roots[trees.twin(tree)] = transfer.receiver();
                }
            });
        }
        return roots;
    }

    /** The transfers that still fit the problem, whether or not their senders still get the chunk. */
    private Timetable read(int length) {
        Board board = new Board(trees, genes, length);
        for (int step = 0; step < Math.min(length, earlier.steps().size()); step++) {
            for (Transfer transfer : earlier.steps().get(step)) {
                int tree = treeOf(transfer);
                if (tree >= 0 && isSimpleBetweenTerminals(transfer) && findChannels(board, transfer, tree, step)) {
                    boolean backward = trees.backward(tree);
                    int demand = tree * trees.terminals + (backward ? transfer.sender() : transfer.receiver());
                    board.offer(demand, trees.step(backward, step, transfer.hops(), length), path, transfer.hops());
                }
            }
        }
        return board.timetable();
    }

    private int treeOf(Transfer transfer) {
        if (!sums) {
            return trees.find(false, transfer.origin(), transfer.chunk());
        }
        int tree = trees.find(true, transfer.target(), transfer.chunk());
        boolean outwards = tree >= 0 && (transfer.op() == Op.COPY || transfer.sender() == genes.roots[tree]);
        return outwards && trees.twinned() ? trees.twin(tree) : tree;
    }

    private boolean isSimpleBetweenTerminals(Transfer transfer) {
        return transfer.hops() > 0
                && network.isTerminal(transfer.sender())
                && network.isTerminal(transfer.receiver())
                && Arrays.stream(transfer.path()).distinct().count() > transfer.hops();
    }

    /** Takes the stated lane of each hop, or any other that is free. */
    private boolean findChannels(Board board, Transfer transfer, int tree, int step) {
        for (int hop = 0; hop < transfer.hops(); hop++) {
            int first = network.channel(transfer.node(hop), transfer.node(hop + 1));
            int lanes = network.lanes(transfer.node(hop), transfer.node(hop + 1));
            int free = Walk.NONE;
            for (int i = 0; i < lanes && free == Walk.NONE; i++) {
                int channel = first + Math.floorMod(transfer.lane(hop) + i, lanes);
                boolean taken = board.claims.price(trees.resources.ofChannel(channel), step + trees.lag * hop) > 0;
                free = taken ? Walk.NONE : channel;
            }
            if (free == Walk.NONE) {
                return false;
            }
            path[trees.backward(tree) ? hop : transfer.hops() - 1 - hop] = free;
        }
        return true;
    }
}
