package dev.lockstep.search.list;

import dev.lockstep.schedule.Effort;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** How far each terminal is from the holders of each item, by the time that an item needs over idle paths. */
final class Remoteness {
    private static final float FAR = Float.MAX_VALUE / 4;

    /** By holder, then terminal: the time between them, and what the holder takes off the terminal's score. */
    private final float[][] times;

    private final float[][] crowding;

    /** By terminal, then twice the item: the time from its nearest holder, and next to it the rest of its score. */
    private final float[][] items;

    Remoteness(
            int terminals,
            int count,
            List<TimedPath> paths,
            double[] spans,
            boolean backward,
            Recipe recipe,
            SplittableRandom random,
            Effort effort) {
        times = new float[terminals][terminals];
        for (int terminal = 0; terminal < terminals; terminal++) {
            Arrays.fill(times[terminal], FAR);
            times[terminal][terminal] = 0;
        }
        for (TimedPath path : paths) {
            float[] row = times[path.parent(backward)];
            row[path.child(backward)] = Math.min(row[path.child(backward)], (float) spans[path.id]);
        }
        for (int via = 0; via < terminals && !effort.exhausted(); via++) {
            for (float[] row : times) {
                shorten(row, row[via], times[via]);
            }
            effort.spend((long) terminals * terminals / 2);
        }
        crowding = new float[terminals][terminals];
        items = new float[terminals][2 * count];
        double noise = recipe.get(Gene.NOISE);
        double locality = recipe.get(Gene.LOCALITY);
        double rarity = recipe.get(Gene.RARITY);
        for (int terminal = 0; terminal < terminals; terminal++) {
            double[] weights = new double[terminals];
            for (int holder = 0; holder < terminals; holder++) {
                weights[holder] = holder == terminal ? 0 : Math.pow(times[holder][terminal], -locality);
            }
            double total = Arrays.stream(weights).sum();
            for (int holder = 0; holder < terminals; holder++) {
                crowding[holder][terminal] = (float) (rarity * weights[holder] / total);
            }
            for (int item = 0; item < count; item++) {
                items[terminal][2 * item] = FAR;
                items[terminal][2 * item + 1] = (float) (-noise * random.nextDouble());
            }
            effort.spend(40L * terminals + 5L * count);
        }
    }

    /** A step of Floyd and Warshall's algorithm. */
    private static void shorten(float[] row, float toVia, float[] fromVia) {
        for (int i = 0; i < row.length; i++) {
            row[i] = Math.min(row[i], toVia + fromVia[i]);
        }
    }

    void addHolder(int item, int holder) {
        for (int terminal = 0; terminal < items.length; terminal++) {
            float[] row = items[terminal];
            row[2 * item] = times[holder][terminal] < row[2 * item] ? times[holder][terminal] : row[2 * item];
            row[2 * item + 1] -= crowding[holder][terminal];
        }
    }

    double distance(int terminal, int item) {
        return items[terminal][2 * item];
    }

    /** How much an item is worth sending over a path, given the inverse of its time. It is at most 1. */
    double score(int terminal, int item, double perSpan) {
        return items[terminal][2 * item] * perSpan + items[terminal][2 * item + 1];
    }
}
