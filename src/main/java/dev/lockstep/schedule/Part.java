package dev.lockstep.schedule;

import org.apache.commons.math3.fraction.BigFraction;

/**
 * One group's run of one collective, within a combination.
 *
 * @param collective it has no parts of its own
 * @param firstChunk what transfers call its piece 0, so that no two parts have a piece of the same name
 */
public record Part(Collective collective, int firstChunk) {
    /** The greatest size of which two sizes are whole multiples. */
    public static BigFraction commonDivisor(BigFraction one, BigFraction other) {
        return new BigFraction(
                one.getNumerator()
                        .multiply(other.getDenominator())
                        .gcd(other.getNumerator().multiply(one.getDenominator())),
                one.getDenominator().multiply(other.getDenominator()));
    }
}
