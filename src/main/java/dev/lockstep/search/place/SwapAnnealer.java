package dev.lockstep.search.place;

import static dev.lockstep.search.kernel.Tuning.TUNING;

import dev.lockstep.schedule.Effort;
import dev.lockstep.search.kernel.Tuning;
import java.util.Arrays;
import java.util.Comparator;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;

/**
 * Improves a placement by simulated annealing on the traffic times its distance, which is the quadratic assignment
 * problem. A move swaps a rank onto a terminal near one of its partners. Any thread may use it.
 */
public final class SwapAnnealer {
    private static final Tuning.Placements PLACEMENTS = TUNING.placements();
    private static final int STAGES = 32;

    private final RankTraffic traffic;

    /** The ranks that have partners. */
    private final int[] active;

    /** By target, then source. */
    private final float[][] costs;

    /** By terminal: those that are nearest to it. */
    private final int[][] nearest;

    /** Roughly the cost of moving one partner a hop further away. */
    private final double unit;

    /** After the stop signal it is of no use. */
    public SwapAnnealer(RankTraffic traffic, CongestionEstimate estimate, BooleanSupplier stop) {
        this.traffic = traffic;
        active = IntStream.range(0, traffic.ranks())
                .filter(rank -> traffic.partners(rank) > 0)
                .toArray();
        costs = new float[traffic.ranks()][0];
        nearest = new int[costs.length][0];
        double least = Double.MAX_VALUE;
        for (int terminal = 0; terminal < costs.length && !stop.getAsBoolean(); terminal++) {
            float[] row = estimate.costsTo(terminal);
            int[] order = IntStream.range(0, row.length)
                    .boxed()
                    .sorted(Comparator.comparingDouble(other -> row[other]))
                    .skip(1)
                    .mapToInt(other -> other)
                    .toArray();
            float reach = row[order[Math.min(order.length, PLACEMENTS.nearTerminals()) - 1]];
            nearest[terminal] =
                    Arrays.stream(order).takeWhile(other -> row[other] <= reach).toArray();
            least = Math.min(least, row[order[0]]);
            costs[terminal] = row;
        }
        for (float[] row : costs) {
            for (int source = 0; source < row.length; source++) {
                row[source] = (float) Math.min(row[source] / least, 1e6);
            }
        }
        unit = Arrays.stream(active)
                .mapToDouble(rank -> heaviest(traffic.inflows[rank]) + heaviest(traffic.outflows[rank]))
                .average()
                .orElse(1);
    }

    private static double heaviest(float[] flows) {
        return IntStream.range(0, flows.length).mapToDouble(i -> flows[i]).max().orElse(0);
    }

    /** Cools from a random temperature for as long as the effort lasts. The array, by rank, is changed in place. */
    public void anneal(int[] terminals, SplittableRandom random, Effort effort) {
        int[] ranks = new int[terminals.length];
        for (int rank = 0; rank < terminals.length; rank++) {
            ranks[terminals[rank]] = rank;
        }
        double cold = unit * PLACEMENTS.minTemperature();
        double hot = cold
                * Math.pow(PLACEMENTS.maxTemperature() / PLACEMENTS.minTemperature(), Math.sqrt(random.nextDouble()));
        for (int stage = 0; stage < STAGES; stage++) {
            double temperature = stage + 1 == STAGES ? 0 : hot * Math.pow(cold / hot, (double) stage / STAGES);
            for (Effort share = effort.split(effort.left() / (STAGES - stage)); !share.exhausted(); ) {
                int rank = active[random.nextInt(active.length)];
                int[] near = nearest[terminals[traffic.partner(rank, random.nextInt(traffic.partners(rank)))]];
                int other = ranks[
                        random.nextInt(STAGES) == 0 ? random.nextInt(ranks.length) : near[random.nextInt(near.length)]];
                double before = cost(rank, terminals) + cost(other, terminals);
                ArrayUtils.swap(terminals, rank, other);
                double rise = cost(rank, terminals) + cost(other, terminals) - before;
                if (rise <= 0 || (rise < 10 * temperature && random.nextDouble() < Math.exp(-rise / temperature))) {
                    ArrayUtils.swap(ranks, terminals[rank], terminals[other]);
                } else {
                    ArrayUtils.swap(terminals, rank, other);
                }
                share.spend(40 + 3L * (traffic.partners(rank) + traffic.partners(other)));
            }
        }
    }

    private double cost(int rank, int[] terminals) {
        int own = terminals[rank];
        float cost = 0;
        for (int i = 0; i < traffic.senders[rank].length; i++) {
            cost += traffic.inflows[rank][i] * costs[own][terminals[traffic.senders[rank][i]]];
        }
        for (int i = 0; i < traffic.receivers[rank].length; i++) {
            cost += traffic.outflows[rank][i] * costs[terminals[traffic.receivers[rank][i]]][own];
        }
        return cost;
    }
}
