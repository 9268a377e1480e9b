package dev.lockstep.format.export.plan;

import dev.lockstep.input.InputException;
import dev.lockstep.input.Plural;
import dev.lockstep.input.Quantities;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Part;
import java.math.BigInteger;
import java.util.stream.LongStream;
import org.apache.commons.math3.fraction.BigFraction;
import org.apache.commons.math3.util.ArithmeticUtils;

/**
 * The sizes of a collective's blocks as whole multiples of one unit, so that one count scales them all. A size is first
 * rounded up to whole bytes. Without sizes, every block is one unit.
 */
public final class BlockSizes {
    private final long unitBytes;

    public BlockSizes(Collective collective) {
        unitBytes = collective.parts().stream()
                .map(Part::collective)
                .flatMapToLong(part -> part.hasEqualPieces()
                        ? LongStream.of(bytes(part, 0, 0))
                        : part.pairs().stream().mapToLong(pair -> bytes(part, pair.sender(), pair.receiver())))
                .reduce(0, ArithmeticUtils::gcd);
    }

    /** What a unit came to when the schedule was made, or 0. */
    public long unitBytes() {
        return unitBytes;
    }

    /** The units of a part's block from an origin for a target. */
    int units(Collective part, int origin, int target) {
        return checked(unitBytes == 0 ? 1 : bytes(part, origin, target) / unitBytes);
    }

    /** Refuses more units than a count of MPI can hold. */
    int checked(long units) {
        if (units > Integer.MAX_VALUE) {
            throw new InputException("a buffer holds more than " + Plural.count(Integer.MAX_VALUE, "time") + " the "
                    + Quantities.formatBytes(unitBytes)
                    + " that divide all sizes, which MPI cannot count: round the sizes");
        }
        return (int) units;
    }

    private static long bytes(Collective part, int origin, int target) {
        BigFraction bytes = part.pieceBytes(origin, target).multiply(part.chunks());
        return bytes.longValue() + (bytes.getDenominator().equals(BigInteger.ONE) ? 0 : 1);
    }
}
