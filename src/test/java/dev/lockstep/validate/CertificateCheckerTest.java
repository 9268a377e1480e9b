package dev.lockstep.validate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.bound.TinyProblems;
import dev.lockstep.bound.TinyProblems.Solved;
import dev.lockstep.schedule.Certificate;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Problems;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CertificateCheckerTest {
    private static Verdict check(String line, int channels, long length, int steps) {
        return CertificateChecker.check(
                        Problems.of(line), new Certificate(Collections.nCopies(channels, length), steps))
                .verdict();
    }

    /** An all-to-all on a ring of 8 has 128 hops, and the ring 16 channels. */
    @ParameterizedTest
    @CsvSource({
        "ring:8 alltoall, 1, 8",
        "ring:8 alltoall, 281474976710656, 8",
        "ring:8 alltoall --chunks 3, 1, 24",
        "ring:8 alltoall --duplex half, 1, 16",
        "ring:8 alltoall --switching tdm, 1, 9"
    })
    void equalLengthsProveTheDistanceBoundAndNoMore(String line, long length, int steps) {
        assertThat(check(line, 16, length, steps).valid()).isTrue();
        assertThat(check(line, 16, length, steps + 1).violations())
                .singleElement()
                .extracting(Violation::message)
                .asString()
                .containsPattern("claims " + (steps + 1) + " (step|slot)s but proves " + steps);
    }

    @ParameterizedTest
    @CsvSource({
        "ring:8 alltoall, 15, 1, has 15 lengths for 16 channels",
        "ring:8 alltoall, 16, -1, outside 0 to",
        "ring:8 alltoall, 16, 9223372036854775807, outside 0 to",
        "ring:8 alltoall, 16, 0, no length above 0",
        "ring:8 allgather, 16, 1, is for private chunks"
    })
    void aMalformedCertificateIsRejected(String line, int channels, long length, String complaint) {
        assertThat(check(line, channels, length, 1).violations())
                .singleElement()
                .matches(violation -> violation.kind() == Violation.Rule.CERTIFICATE)
                .matches(violation -> violation.message().contains(complaint));
    }

    /** The hub of a star of 5 sends the 16 chunks for its leaves. */
    @ParameterizedTest
    @CsvSource({
        "store-and-forward --ports 1, 16, true",
        "store-and-forward --ports 1, 17, false",
        "store-and-forward --ports 2, 8, true",
        "store-and-forward --ports 2, 9, false",
        "store-and-forward --ports all, 1, false",
        "wormhole --ports 1, 1, false"
    })
    void theLengthOfAPortCountsOnlyWhereItsTerminalRelays(String options, int steps, boolean valid) {
        Certificate hub = new Certificate(Collections.nCopies(8, 0L), List.of(1L, 0L, 0L, 0L, 0L), List.of(), steps);
        assertThat(CertificateChecker.check(Problems.of("star:5 alltoall --switching " + options), hub)
                        .verdict()
                        .valid())
                .isEqualTo(valid);
    }

    @Property(tries = 60, seed = "6", shrinking = ShrinkingMode.OFF)
    void noLengthsProveMoreThanTheOptimum(@ForAll long seed) {
        Solved solved = TinyProblems.draw(seed);
        Problem problem = solved.problem();
        SplittableRandom random = new SplittableRandom(seed);
        for (int attempt = 0; attempt < 50; attempt++) {
            List<Long> lengths = random.longs(problem.network().channels(), -3, 4)
                    .map(length -> Math.max(0, length))
                    .boxed()
                    .toList();

            assertThat(CertificateChecker.check(problem, new Certificate(lengths, solved.optimum() + 1))
                            .bound())
                    .as("%s with %s", problem, lengths)
                    .isNull();
        }
    }
}
