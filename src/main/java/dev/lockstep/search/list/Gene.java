package dev.lockstep.search.list;

import java.util.List;

/**
 * The figures that steer the list constructions, each with its range and its first value. The genetic algorithm sets
 * them for each problem. A range that does not begin at 0 is searched on a logarithmic scale.
 */
public enum Gene {
    /** Which of the constructions that suit the problem is used. */
    CONSTRUCTION(0, 1, 0),
    /** The pieces of a block, as a power of the most that are allowed. */
    CHUNKS(0, 1, 0),
    /** The seed of the random choices. */
    SEED(0, 1, 0),
    /** The factor on the {@link PackingLimit}. */
    PACKING(0.03, 100, 1),
    /** The weight of chance in a choice. */
    NOISE(0.001, 1, 0.01),
    /** From a half on, a path passes the terminals that do not need its data, where the switching allows. */
    BYPASS(0, 1, 0),

    /** How steeply the price of a resource rises with its load. */
    SHARPNESS(5, 300, 50),
    /** The weight of a tree's depth against the prices. */
    HASTE(0.000_1, 3, 0.01),
    /** How often each tree is grown. */
    PASSES(1, 12, 3),
    /** By how many times its own length a leg moves ahead for each transfer that must follow it. */
    DEPTH_FIRST(1, 3_000, 300),
    /** By how many chunks the last block lags the first. */
    STAGGER(0, 2, 1),
    /** For how many transfers' time a path yields to a more urgent one. */
    PATIENCE(0.001, 2, 0.05),
    /** The share of a path's urgency that comes from the load of its channels. */
    BALANCE(0, 1, 0.5),

    /** Paths take turns by their next start at 0, and by their next arrival at 1. */
    LOOK_AHEAD(0, 1.25, 1),
    /** For how many transfers' time a path yields if it has nothing that its receiver is far from. */
    THRIFT(0.001, 4, 0.001),
    /** The weight of a piece's rarity against the distance of its nearest holder. */
    RARITY(0.01, 30, 0.5),
    /** The power of the distance by which a holder counts less towards rarity. */
    LOCALITY(0, 4, 1),
    /** For how many start-ups a path yields to one that has more to pack. */
    BULK(0.01, 100, 1),
    /** A packed piece's nearest holder is at least this share as far off as the first piece's. */
    SELECTIVITY(0, 1, 0.9),
    /** From a half on, terminals that need nothing relay for others. */
    RELAYS(0, 1, 0),
    /** The private blocks that a transfer of a gossip is taken to carry for each origin. */
    PAYLOAD(0.1, 100, 1),

    /** How many clusters merge at the first level of an exchange, at the second, and at each later one. */
    FIRST_RADIX(2, 64, 2),
    SECOND_RADIX(2, 64, 2),
    LATER_RADIX(2, 64, 2),
    /** The clusters that merge are at most so many times as far apart as the nearest two. */
    SPREAD(1.01, 30, 1.25),
    /** The share of a copy's time that is forgiven when it competes with an exchange. */
    COPY_BIAS(0, 1, 0);

    private static final List<Gene> ALL = List.of(values());

    private final double min;
    private final double max;
    private final double first;

    Gene(double min, double max, double first) {
        this.min = min;
        this.max = max;
        this.first = first;
    }

    /** Its place in a chromosome. */
    public int locus() {
        return ALL.indexOf(this);
    }

    /** The value of an allele from 0 to 1. */
    double value(double allele) {
        return min == 0 ? allele * max : min * Math.pow(max / min, allele);
    }

    double allele(double value) {
        return min == 0 ? value / max : Math.log(value / min) / Math.log(max / min);
    }

    double max() {
        return max;
    }

    double firstAllele() {
        return allele(first);
    }
}
