package dev.lockstep.simulate.message;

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
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class MessageSimulatorTest {
    private static final long US = 1_000_000;

    /** A block of 1 MB takes 10 us on 0-1 and 40 us on 1-2. */
    private static final String LINE = "0 1 100 1, 1 2 25 2";

    /** Three terminals round a switch, of which 0 has the fast link. */
    private static final String STAR = "0 s 100 1, 1 s 25 1, 2 s 100 1";

    @Test
    void aLoneTransferTakesItsStartUpItsLatenciesAndItsBytesOverTheLowestBandwidth() {
        MessageSimulation run = run(STAR, "alltoall --startup 3us", at(5, 0, 3, 1));
        assertThat(run.start(0)).isEqualTo(5 * US);
        assertThat(run.time()).isEqualTo((5 + 3 + 2 + 40) * US);
        assertThat(run.onTime()).isTrue();
    }

    @Test
    void transfersThatMeetShareTheChannel() {
        MessageSimulation run = run(LINE, "alltoall", at(0, 0, 1), at(4, 0, 1));
        assertThat(arrivals(run, 2)).containsExactly(4 + 12 + 1.0, 20 + 1.0);
        assertThat(run.onTime()).isFalse();
    }

    @Test
    void aSlowTransferKeepsItsRateAndAFastOneGetsTheRest() {
        assertThat(arrivals(run(STAR, "alltoall", at(0, 0, 3, 1), at(0, 0, 3, 2)), 2))
                .containsExactly(42.0, 15.333334);
    }

    @Test
    void startUpsShareTheFirstChannel() {
        assertThat(arrivals(run(LINE, "alltoall --startup 3us", at(0, 0, 1), at(0, 0, 1)), 2))
                .containsExactly(27.0, 27.0);
    }

    @Test
    void latenciesOffsetTheUseOfLaterChannels() {
        String options = "alltoall --switching wormhole";
        assertThat(run(LINE, options, at(0, 1, 2), at(39, 0, 1, 2)).onTime()).isTrue();
        assertThat(run(LINE, options, at(0, 1, 2), at(38, 0, 1, 2)).onTime()).isFalse();
    }

    @Test
    void aHeldLatencyKeepsTheChannelUntilTheArrival() {
        String options = "alltoall --hold-latency on";
        assertThat(run(LINE, options, at(0, 0, 1), at(11, 0, 1)).onTime()).isTrue();
        assertThat(run(LINE, options, at(0, 0, 1), at(10, 0, 1)).time()).isEqualTo(22 * US);
    }

    @Test
    void theDirectionsOfAHalfDuplexLinkShareIt() {
        assertThat(run(LINE, "alltoall", at(0, 0, 1), at(0, 1, 0)).time()).isEqualTo(11 * US);
        assertThat(run(LINE, "alltoall --duplex half", at(0, 0, 1), at(0, 1, 0)).time())
                .isEqualTo(21 * US);
    }

    @Test
    void transfersQueueForASendersPortAndShareAReceiversPort() {
        assertThat(arrivals(run(LINE, "alltoall --ports 1", at(0, 1, 0), at(0, 1, 2)), 2))
                .containsExactly(11.0, 52.0);
        assertThat(run(LINE, "alltoall --ports 1", at(0, 0, 1), at(0, 2, 1)).time())
                .isEqualTo(51 * US);
    }

    @Test
    void aTransferWaitsForTheFirstCopyOfEachOfItsPieces() {
        Transfer packed = at(0, 1, 0).carrying(List.of(new Piece(1, 0, 0, Op.SUM), new Piece(2, 0, 0, Op.SUM)));
        MessageSimulation run = run(LINE, "allgather", packed, at(0, 2, 1), at(100, 2, 1));
        assertThat(run.start(0)).isEqualTo(42 * US);
        assertThat(run.arrival(0)).isEqualTo(63 * US);
    }

    @Test
    void aTransferWhoseDataNeverComesNeverStarts() {
        MessageSimulation run = run(LINE, "allgather", at(0, 1, 0).carrying(2, 0, 0), at(0, 0, 1));
        assertThat(run.undelivered()).isEqualTo(1);
        assertThat(run.arrival(0)).isEqualTo(MessageSimulation.NEVER);
        assertThat(run.time()).isEqualTo(11 * US);
    }

    @Test
    void aSumWaitsForThePartsThatWereDueByItsStartAndForNoOthers() {
        Transfer[] late = {
            at(0, 0, 1).carrying(0, 2, 0),
            at(0, 0, 1).carrying(0, 1, 0),
            at(11, 1, 2).carrying(1, 2, 0)
        };
        assertThat(run(LINE, "reduce-scatter", late).start(2)).isEqualTo(21 * US);
        assertThat(run(
                                LINE,
                                "allreduce",
                                at(0, 0, 1).carrying(0, 0, 0),
                                at(10, 1, 0).carrying(1, 0, 0))
                        .onTime())
                .isTrue();
    }

    @Test
    void jitterDelaysStartsByAtMostItsLengthAndFollowsItsSeed() {
        Schedule schedule = Schedule.timed(problem(LINE, "allgather"), List.of(at(0, 0, 1), at(0, 2, 1)));
        MessageSimulation run = MessageSimulator.run(schedule, US, 7);
        assertThat(List.of(run.start(0), run.start(1))).allMatch(start -> start > 0 && start <= US);
        assertThat(MessageSimulator.run(schedule, US, 7).time()).isEqualTo(run.time());
        assertThat(MessageSimulator.run(schedule, US, 8).time()).isNotEqualTo(run.time());
    }

    @Test
    void aMessageOfAGraphCanFollowTheDepartureOfAnother() {
        MessageGraph graph = new MessageGraph(2);
        graph.order(graph.departure(0), graph.start(1));
        assertThat(arrivals(
                        MessageSimulator.run(problem(LINE, "alltoall"), List.of(at(0, 0, 1), at(0, 0, 1)), graph), 2))
                .containsExactly(11.0, 21.0);
    }

    @Test
    void aQueueSendsItsLowestReadyMessageAndOneAtATime() {
        MessageGraph graph = new MessageGraph(4);
        IntStream.of(0, 1, 2).forEach(message -> graph.enqueue(message, 0));
        graph.order(graph.arrival(3), graph.start(0));
        List<Transfer> transfers = List.of(at(0, 1, 2), at(0, 1, 2), at(0, 1, 2), at(0, 0, 1));
        assertThat(arrivals(MessageSimulator.run(problem(LINE, "alltoall"), transfers, graph), 3))
                .containsExactly(82.0, 42.0, 122.0);
    }

    @Test
    void aMissingChannelAndATimeThatWouldOverflowAreRefused() {
        assertThatThrownBy(() -> run(LINE, "alltoall", at(2, 0, 2)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("leaves '0' at 2 us needs a channel 0->2");
        assertThatThrownBy(() -> run("0 1 1e-9 0, 1 2 1 0", "alltoall", at(0, 0, 1), at(0, 0, 1)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("more than 13 days");
    }

    @Property(tries = 300, seed = "12")
    void noChannelCarriesMoreThanItsBandwidthAndALoneTransferIsNeverLate(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Problem problem = SizedProblems.random(random, 6, Kind.ALLTOALL);
        Network network = problem.network().merged();
        List<Transfer> crowded = new ArrayList<>();
        List<Transfer> spaced = new ArrayList<>();
        double[] busy = new double[network.channels()];
        long free = 0;
        for (int count = 0; count < 30; count++) {
            Transfer transfer = walk(random, network);
            crowded.add(transfer.startingAt(random.nextLong(US)));
            spaced.add(transfer.startingAt(free));
            free = TransferTimes.arrival(problem, spaced.get(count));
            for (int hop = 0; hop < transfer.hops(); hop++) {
                int channel = network.channel(transfer.node(hop), transfer.node(hop + 1));
                busy[channel] += 1e12
                        * problem.collective().bytesOf(transfer).doubleValue()
                        / network.figures(channel).bandwidth();
            }
        }
        MessageSimulation alone = MessageSimulator.run(Schedule.timed(problem, spaced));
        assertThat(alone.onTime()).isTrue();
        assertThat(alone.time()).isEqualTo(free);

        Schedule schedule = Schedule.timed(problem, crowded);
        assertThat(MessageSimulator.run(schedule).time())
                .isGreaterThanOrEqualTo(schedule.time())
                .isGreaterThanOrEqualTo((long) Arrays.stream(busy).max().orElseThrow());
    }

    /** A path of up to three hops that visits no node twice. */
    private static Transfer walk(SplittableRandom random, Network network) {
        int node = random.nextInt(network.terminals());
        Set<Integer> path = new LinkedHashSet<>();
        while (path.size() < 4 && path.add(node)) {
            node = network.to(network.firstOut(node) + random.nextInt(network.outDegree(node)));
        }
        return Transfer.along(path.stream().mapToInt(Integer::intValue).toArray());
    }

    private static Transfer at(long microseconds, int... path) {
        return Transfer.along(path).startingAt(microseconds * US);
    }

    private static MessageSimulation run(String links, String line, Transfer... transfers) {
        return MessageSimulator.run(Schedule.timed(problem(links, line), List.of(transfers)));
    }

    private static Problem problem(String links, String line) {
        return SizedProblems.of(SizedProblems.network(3, links), line, 3_000_000);
    }

    private static double[] arrivals(MessageSimulation run, int count) {
        return IntStream.range(0, count)
                .mapToDouble(message -> Quantities.microseconds(run.arrival(message)))
                .toArray();
    }
}
