package dev.lockstep.search.list;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.Kind.Payload;
import dev.lockstep.search.tree.Block;
import dev.lockstep.search.tree.Direction;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * The first construction, whose cost is linear in its output. Each terminal joins a piece's tree over a path with the
 * fewest hops, and of several channels takes the least loaded.
 */
final class ShortestPathTrees {
    private final TimedInstance instance;
    private final Network network;
    private final PathTable paths;
    private final double[] loads;
    private final int[] choices;
    private final int[] walk;

    /** By terminal: the last tree that it has joined. */
    private final int[] joined;

    private int tree;

    ShortestPathTrees(TimedInstance instance, PathTable paths) {
        this.instance = instance;
        this.paths = paths;
        network = instance.network();
        loads = new double[network.channels()];
        choices = new int[network.channels()];
        walk = new int[network.nodes()];
        joined = new int[network.terminals()];
    }

    PieceTrees all() {
        PieceTrees trees = new PieceTrees(instance);
        for (int piece = 0; piece < instance.pieces().count(); piece++) {
            Block block = instance.pieces().block(piece);
            trees.set(piece, true, of(block, true));
            trees.set(piece, false, of(block, false));
        }
        return trees;
    }

    List<TimedPath> of(Block block, boolean backward) {
        if (block.payload() == Payload.PRIVATE && instance.rule().passesTerminals()) {
            return backward ? List.of() : List.of(direct(block));
        }
        List<TimedPath> legs = new ArrayList<>();
        Direction up = instance.down(!backward);
        joined[block.root()] = ++tree;
        for (int end : block.ends(backward)) {
            int first = legs.size();
            for (int node = end; joined[node] != tree; ) {
                joined[node] = tree;
                int hops = 0;
                do {
                    walk[hops] = leastLoaded(up.listNearer(instance.rule(), node, block.root(), choices), block);
                    node = up.farEnd(walk[hops++]);
                } while (!network.isTerminal(node));
                legs.add(paths.of(walk, 0, hops, !backward));
            }
            Collections.reverse(legs.subList(first, legs.size()));
        }
        return legs;
    }

    private TimedPath direct(Block block) {
        int receiver = block.receivers().get(0);
        int hops = 0;
        for (int node = block.root(); node != receiver; node = network.to(walk[hops++])) {
            walk[hops] = leastLoaded(instance.rule().listNearer(node, 0, receiver, choices), block);
        }
        return paths.of(walk, 0, hops, false);
    }

    private int leastLoaded(int count, Block block) {
        int best = choices[0];
        for (int i = 1; i < count; i++) {
            best = loadWith(choices[i], block) < loadWith(best, block) ? choices[i] : best;
        }
        loads[best] = loadWith(best, block);
        return best;
    }

    private double loadWith(int channel, Block block) {
        return loads[channel] + block.units() * instance.timing().slowness(channel);
    }
}
