package dev.lockstep.search.list;

import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Kind.Payload;
import dev.lockstep.search.tree.Block;
import dev.lockstep.search.tree.Pieces;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;

/**
 * Chooses a tree for every piece so that the highest load of any resource is low. Each tree in turn is grown at the
 * {@link LoadPrices} of all the others, in passes of rising sharpness. For private pieces this is a multicommodity flow,
 * and for shared ones a packing of arborescences.
 */
final class TreePacking {
    private static final boolean[] DIRECTIONS = {true, false};

    private final TimedInstance instance;
    private final Pieces pieces;
    private final long expectedTime;
    private final Recipe recipe;
    private final SplittableRandom random;
    private final Effort effort;
    private final LoadPrices prices;
    private final TreeGrower grower;
    private final ShortestPathTrees shortest;
    private final PathTable paths;
    private final PieceTrees trees;

    /** The prices are scaled to a time that the loads are expected to reach. */
    TreePacking(TimedInstance instance, long expectedTime, Recipe recipe, SplittableRandom random, Effort effort) {
        this.instance = instance;
        this.recipe = recipe;
        this.expectedTime = expectedTime;
        this.random = random;
        this.effort = effort;
        pieces = instance.pieces();
        paths = new PathTable(instance);
        prices = new LoadPrices(instance, new PackingLimit(instance, recipe, expectedTime));
        grower = new TreeGrower(instance, paths, prices, recipe, random, effort);
        shortest = new ShortestPathTrees(instance, paths);
        trees = new PieceTrees(instance);
    }

    /** Empty if the effort runs out. */
    Optional<PieceTrees> pack() {
        int passes = recipe.count(Gene.PASSES);
        int blocks = pieces.blocks().size();
        int[] order = IntStream.range(0, blocks).toArray();
        for (int pass = 1; pass <= passes; pass++) {
            prices.rescale((pass == 1 ? expectedTime : prices.maxLoad()) / recipe.get(Gene.SHARPNESS) * passes / pass);
            for (int i = 0; i < pieces.count(); i++) {
                if (effort.exhausted()) {
                    return Optional.empty();
                }
                ArrayUtils.swap(order, i % blocks, random.nextInt(i % blocks, blocks));
                int piece = order[i % blocks] * pieces.chunks() + i / blocks;
                for (boolean backward : DIRECTIONS) {
                    regrow(piece, backward);
                }
            }
        }
        return Optional.of(trees);
    }

    private void regrow(int piece, boolean backward) {
        Block block = pieces.block(piece);
        if (!block.ends(backward).isEmpty()) {
            load(trees.get(piece, backward), block, -1);
            grower.begin(block, backward);
            keep(piece, block, backward, grower.reach(block.ends(backward)));
        }
    }

    private void keep(int piece, Block block, boolean backward, boolean grown) {
        load(grower.tree(), block, -1);
        trees.set(
                piece,
                backward,
                grown ? withoutIdleRelays(grower.tree(), block, backward) : shortest.of(block, backward));
        load(trees.get(piece, backward), block, 1);
    }

    private void load(List<TimedPath> tree, Block block, int sign) {
        tree.forEach(path -> prices.add(path, block.units(), sign));
    }

    private static List<TimedPath> withoutIdleRelays(List<TimedPath> tree, Block block, boolean backward) {
        BitSet needed = new BitSet();
        block.ends(backward).forEach(needed::set);
        List<TimedPath> kept = new ArrayList<>();
        for (int i = tree.size() - 1; i >= 0; i--) {
            if (needed.get(tree.get(i).child(backward))) {
                needed.set(tree.get(i).parent(backward));
                kept.add(tree.get(i));
            }
        }
        Collections.reverse(kept);
        return kept;
    }

    /** Trees that keep what they can of the legs of an earlier timetable, and join the rest at the prices of the loads. */
    PieceTrees mend(Timetable earlier) {
        PieceTrees old = new PieceTrees(instance);
        int[] roots = IntStream.range(0, pieces.count())
                .map(piece -> pieces.block(piece).root())
                .toArray();
        Map<Integer, List<TimedPath>> legs = new HashMap<>();

        prices.rescale(expectedTime / recipe.get(Gene.SHARPNESS));
        for (int transfer : earlier.order()) {
            TimedPath path = paths.of(earlier.path(transfer).channels);
            for (int leg = earlier.firstLeg(transfer); leg < earlier.firstLeg(transfer + 1); leg++) {
                int piece = earlier.piece(leg);
                boolean sum = pieces.block(piece).payload() == Payload.SUM && !earlier.isCopy(leg);
                legs.computeIfAbsent(2 * piece + (sum ? 1 : 0), key -> new ArrayList<>())
                        .add(path);
                roots[piece] = sum && pieces.block(piece).hubs().contains(path.receiver) ? path.receiver : roots[piece];
                prices.add(path, pieces.units(piece), 1);
            }
        }
        legs.forEach((key, tree) -> old.set(key / 2, key % 2 == 1, tree));
        for (int piece = 0; piece < pieces.count(); piece++) {
            for (boolean backward : DIRECTIONS) {
                mend(piece, pieces.block(piece).withRoot(roots[piece]), backward, old.get(piece, backward));
            }
        }
        return trees;
    }

    /** The terminals that have lost their parent are joined first, since their old subtrees then follow. */
    private void mend(int piece, Block block, boolean backward, List<TimedPath> old) {
        load(old, block, -1);
        grower.begin(block, backward);
        BitSet hasParent = new BitSet();
        old.forEach(path -> hasParent.set(path.child(backward)));
        boolean grown = true;
        rejoin(old, backward);
        for (int end : block.ends(backward).stream()
                .sorted(Comparator.comparing(hasParent::get))
                .toList()) {
            if (grown && !grower.hasJoined(end)) {
                grown = !effort.exhausted() && grower.reach(List.of(end));
                rejoin(old, backward);
            }
        }
        keep(piece, block, backward, grown);
    }

    private void rejoin(List<TimedPath> old, boolean backward) {
        for (int i = 0; i < old.size(); i++) {
            TimedPath path = old.get(backward ? old.size() - 1 - i : i);
            if (grower.hasJoined(path.parent(backward)) && !grower.hasJoined(path.child(backward))) {
                grower.add(path);
            }
        }
    }
}
