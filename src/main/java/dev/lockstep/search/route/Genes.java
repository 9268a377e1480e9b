package dev.lockstep.search.route;

/**
 * What a draft inherits beside its routes: the space in which its local search moves.
 *
 * @param slack how many hops longer than the shortest that the rule allows a path may be
 */
record Genes(Quotient quotient, PathRule rule, int slack) {
    Instance instance() {
        return quotient.instance();
    }

    /** The hops of a demand's shortest allowed path, which are the same for all its members. */
    int hops(int demand) {
        return rule.hops(quotient.sender(demand, 0), 0, quotient.receiver(demand, 0));
    }

    Genes with(Quotient other) {
        return new Genes(other, rule, slack);
    }

    Genes withSlack(int other) {
        return new Genes(quotient, rule, other);
    }
}
