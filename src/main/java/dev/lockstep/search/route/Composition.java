package dev.lockstep.search.route;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.symmetry.Factors;
import java.util.ArrayList;
import java.util.List;

/** Lists every tuple of the factors' transfers as one transfer of the product, by the rule of {@link ProductSeed}. */
final class Composition {
    private final Network network;
    private final Factors product;
    private final List<Network> factors;
    private final Rounds rounds;
    private final List<List<List<Transfer>>> columns;
    private final Transfer[] parts;
    private final int[] columnOfPart;
    private final int[] channels;
    private final List<List<Transfer>> steps = new ArrayList<>();

    /** {@code columns} has each factor's transfers by column. */
    Composition(Network network, Factors product, Rounds rounds, List<List<List<Transfer>>> columns) {
        this.network = network;
        this.product = product;
        this.rounds = rounds;
        this.columns = columns;
        factors = product.factors();
        parts = new Transfer[factors.size()];
        columnOfPart = new int[factors.size()];
        channels = new int[network.nodes()];
    }

    /** The steps that are not empty. */
    List<List<Transfer>> steps() {
        for (long step = rounds.length(factors); step > 0; step--) {
            steps.add(new ArrayList<>());
        }
        choose(0);
        steps.removeIf(List::isEmpty);
        return steps;
    }

    private void choose(int factor) {
        if (factor == parts.length) {
            addTuple();
            return;
        }
        for (int column = 0; column < columns.get(factor).size(); column++) {
            columnOfPart[factor] = column;
            for (Transfer part : columns.get(factor).get(column)) {
                parts[factor] = part;
                choose(factor + 1);
            }
        }
    }

    private void addTuple() {
        int number = 0;
        for (int f = parts.length - 1; f >= 0; f--) {
            number = number * factors.get(f).nodes() + parts[f].sender();
        }
        int hops = 0;
        int stride = 1;
        for (int f = 0; f < parts.length; f++) {
            for (int hop = 0; hop < parts[f].hops(); hop++) {
                int next = number + (parts[f].node(hop + 1) - parts[f].node(hop)) * stride;
                channels[hops++] = network.channel(product.node(number), product.node(next)) + parts[f].lane(hop);
                number = next;
            }
            stride *= factors.get(f).nodes();
        }
        if (hops > 0) {
            steps.get(step()).add(Unfolding.along(network, channels, hops));
        }
    }

    private int step() {
        int shared = rounds.roundsPerStep();
        int split = rounds.stepsPerRound();
        int firstRound = columnOfPart[0] / split;
        int block = firstRound / shared;
        int within = columnOfPart[0];
        for (int f = 1; f < parts.length; f++) {
            int round = columnOfPart[f] / split;
            block = block * rounds.of(factors.get(f))
                    + round / shared * shared
                    + Math.floorMod(round - firstRound, shared);
            within += columnOfPart[f];
        }
        return block * split + within % split;
    }
}
