package dev.lockstep.bound.exact;

import dev.lockstep.bound.exact.NetworkCapacities.Resource;
import dev.lockstep.schedule.Collective;
import java.util.List;
import java.util.function.IntUnaryOperator;

/**
 * A guess for private chunks under TDM with one port: every terminal injects in the first slots and ejects in the last, without a
 * gap. A schedule that meets the ports bound exactly has this shape, but a solver cannot count well enough to see it.
 */
final class PortPacking {
    private PortPacking() {}

    static void impose(NetworkCapacities capacities, Collective collective) {
        int[] sent = new int[capacities.network().terminals()];
        int[] received = new int[sent.length];
        collective.forEachPair((sender, receiver, pieces) -> {
            sent[sender] += pieces;
            received[receiver] += pieces;
        });
        for (int terminal = 0; terminal < sent.length; terminal++) {
            pack(capacities, Resource.INJECTION, terminal, sent[terminal], rank -> rank);
            pack(capacities, Resource.EJECTION, terminal, received[terminal], rank -> capacities.steps() - 1 - rank);
        }
    }

    private static void pack(
            NetworkCapacities capacities, Resource port, int terminal, int chunks, IntUnaryOperator slotOfRank) {
        for (int rank = 0; rank < capacities.steps(); rank++) {
            List<Integer> claims = capacities.claimsOn(port, terminal, slotOfRank.applyAsInt(rank));
            if (rank < chunks) {
                capacities.formula().implies(Formula.TRUE, claims);
            } else {
                capacities.formula().atMost(0, claims);
            }
        }
    }
}
