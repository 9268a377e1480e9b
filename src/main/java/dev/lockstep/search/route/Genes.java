package dev.lockstep.search.route;

/**
 * What a draft inherits beside its routes: the space in which its local search moves.
 *
 * @param slack how many hops longer than the shortest that the rule allows a path may be
 * @param restless whether every move is made and no tolls are raised, which suits a quotient of few demands
 */
record Genes(Quotient quotient, PathRule rule, int slack, boolean restless) {
    Genes(Quotient quotient, PathRule rule, int slack) {
        this(quotient, rule, slack, false);
    }

    Instance instance() {
        return quotient.instance();
    }

    /** The hops of a demand's shortest allowed path, which are the same for all its members. */
    int hops(int demand) {
        return rule.hops(quotient.sender(demand, 0), 0, quotient.receiver(demand, 0));
    }

    Genes with(Quotient other) {
        return new Genes(other, rule, slack, restless && !other.isPlain());
    }

    Genes withSlack(int other) {
        return new Genes(quotient, rule, other, restless);
    }

    Genes asRestless() {
        return new Genes(quotient, rule, slack, true);
    }
}
