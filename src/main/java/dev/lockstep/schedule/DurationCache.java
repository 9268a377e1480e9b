package dev.lockstep.schedule;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.math3.fraction.BigFraction;

/**
 * Remembers how long transfers in bytes take, by their size and rate. Exact fractions are slow, and a schedule has few
 * distinct sizes unless its messages have their own. The caller supplies the arithmetic. It is for one thread.
 */
public final class DurationCache {
    /** Works out the picoseconds that so many bytes take at a rate. */
    @FunctionalInterface
    public interface Formula {
        long picoseconds(BigFraction bytes, long rate);
    }

    /** So many pieces of one part, at a rate. */
    private record Load(int part, int pieces, long rate) {}

    private final Collective collective;
    private final List<Part> parts;
    private final Formula formula;
    private final Map<Load, Long> known = new HashMap<>();

    public DurationCache(Collective collective, Formula formula) {
        this.collective = collective;
        this.formula = formula;
        parts = collective.parts();
    }

    public long duration(Transfer transfer, long rate) {
        List<Piece> pieces = transfer.pieces();
        int part = collective.partOf(pieces.get(0));
        boolean equal = part >= 0 && parts.get(part).collective().hasEqualPieces();
        for (int i = 1; equal && i < pieces.size(); i++) {
            equal = collective.partOf(pieces.get(i)) == part;
        }
        return equal
                ? known.computeIfAbsent(new Load(part, pieces.size(), rate), unused -> compute(transfer, rate))
                : compute(transfer, rate);
    }

    private long compute(Transfer transfer, long rate) {
        return formula.picoseconds(collective.bytesOf(transfer), rate);
    }
}
