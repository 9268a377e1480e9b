package dev.lockstep.validate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.input.InputException;
import dev.lockstep.input.Quantities;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Kind;
import dev.lockstep.schedule.Piece;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.schedule.Transfer.Op;
import dev.lockstep.schedule.TransferTimes;
import dev.lockstep.simulate.message.MessageSimulation;
import dev.lockstep.simulate.message.MessageSimulator;
import dev.lockstep.simulate.message.SizedProblems;
import dev.lockstep.validate.Violation.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The rules of schedules in bytes. A block of 1 MB takes 10 us on the link of terminal 0, and 20 us on the others. */
class RateCheckTest {
    private static final long US = 1_000_000;
    private static final int HUB = 4;
    private static final Network STAR = SizedProblems.network(4, "0 s 100 1, 1 s 50 2, 2 s 50 2, 3 s 50 2");

    private static Transfer at(long start, int sender, int receiver) {
        return Transfer.along(sender, HUB, receiver).startingAt(start);
    }

    private static Verdict judge(String problem, Transfer... transfers) {
        return Validator.check(Schedule.timed(SizedProblems.of(STAR, problem, 4_000_000), List.of(transfers)));
    }

    /** All but what is left undelivered. */
    private static List<String> faults(String problem, Transfer... transfers) {
        return judge(problem, transfers).violations().stream()
                .filter(violation -> violation.kind() != Rule.UNDELIVERED)
                .map(violation -> violation.kind() + ": " + violation.message())
                .toList();
    }

    @Test
    void aFastLinkCarriesSlowTransfersUpToItsBandwidth() {
        assertThat(judge("scatter", at(0, 0, 1), at(0, 0, 2), at(20 * US, 0, 3)))
                .isEqualTo(new Verdict(List.of(), 0, 43 * US));
        assertThat(faults("scatter", at(0, 0, 1), at(0, 0, 2), at(20 * US - 1, 0, 3)))
                .containsExactly("congestion: 19.999999 us: channel 0->s carries 150 GB/s until 20 us and has 100 GB/s:"
                        + " 0->s->1 (sent at 0 us), 0->s->2 (sent at 0 us), 0->s->3 (sent at 19.999999 us)");
    }

    @Test
    void aStartUpUsesOnlyTheFirstChannelAndLatencyShiftsTheOthers() {
        assertThat(faults("alltoall --startup 5us", at(0, 1, 2), at(25 * US - 1, 1, 3)))
                .singleElement()
                .asString()
                .contains("channel 1->s");
        assertThat(faults("alltoall --startup 5us", at(0, 1, 2), at(21 * US, 0, 2)))
                .isEmpty();
        assertThat(faults("alltoall --startup 5us", at(0, 1, 2), at(21 * US - 1, 0, 2)))
                .singleElement()
                .asString()
                .contains("channel s->2");
    }

    @Test
    void underHoldLatencyATransferHoldsItsPathUntilItArrives() {
        assertThat(faults("alltoall --hold-latency on", at(0, 1, 2), at(24 * US, 1, 3)))
                .isEmpty();
        assertThat(faults("alltoall --hold-latency on", at(0, 1, 2), at(24 * US - 1, 1, 3)))
                .singleElement()
                .asString()
                .contains("channel 1->s");
    }

    @Test
    void portsCountTransfersAndHalfDuplexSharesTheBandwidth() {
        assertThat(faults("alltoall --ports 1", at(0, 0, 1), at(0, 0, 2)))
                .singleElement()
                .asString()
                .startsWith("ports: 0 us: terminal 0 sends 2 transfers");
        assertThat(faults("alltoall --ports 1", at(0, 1, 0), at(20 * US - 1, 2, 0)))
                .singleElement()
                .asString()
                .startsWith("ports: 22.999999 us: terminal 0 receives 2");
        assertThat(faults("alltoall --duplex half", at(0, 1, 0), at(0, 0, 2))).isEmpty();
        assertThat(faults("alltoall --duplex half", at(0, 1, 0), at(0, 2, 1)))
                .singleElement()
                .asString()
                .contains("half-duplex link 1->s");
    }

    @Test
    void packedPiecesArriveTogetherAndMayBeRelayedUnderEitherSwitching() {
        Transfer both = at(0, 0, 1).carrying(List.of(new Piece(0, 1, 0, Op.SUM), new Piece(0, 2, 0, Op.SUM)));
        for (String switching : List.of("store-and-forward", "wormhole")) {
            String problem = "scatter --switching " + switching;
            assertThat(judge(problem, both, at(0, 0, 3), at(43 * US, 1, 2).carrying(0, 2, 0))
                            .valid())
                    .isTrue();
            assertThat(faults(problem, both, at(43 * US - 1, 1, 2).carrying(0, 2, 0)))
                    .singleElement()
                    .asString()
                    .endsWith("does not hold until 43 us");
        }
        assertThat(faults("scatter --packing off", both))
                .containsExactly("packing: 0 us: transfer 0->s->1 carries 2 pieces, and --packing is off");
    }

    @Test
    void aSumCarriesTheValueAsOfItsStartAndEachPieceHasItsOwnOp() {
        Problem exchange = SizedProblems.of(SizedProblems.network(2, "0 1 100 1"), "allreduce", 2_000_000);
        Transfer first = Transfer.along(1, 0);
        Transfer mixed =
                Transfer.along(0, 1).carrying(List.of(new Piece(0, 1, 0, Op.SUM), new Piece(0, 0, 0, Op.COPY)));
        Transfer last = Transfer.along(1, 0).carrying(1, 1, 0).withOp(Op.COPY).startingAt(32 * US);
        assertThat(Validator.check(Schedule.timed(exchange, List.of(first, mixed.startingAt(11 * US), last))))
                .isEqualTo(new Verdict(List.of(), 0, 43 * US));
        assertThat(Validator.check(Schedule.timed(exchange, List.of(first, mixed.startingAt(11 * US - 1), last)))
                        .violations())
                .extracting(Violation::message)
                .containsExactly("terminal 1 ends without the part of 1 in block 0");
    }

    @Test
    void aTimeThatCouldOverflowIsRefused() {
        Problem slow = SizedProblems.of(SizedProblems.network(2, "0 1 1e-9 0"), "broadcast", Quantities.MAX_BYTES);
        assertThatThrownBy(() -> Validator.check(Schedule.timed(slow, List.of(Transfer.along(0, 1)))))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("13 days");
    }

    @Test
    void randomTransfersOverloadSomethingJustIfTheMessageSimulatorDelaysOne() {
        Random random = new Random(1);
        int overloaded = 0;
        for (int trial = 0; trial < 500; trial++) {
            Problem problem = SizedProblems.random(random, 5, Kind.ALLGATHER);
            long span = TransferTimes.arrival(problem, hopsFrom(problem.network(), random));
            Schedule schedule = Schedule.timed(
                    problem,
                    Stream.generate(() -> hopsFrom(problem.network(), random).startingAt(random.nextLong(2 * span)))
                            .limit(4)
                            .toList());
            Verdict verdict = Validator.check(schedule);
            MessageSimulation run = MessageSimulator.run(schedule);
            List<Transfer> transfers = schedule.stream().toList();
            boolean late = IntStream.range(0, transfers.size())
                    .anyMatch(i -> run.arrival(i) > TransferTimes.arrival(problem, transfers.get(i)));
            assertThat(verdict.time()).isEqualTo(schedule.time());
            assertThat(verdict.violations().stream()
                            .anyMatch(found -> found.kind() == Rule.CONGESTION || found.kind() == Rule.PORTS))
                    .as("trial %d", trial)
                    .isEqualTo(late);
            overloaded += late ? 1 : 0;
        }
        assertThat(overloaded).isBetween(100, 450);
    }

    /** A walk from a terminal to a terminal. */
    private static Transfer hopsFrom(Network network, Random random) {
        List<Integer> path = new ArrayList<>(List.of(random.nextInt(network.terminals())));
        int node = path.get(0);
        do {
            node = network.to(network.firstOut(node) + random.nextInt(network.outDegree(node)));
            path.add(node);
        } while (!network.isTerminal(node) || random.nextInt(3) == 0);
        return Transfer.along(path.stream().mapToInt(Integer::intValue).toArray());
    }
}
