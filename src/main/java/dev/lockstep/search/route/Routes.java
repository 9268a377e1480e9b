package dev.lockstep.search.route;

import java.util.Arrays;

/**
 * The route and the weight of every demand and the toll of every resource, in flat arrays. A demand owns the stretch of {@code elements} from
 * {@code first[demand]}, long enough for any route that the genes allow. A wormhole route has one step, so only the
 * other kinds keep a step for each element.
 */
final class Routes {
    /** The weight of a route that is to stay where it is. */
    static final int PINNED = 0;

    private final Genes genes;
    private final int[] first;
    private final int[] sizes;
    private final int[] members;
    private final int[] weights;
    private final int[] tolls;
    private final int[] elements;
    private final int[] steps;
    private final boolean stepEach;

    /** No demand is placed, each weighs 1, and nothing has a toll. */
    Routes(Genes genes) {
        this.genes = genes;
        int demands = genes.quotient().demands();
        first = new int[demands + 1];
        for (int demand = 0; demand < demands; demand++) {
            first[demand + 1] = first[demand] + genes.instance().mostElements(genes.hops(demand) + genes.slack());
        }
        sizes = new int[demands];
        members = new int[demands];
        weights = new int[demands];
        Arrays.fill(weights, 1);
        tolls = new int[genes.quotient().resources()];
        elements = new int[first[demands]];
        stepEach = !genes.instance().wormhole();
        steps = new int[stepEach ? elements.length : demands];
    }

    private Routes(Routes other) {
        genes = other.genes;
        first = other.first;
        sizes = other.sizes.clone();
        members = other.members.clone();
        weights = other.weights.clone();
        tolls = other.tolls.clone();
        elements = other.elements.clone();
        steps = other.steps.clone();
        stepEach = other.stepEach;
    }

    Routes copy() {
        return new Routes(this);
    }

    /** A copy under another slack, without the routes that have become too long. */
    Routes withSlack(int slack) {
        Routes changed = new Routes(genes.withSlack(slack));
        System.arraycopy(tolls, 0, changed.tolls, 0, tolls.length);
        Route route = new Route();
        for (int demand = 0; demand < demands(); demand++) {
            changed.weights[demand] = weights[demand];
            if (read(demand, route) && route.hops(genes.instance()) <= genes.hops(demand) + slack) {
                changed.write(demand, route);
            }
        }
        return changed;
    }

    Genes genes() {
        return genes;
    }

    int demands() {
        return sizes.length;
    }

    /** The room for elements, a measure of what a pass over all routes costs. */
    int room() {
        return elements.length;
    }

    /** The most elements that any route can have. */
    int longest() {
        int longest = 0;
        for (int demand = 0; demand < demands(); demand++) {
            longest = Math.max(longest, first[demand + 1] - first[demand]);
        }
        return longest;
    }

    boolean placed(int demand) {
        return sizes[demand] > 0;
    }

    /** The demands without a route, the longest first and otherwise in an order that the key scrambles. */
    int[] unplaced(int key) {
        long[] ranked = new long[countUnplaced()];
        int count = 0;
        for (int demand = 0; demand < demands(); demand++) {
            if (!placed(demand)) {
                int scrambled = ((demand ^ key) * 0x9E3779B1) >>> 16;
                ranked[count++] = (long) -genes.hops(demand) << 48 | (long) scrambled << 32 | demand;
            }
        }
        Arrays.sort(ranked);
        return Arrays.stream(ranked).mapToInt(entry -> (int) entry).toArray();
    }

    int countUnplaced() {
        int count = 0;
        for (int size : sizes) {
            count += size == 0 ? 1 : 0;
        }
        return count;
    }

    int weight(int demand) {
        return weights[demand];
    }

    boolean anyPinned() {
        return Arrays.stream(weights).anyMatch(weight -> weight == PINNED);
    }

    long totalWeight() {
        return Arrays.stream(weights).asLongStream().sum();
    }

    void setWeight(int demand, int weight) {
        weights[demand] = weight;
    }

    int toll(int resource) {
        return tolls[resource];
    }

    void setToll(int resource, int toll) {
        tolls[resource] = toll;
    }

    /** Multiplies the weights and the tolls. The larger they are, the less a move adds to them, and the calmer the search. */
    void scale(double factor) {
        Arrays.setAll(weights, demand -> (int) Math.ceil(weights[demand] * factor));
        Arrays.setAll(tolls, resource -> (int) (tolls[resource] * factor));
    }

    void forgetTolls() {
        Arrays.fill(tolls, 0);
    }

    /** Fills the buffer, and says whether the demand has a route. */
    boolean read(int demand, Route route) {
        route.reset(members[demand]);
        for (int at = first[demand]; at < first[demand] + sizes[demand]; at++) {
            route.add(elements[at], steps[stepEach ? at : demand]);
        }
        return placed(demand);
    }

    void write(int demand, Route route) {
        sizes[demand] = route.size();
        members[demand] = route.member();
        for (int i = 0; i < route.size(); i++) {
            elements[first[demand] + i] = route.element(i);
            steps[stepEach ? first[demand] + i : demand] = route.step(i);
        }
    }

    void clear(int demand) {
        sizes[demand] = 0;
    }
}
