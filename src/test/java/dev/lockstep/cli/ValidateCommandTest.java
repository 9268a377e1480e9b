package dev.lockstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.lockstep.format.msccl.MscclSamples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ValidateCommandTest {
    /** Two pieces over one link: 2 steps under minimal routing, and 1 if one may go round. */
    private static final String TWO_PIECES = """
            {"format": "lockstep-schedule", "version": 1, "network": "ring:3",
             "collective": {"kind": "pairs", "pairs": [[0, 1, 2]]}, "model": {"routing": "%s"},
             "steps": [[{"path": [0, 1]}], [{"path": [0, 1], "chunk": 1}]], %s}
            """;

    private static final String CERTIFIED = """
            "bound": {"kind": "flow", "steps": 2, "certificate": {"steps": 2, "lengths": [[0, 1, 1]]}}""";

    @TempDir
    Path folder;

    private Path twoPieces(String routing, String claims) throws IOException {
        return Files.writeString(folder.resolve("schedule.json"), TWO_PIECES.formatted(routing, claims));
    }

    private static List<String> kinds(CommandRun run) {
        return run.json().get("violations").findValuesAsText("kind");
    }

    @Test
    void aCertificateIsRecheckedAndMakesTheScheduleOptimal() throws IOException {
        assertThat(CommandRun.of("validate", twoPieces("minimal", CERTIFIED))
                        .exits(0)
                        .out())
                .contains("Valid: 2 steps, 2 transfers.", "Optimal", "add up to 2")
                .contains("rechecked in exact arithmetic");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            [[0, 1, 1]]          | [[0, 2, 1]]
            [[0, 1, 1]]          | [[0, 1, 1], [1, 0, 1]]
            [[0, 1, 1]]          | [[0, 1, 2], [1, 0, -1]]
            [[0, 1, 1]]          | [[0, 1, 0.5]]
            [[0, 1, 1]]          | []
            {"steps": 2          | {"steps": 3
            "flow", "steps": 2   | "flow", "steps": 3
            """)
    void aTamperedCertificateIsRejected(String honest, String tampered) throws IOException {
        Path file = twoPieces("minimal", CERTIFIED.replace(honest, tampered));

        assertThat(kinds(CommandRun.of("validate --json", file).exits(1))).containsExactly("certificate");
        assertThat(kinds(CommandRun.of("validate --json --routing any", file).exits(1)))
                .containsExactly("certificate");
    }

    @Test
    void aCertificateCannotBeMovedToAnotherModel() throws IOException {
        assertThat(kinds(CommandRun.of("validate --json", twoPieces("any", CERTIFIED))
                        .exits(1)))
                .containsExactly("certificate");
    }

    @Test
    void aFlagOverridesTheModelAndSetsAnHonestCertificateAside() throws IOException {
        JsonNode json = CommandRun.of("validate --json --routing any", twoPieces("minimal", CERTIFIED))
                .exits(0)
                .json();

        assertThat(json.get("certificate").asText()).isEqualTo("other-model");
        assertThat(json.get("lowerBound").asInt()).isEqualTo(1);
        assertThat(json.get("optimal").asBoolean()).isFalse();
    }

    @Test
    void anExhaustiveBoundIsReportedAsClaimed() throws IOException {
        Path file = twoPieces("any", "\"bound\": {\"kind\": \"exhaustive\", \"steps\": 2}");

        assertThat(CommandRun.of("validate", file).exits(0).out())
                .contains("1 step above the lower bound of 1", "exhaustive search: claimed, not rechecked")
                .doesNotContain("Optimal");
        JsonNode json = CommandRun.of("validate --json", file).json();
        assertThat(json.get("claimedBound").asInt()).isEqualTo(2);
        assertThat(json.get("optimal").asBoolean()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\"about\": {\"optimal\": true, \"lowerBound\": 2}",
                "\"optimal\": true",
                "\"bound\": {\"kind\": \"cut\", \"steps\": 2, \"reason\": \"trust me\"}",
                "\"bound\": {\"kind\": \"flow\", \"steps\": 7}"
            })
    void nothingElseInTheFileIsTrusted(String claims) throws IOException {
        CommandRun run =
                CommandRun.of("validate --json", twoPieces("any", claims)).exits(0);

        assertThat(run.json().get("lowerBound").asInt()).isEqualTo(1);
        assertThat(run.json().get("optimal").asBoolean()).isFalse();
        assertThat(run.out()).doesNotContain("trust me");
    }

    @Test
    void aTableIsJudgedAndAViolationHasAStepWhereItHasOne() throws IOException {
        Path table = Files.writeString(folder.resolve("typed.csv"), "step,path\n1,0 1\n2,0 2\n");

        JsonNode violations = CommandRun.of("validate --json --network mesh:4 --collective scatter", table)
                .exits(1)
                .json()
                .get("violations");

        assertThat(violations.findValuesAsText("kind")).containsExactly("missing-channel", "undelivered");
        assertThat(violations.get(0).get("step").asInt()).isEqualTo(2);
        assertThat(violations.get(1).has("step")).isFalse();
    }

    @Test
    void aLongListOfViolationsIsCutShort() throws IOException {
        Path table = Files.writeString(folder.resolve("typed.csv"), "step,path\n1,0 1\n");

        assertThat(CommandRun.of("validate --network mesh:4x4 --collective alltoall", table)
                        .exits(1)
                        .out())
                .contains("Invalid: 239 violations.", "and 219 more");
    }

    @ParameterizedTest
    @CsvSource({
        "ring4-alltoall, barrier,",
        "ring8-broadcast, barrier,",
        "switched-pairs, barrier,",
        "ring4-shift-congested, barrier, congestion",
        "ring4-shift-needs-barriers, barrier,",
        "ring4-shift-needs-barriers, none, deadlock"
    })
    void theExamplesGetTheVerdictsOfTheirNotes(String name, String sync, String fault) {
        CommandRun run = CommandRun.of(
                "validate --json --sync " + sync, Path.of("src/test/resources/schedules/examples", name + ".json"));

        assertThat(kinds(run.exits(fault == null ? 0 : 1))).allMatch(kind -> kind.equals(fault));
    }

    @Test
    void theAlgorithmsOfMscclToolsAreValid() throws IOException {
        try (Stream<Path> files = Files.list(MscclSamples.folder())) {
            assertThat(files.filter(file -> file.toString().endsWith(".msccl.json")))
                    .isNotEmpty()
                    .allSatisfy(file -> CommandRun.of("validate", file).exits(0));
        }
    }

    @Test
    void theFaultsThatMscclToolsAcceptsAreNamed() throws IOException {
        assertThat(afterEditing(
                        steps -> sends(steps, 0).addArray().add(0).add(2).add(0)))
                .contains("missing-channel");
        assertThat(afterEditing(
                        steps -> sends(steps, 1).addArray().add(0).add(1).add(0)))
                .contains("double-count");
        assertThat(afterEditing(steps -> steps.remove(1))).containsOnly("undelivered");
    }

    private static ArrayNode sends(ArrayNode steps, int step) {
        return (ArrayNode) steps.get(step).get("sends");
    }

    private List<String> afterEditing(Consumer<ArrayNode> edit) throws IOException {
        JsonNode algorithm = new JsonMapper()
                .readTree(MscclSamples.folder()
                        .resolve("ReduceScatter.n4-Ring.n4-steps2.msccl.json")
                        .toFile());
        edit.accept((ArrayNode) algorithm.get("steps"));
        Path file = Files.writeString(folder.resolve("edited.msccl.json"), algorithm.toString());
        return kinds(CommandRun.of("validate --json", file).exits(1));
    }
}
