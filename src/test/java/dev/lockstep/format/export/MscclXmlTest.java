package dev.lockstep.format.export;

import static dev.lockstep.format.export.SampleSchedules.step;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.Tools;
import dev.lockstep.format.network.NetworkLoader;
import dev.lockstep.input.InputException;
import dev.lockstep.network.Network;
import dev.lockstep.network.NetworkBuilder;
import dev.lockstep.network.RandomNetworks;
import dev.lockstep.schedule.Piece;
import dev.lockstep.schedule.Problems;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.schedule.Transfer.Op;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class MscclXmlTest {
    private static final List<String> COLLECTIVES = List.of("allgather", "reduce-scatter", "allreduce", "alltoall");
    private static final String RELAYED = " --switching store-and-forward";

    @TempDir
    Path folder;

    static Stream<Schedule> schedules() {
        Stream<Schedule> random = IntStream.range(0, 48).mapToObj(seed -> {
            Random draw = new Random(104_729L * seed);
            Network network = RandomNetworks.any(draw, 6);
            String line = COLLECTIVES.get(seed % 4) + (draw.nextBoolean() ? RELAYED : "");
            return seed % 3 == 0
                    ? SampleSchedules.of(Problems.of(network, line + " --chunks 2"))
                    : SampleSchedules.inBytes(Problems.of(network, line), draw.nextInt(1, 9), 1 << 12, draw);
        });
        return Stream.concat(
                random,
                Stream.of(
                        SampleSchedules.exchange(),
                        packedExchange(),
                        SampleSchedules.of("mesh:4 allreduce --switching tdm"),
                        SampleSchedules.inCycles("ring:4 allreduce"),
                        SampleSchedules.inBytes("mesh:3 allreduce" + RELAYED, 200, 1 << 20),
                        SampleSchedules.of("switch:18 alltoall")));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("schedules")
    void theRuntimeGetsRightResultsWithNoDeadlockOrRace(Schedule schedule) throws Exception {
        MscclFile file = MscclFile.parse(export(schedule));
        file.assertLoads();
        interpret(file);
    }

    @Test
    void longThreadBlocksAreSpreadOverChannels() throws Exception {
        MscclFile file = MscclFile.parse(export(swaps(129)));
        assertThat(MscclFile.number(file.algorithm(), "nchannels")).isEqualTo(3);
        file.assertLoads();
        interpret(file);
    }

    @Test
    void aSchedulePastALimitIsRefusedWithChunksThatFit() throws Exception {
        assertThatThrownBy(() -> export(swaps(2_000)))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("takes 4,095 (MAX_NODES)", "--chunks 1024");
        assertThat(folder).isEmptyDirectory();
        MscclFile.parse(export(swaps(1_024))).assertLoads();
    }

    @Test
    void otherCollectivesAreRefused() {
        assertThatThrownBy(() -> export(SampleSchedules.of("ring:3 broadcast")))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("not broadcast");
    }

    @Test
    void namesStayTextAndShort() throws Exception {
        assertThat(MscclFile.parse(export(SampleSchedules.awkward()))
                        .algorithm()
                        .getAttribute("name"))
                .endsWith("</title><i>*/.edges");
        NetworkBuilder pair = NetworkBuilder.numbered("\"\t節😀".repeat(100), 2);
        pair.addLink(0, 1);
        MscclFile.parse(export(SampleSchedules.of(Problems.of(pair.build(), "allgather"))))
                .assertLoads();
    }

    /** The first fault is that of ncclize: a receive adds to what the rank holds. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            type="r" srcbuf="o" | type="rrc" srcbuf="i" | wrong result
            depid="\\d+"        | depid="-1"            | race
            hasdep="1"          | hasdep="0"            | deadlock
            """)
    void theInterpreterFindsPlantedFaults(String right, String wrong, String fault) throws Exception {
        MscclFile file = MscclFile.parse(
                export(SampleSchedules.of("ring:4 allreduce" + RELAYED)).replaceAll(right, wrong));
        assertThatThrownBy(() -> interpret(file)).hasMessageContaining(fault);
    }

    @Test
    void aConnectionHoldsTwoSends() throws Exception {
        interpret(sendsBeforeReceives(2));
        MscclFile three = sendsBeforeReceives(3);
        assertThatThrownBy(() -> interpret(three)).hasMessage("deadlock");
    }

    /** No Debian package has msccl-tools, so this test is never required. PYTHONPATH may name a checkout. */
    @Test
    void theInterpreterAcceptsTheAllgatherOfNcclizeAndRejectsItsAllreduce() throws Exception {
        Path python = Tools.pythonWith("msccl", folder);
        interpret(ncclize(python, "allgather"));
        MscclFile allreduce = ncclize(python, "allreduce");
        assertThatThrownBy(() -> interpret(allreduce)).hasMessageContaining("wrong result");
    }

    private MscclFile ncclize(Path python, String collective) throws Exception {
        Network dgx1 = NetworkLoader.load("topologies/dgx1.edges", note -> {});
        ExportFormat.MSCCL.write(SampleSchedules.of(Problems.of(dgx1, collective + RELAYED)), folder.resolve("a.json"));
        return MscclFile.parse(Tools.run(folder, Map.of(), python, "-B", "-W", "ignore", "-c", """
                from msccl.ncclize import ncclize
                from msccl.serialization import load_msccl_object
                print(ncclize(load_msccl_object("a.json")))
                """)
                .succeeded());
    }

    private static void interpret(MscclFile file) {
        Random random = new Random(1);
        for (int placement = 0; placement <= MscclFile.number(file.algorithm(), "inplace"); placement++) {
            for (int maxCount : new int[] {1, 71}) {
                for (int burst : new int[] {1, Integer.MAX_VALUE}) {
                    new MscclInterpreter(file, placement == 1, maxCount).run(random, burst);
                }
            }
        }
    }

    /** An allgather in which one block of each rank makes all its sends and then all its receives. */
    private static MscclFile sendsBeforeReceives(int pieces) throws Exception {
        String step = "<step type='%s' srcbuf='i' srcoff='0' dstbuf='o' dstoff='%d' cnt='" + pieces
                + "' depid='-1' hasdep='0'/>";
        String gpus = IntStream.of(0, 1)
                .mapToObj(rank -> "<gpu id='%d'><tb id='0' send='%d' recv='%2$d' chan='0'>".formatted(rank, 1 - rank)
                        + step.formatted("s", 0) + step.formatted("r", (1 - rank) * pieces)
                        + step.formatted("cpy", rank * pieces) + "</tb></gpu>")
                .collect(Collectors.joining());
        return MscclFile.parse(
                "<algo coll='allgather' ngpus='2' inplace='0' nchunksperloop='" + 2 * pieces + "'>" + gpus + "</algo>");
    }

    /** An allgather of two ranks, one piece a step. */
    private static Schedule swaps(int chunks) {
        return SampleSchedules.typed(
                "mesh:2 allgather --chunks " + chunks,
                IntStream.range(0, chunks)
                        .mapToObj(chunk -> step(
                                Transfer.along(0, 1).carrying(0, 1, chunk),
                                Transfer.along(1, 0).carrying(1, 0, chunk)))
                        .toArray(Transfer[][]::new));
    }

    /** Two ranks swap more pieces at once than a connection holds, and each overwrites what it is sending. */
    private static Schedule packedExchange() {
        List<Piece> all = IntStream.range(0, 8)
                .mapToObj(i -> new Piece(0, i / 4, i % 4, Op.SUM))
                .toList();
        return Schedule.timed(
                SampleSchedules.inBytes("mesh:2 allreduce", 4, 1 << 20).problem(),
                List.of(
                        Transfer.along(0, 1).carrying(all),
                        Transfer.along(1, 0).carrying(all).startingAt(1)));
    }

    private String export(Schedule schedule) throws IOException {
        Path file = folder.resolve("algorithm.xml");
        ExportFormat.MSCCL_XML.write(schedule, file);
        return Files.readString(file);
    }

    @ParameterizedTest
    @CsvSource({"7, 1200, --chunks 6", "1, 1204, pad the buffer"})
    void aSizeThatTheRuntimeWouldLeaveToNcclIsNoted(int chunks, long bytes, String remedy) {
        assertThat(notes(chunks, bytes))
                .hasSize(2)
                .last()
                .asString()
                .contains("to NCCL")
                .endsWith(remedy);
        assertThat(notes(6, 1_200)).hasSize(1);
    }

    private List<String> notes(int chunks, long bytes) {
        return ExportFormat.MSCCL_XML.write(
                SampleSchedules.inBytes("mesh:2 allgather", chunks, bytes), folder.resolve("a.xml"));
    }
}
