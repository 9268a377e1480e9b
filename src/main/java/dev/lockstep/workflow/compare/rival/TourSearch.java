package dev.lockstep.workflow.compare.rival;

import dev.lockstep.schedule.Effort;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/**
 * Iterated local search for the asymmetric travelling salesman, from the tour 0, 1, 2 and so on. Its one move swaps two
 * adjacent stretches of the tour, which is the 3-opt move that reverses nothing.
 */
final class TourSearch {
    private static final int KICKS_PER_CITY = 12;
    private static final long MOVE_WORK = 4;

    private final long[][] costs;
    private final int cities;
    private final RandomGenerator random;
    private final Effort effort;

    /** By city, the others from the cheapest to go to. */
    private final int[][] nearest;

    private final int[] position;
    private final Deque<Integer> unsettled = new ArrayDeque<>();
    private int[] tour;

    TourSearch(long[][] costs, RandomGenerator random, Effort effort) {
        this.costs = costs;
        this.random = random;
        this.effort = effort;
        cities = costs.length;
        nearest = new int[cities][];
        Arrays.setAll(
                nearest,
                city -> IntStream.range(0, cities)
                        .filter(other -> other != city)
                        .boxed()
                        .sorted(Comparator.comparingLong(other -> costs[city][other]))
                        .mapToInt(other -> other)
                        .toArray());
        effort.spend(100L * cities * cities);
        tour = IntStream.range(0, cities).toArray();
        position = tour.clone();
    }

    int[] shortest() {
        long floor = IntStream.range(0, cities)
                .mapToLong(city -> costs[city][nearest[city][0]])
                .sum();
        Arrays.stream(tour).forEach(unsettled::add);
        descend();
        int[] best = tour;
        long least = length();
        for (int kick = 0;
                kick < KICKS_PER_CITY * cities && cities > 2 && least > floor && !effort.exhausted();
                kick++) {
            int[] cuts = random.ints(1, cities).distinct().limit(2).sorted().toArray();
            swap(random.nextInt(cities), cuts[0], cuts[1]);
            descend();
            if (length() <= least) {
                best = tour;
                least = length();
            } else {
                adopt(best);
            }
        }
        return best;
    }

    private void descend() {
        while (!unsettled.isEmpty() && !effort.exhausted()) {
            improve(unsettled.remove());
        }
    }

    /** Makes the first move that gives a city a nearer successor and shortens the tour. Every partial gain is positive. */
    private void improve(int city) {
        int next = after(city, 1);
        for (int newNext : nearest[city]) {
            long firstGain = costs[city][next] - costs[city][newNext];
            if (firstGain <= 0) {
                return;
            }
            int firstCut = offset(city, newNext) - 1;
            int firstEnd = after(city, firstCut);
            for (int rest : nearest[firstEnd]) {
                effort.spend(MOVE_WORK);
                long secondGain = firstGain + costs[firstEnd][newNext] - costs[firstEnd][rest];
                if (secondGain <= 0) {
                    break;
                }
                int secondCut = (rest == city ? cities : offset(city, rest)) - 1;
                int secondEnd = after(city, secondCut);
                if (secondCut > firstCut && secondGain + costs[secondEnd][rest] - costs[secondEnd][next] > 0) {
                    swap(city, firstCut, secondCut);
                    return;
                }
            }
        }
    }

    /** Swaps the cities from 1 to {@code firstCut} places after a city with those from there to {@code secondCut}. */
    private void swap(int city, int firstCut, int secondCut) {
        unsettled.addAll(List.of(city, after(city, firstCut), after(city, secondCut)));
        int[] swapped = new int[cities];
        for (int place = 0; place < cities; place++) {
            boolean moves = place > 0 && place <= secondCut;
            swapped[place] = after(city, moves ? 1 + (place - 1 + firstCut) % secondCut : place);
        }
        adopt(swapped);
    }

    private void adopt(int[] other) {
        effort.spend(2 * MOVE_WORK * cities);
        tour = other;
        for (int place = 0; place < cities; place++) {
            position[tour[place]] = place;
        }
    }

    private long length() {
        long length = 0;
        for (int city : tour) {
            length += costs[city][after(city, 1)];
        }
        return length;
    }

    private int after(int city, int places) {
        int place = position[city] + places;
        return tour[place < cities ? place : place - cities];
    }

    private int offset(int from, int to) {
        int places = position[to] - position[from];
        return places < 0 ? places + cities : places;
    }
}
