package dev.lockstep.search.kernel;

import dev.lockstep.network.Network;
import java.util.List;

/**
 * What a schedule inherits beside its routes: the space in which its local search moves.
 *
 * @param demands those of the quotient
 * @param widestRule the paths that the schedule and its descendants may have
 * @param rule those of them that the local search tries; more than a problem needs makes it slower and worse
 * @param acceptsAll whether every move is made and no tolls are raised, which suits few demands
 * @param maxHops by step, the most hops that a new route may have; empty for no limit
 */
public record SearchSpace(
        Quotient quotient,
        Demands demands,
        RoutingRule widestRule,
        RoutingRule rule,
        boolean acceptsAll,
        List<Integer> maxHops) {

    /** The whole of an instance, without symmetry. */
    public static SearchSpace of(Instance instance) {
        return new SearchSpace(
                Quotient.trivial(instance), instance.demands(), instance.rule(), instance.rule(), false, List.of());
    }

    public Instance instance() {
        return quotient.instance();
    }

    public Network network() {
        return instance().network();
    }

    public Timing timing() {
        return instance().timing();
    }

    public RouteTable emptyTable() {
        return new RouteTable(timing(), demands.count());
    }

    public SearchSpace foldedBy(Quotient other) {
        return new SearchSpace(other, other.foldDemands(), widestRule, rule, acceptsAll, List.of());
    }

    SearchSpace unfolded() {
        return new SearchSpace(
                Quotient.trivial(instance()), demands.unfolded(quotient), widestRule, rule, false, List.of());
    }

    public SearchSpace withDemands(Demands other) {
        return new SearchSpace(quotient, other, widestRule, rule, acceptsAll, maxHops);
    }

    /** The space whose local search tries other paths, which the widest rule must allow. */
    public SearchSpace withRule(RoutingRule other) {
        return new SearchSpace(quotient, demands, widestRule, other, acceptsAll, maxHops);
    }

    public SearchSpace withoutDetours() {
        return withRule(rule.withSlack(0));
    }

    /** The space whose schedules, and all their descendants, keep to a rule. */
    public SearchSpace restrictedTo(RoutingRule other) {
        return new SearchSpace(quotient, demands, other, other.withSlack(0), acceptsAll, maxHops);
    }

    public SearchSpace acceptingAll(boolean all) {
        return new SearchSpace(quotient, demands, widestRule, rule, all, maxHops);
    }

    public SearchSpace withMaxHops(List<Integer> limits) {
        return new SearchSpace(quotient, demands, widestRule, rule, acceptsAll, limits);
    }

    /** By how many hops a route is longer than the shortest that the rule allows between its ends. */
    public int detour(Route route) {
        Network network = network();
        int hops = route.hops(network);
        return hops == 0 ? 0 : hops - rule.hops(route.sender(network), 0, route.receiver(network));
    }
}
