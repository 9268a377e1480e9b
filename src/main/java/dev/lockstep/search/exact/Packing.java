package dev.lockstep.search.exact;

import dev.lockstep.schedule.Collective;
import dev.lockstep.search.exact.Fabric.Resource;
import java.util.List;
import java.util.function.IntUnaryOperator;

/**
 * A guess for private chunks under TDM with one port: every terminal injects in the first slots and ejects in the last, without a
 * gap. A schedule that meets the ports bound exactly has this shape, but a solver cannot count well enough to see it.
 */
final class Packing {
    private Packing() {}

    static void impose(Fabric fabric, Collective collective) {
        int[] sent = new int[fabric.network().terminals()];
        int[] received = new int[sent.length];
        collective.forEachPair((sender, receiver, pieces) -> {
            sent[sender] += pieces;
            received[receiver] += pieces;
        });
        for (int terminal = 0; terminal < sent.length; terminal++) {
            pack(fabric, Resource.INJECTION, terminal, sent[terminal], rank -> rank);
            pack(fabric, Resource.EJECTION, terminal, received[terminal], rank -> fabric.steps() - 1 - rank);
        }
    }

    private static void pack(Fabric fabric, Resource port, int terminal, int chunks, IntUnaryOperator slotOfRank) {
        for (int rank = 0; rank < fabric.steps(); rank++) {
            List<Integer> claims = fabric.claimsOn(port, terminal, slotOfRank.applyAsInt(rank));
            if (rank < chunks) {
                fabric.formula().implies(Formula.TRUE, claims);
            } else {
                fabric.formula().atMost(0, claims);
            }
        }
    }
}
