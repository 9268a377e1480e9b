package dev.lockstep.search.place;

import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Kind;
import dev.lockstep.schedule.Part;
import java.util.stream.IntStream;

/**
 * How much each rank sends to each other. Private chunks count in full. A shared chunk or a sum crosses a cut only once,
 * so it counts as spread evenly over the terminals at its other end.
 */
public final class RankTraffic {
    /** By receiver: its senders, and how much each sends. */
    final int[][] senders;

    final float[][] inflows;

    /** By sender: its receivers, and how much each gets. */
    final int[][] receivers;

    final float[][] outflows;

    public RankTraffic(Collective collective, int terminals) {
        float[][] matrix = new float[terminals][terminals];
        for (Part part : collective.parts()) {
            Collective own = part.collective();
            double spread = switch (own.payload()) {
                case PRIVATE -> 1;
                case SHARED -> 1.0 / own.receivers().size();
                case SUM ->
                    (own.kind() == Kind.ALLREDUCE ? 2.0 : 1.0) / own.senders().size();
            };
            double size = own.isSized() ? own.pieceBytes(0, 0).doubleValue() : 1;
            own.forEachPair((sender, receiver, pieces) -> matrix[sender][receiver] += (float) (spread
                    * pieces
                    * (own.hasEqualPieces()
                            ? size
                            : own.pieceBytes(sender, receiver).doubleValue())));
        }
        senders = new int[terminals][];
        receivers = new int[terminals][];
        inflows = new float[terminals][];
        outflows = new float[terminals][];
        for (int i = 0; i < terminals; i++) {
            int rank = i;
            senders[rank] = IntStream.range(0, terminals)
                    .filter(other -> matrix[other][rank] > 0)
                    .toArray();
            receivers[rank] = IntStream.range(0, terminals)
                    .filter(other -> matrix[rank][other] > 0)
                    .toArray();
            inflows[rank] = new float[senders[rank].length];
            outflows[rank] = new float[receivers[rank].length];
            for (int k = 0; k < senders[rank].length; k++) {
                inflows[rank][k] = matrix[senders[rank][k]][rank];
            }
            for (int k = 0; k < receivers[rank].length; k++) {
                outflows[rank][k] = matrix[rank][receivers[rank][k]];
            }
        }
    }

    int ranks() {
        return senders.length;
    }

    int partners(int rank) {
        return senders[rank].length + receivers[rank].length;
    }

    /** One of the ranks that a rank hears from or sends to, for an index below its partners. */
    int partner(int rank, int index) {
        return index < senders[rank].length ? senders[rank][index] : receivers[rank][index - senders[rank].length];
    }
}
