package dev.lockstep.format.msccl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.format.FileTestBase;
import dev.lockstep.format.network.NetworkLoader;
import dev.lockstep.format.schedule.ScheduleFiles;
import dev.lockstep.network.Families;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Kind;
import dev.lockstep.schedule.ModelOptions;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.schedule.Transfer.Op;
import dev.lockstep.validate.Validator;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The samples are on a line of three ranks, 0 - 1 - 2. A send is address, source, destination. */
class ImportTest extends FileTestBase {
    private static final String LINE = "[[0, 1, 0], [1, 0, 1], [0, 1, 0]]";
    private static final String COMPLETE = "[[0, 1, 1], [1, 0, 1], [1, 1, 0]]";
    private static final String BROADCAST = "{'pre': [0], 'post': [0, 1, 2], 'addr': 0}";
    private static final String ALLREDUCE =
            BROADCAST + ", " + BROADCAST.replace("[0]", "[1]") + ", " + BROADCAST.replace("[0]", "[2]");

    @Test
    void aStepOfSeveralRoundsBecomesThatManySteps() {
        Schedule schedule = algorithm(BROADCAST, 2, 2, "[0, 0, 1], [1, 0, 1]", "[0, 1, 2], [1, 1, 2]");
        assertThat(schedule.collective().kind()).isEqualTo(Kind.BROADCAST);
        assertThat(schedule.collective().chunks()).isEqualTo(2);
        assertThat(schedule.length()).isEqualTo(4);
        assertThat(violations(schedule)).isEmpty();
    }

    @Test
    void aSendThatCoversWhatTheReceiverHasIsACopy() {
        Schedule schedule = algorithm(ALLREDUCE, 1, 1, "[0, 0, 1], [0, 2, 1]", "[0, 1, 0], [0, 1, 2]");
        assertThat(schedule.steps().stream().flatMap(List::stream).map(Transfer::op))
                .containsExactly(Op.SUM, Op.SUM, Op.COPY, Op.COPY);
        assertThat(violations(schedule)).isEmpty();
    }

    @Test
    void theFaultsThatMscclToolsAcceptsAreNamed() {
        assertThat(violations(algorithm(BROADCAST, 1, 1, "[0, 0, 1], [0, 0, 2]")))
                .contains("missing-channel");
        assertThat(violations(algorithm(BROADCAST, 1, 1, "[0, 0, 1]"))).contains("undelivered");
        assertThat(violations(algorithm(ALLREDUCE, 1, 1, "[0, 0, 1]", "[0, 0, 1]")))
                .contains("double-count");
    }

    @Test
    void anAddressOrARankThatDoesNotExistIsRefused() {
        assertRefusal(() -> algorithm(BROADCAST, 1, 1, "[5, 0, 1]")).contains("steps[0].sends[0][0]");
        assertRefusal(() -> algorithm(BROADCAST, 1, 1, "[0, 0, 3]")).contains("from 0 to 2");
    }

    @Test
    void linksAreListedDestinationFirst() {
        Network network = topology("[[0, 1], [3, 0]]", "");
        assertThat(network.lanes(0, 1)).isEqualTo(3);
        assertThat(network.lanes(1, 0)).isOne();
    }

    @Test
    void aCapOnOneRankBecomesASwitchAndAnyOtherIsRefusedByName() {
        Network network = topology(COMPLETE, "[[0], [1, 2], 1, 'out']");
        assertThat(network.outDegree(0)).isOne();
        assertThat(network.outDegree(network.node("cap0.out.0"))).isEqualTo(2);
        assertRefusal(() -> topology(COMPLETE, "[[0, 1], [1, 2], 1, 'bus']")).contains("the cap 'bus'");
    }

    @Test
    void aCapOnOneLinkLowersItsBandwidth() {
        Network network = topology("[[0, 3], [3, 0]]", "[[0], [1], 2, 'out'], [[0], [1], 1, 'in']");
        assertThat(network.lanes(0, 1)).isOne();
        assertThat(network.lanes(1, 0)).isEqualTo(3);
    }

    @Test
    void terminalsOnOneSwitchAreWrittenAsCapsAndReadBackOnAHub() {
        Path file = folder.resolve("switch.json");
        NetworkLoader.write(Families.parse("switch:4"), file, notes::add);
        Network network = NetworkLoader.load(file.toString(), notes::add);
        assertThat(network.names()).containsExactly("0", "1", "2", "3", "hub");
        assertThat(network.channels()).isEqualTo(8);
        assertThat(notes).hasSize(2);
    }

    private Network topology(String links, String caps) {
        String json = "{'msccl_type': 'topology', 'links': " + links + ", 'switches': [" + caps + "]}";
        return NetworkLoader.load(save("topology.json", json.replace('\'', '"')).toString(), notes::add);
    }

    private Schedule algorithm(String chunks, int split, int rounds, String... sends) {
        String steps = Stream.of(sends)
                .map(step -> "{'rounds': " + rounds + ", 'sends': [" + step + "]}")
                .collect(Collectors.joining(", "));
        String json = "{'msccl_type': 'algorithm', 'instance': {'chunks': " + split + "}, 'steps': [" + steps
                + "], 'collective': {'name': 'sample', 'chunks': [" + chunks + "]}, 'topology': {'links': " + LINE
                + "}}";
        return read(save("algorithm.json", json.replace('\'', '"')));
    }

    private static Schedule read(Path file) {
        return ScheduleFiles.read(file, ModelOptions.NONE).schedule();
    }

    private static List<String> violations(Schedule schedule) {
        return Validator.check(schedule).violations().stream()
                .map(violation -> violation.kind().toString())
                .toList();
    }
}
