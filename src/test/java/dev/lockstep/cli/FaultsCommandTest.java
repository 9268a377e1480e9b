package dev.lockstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Problems;
import dev.lockstep.workflow.faults.Failure;
import dev.lockstep.workflow.faults.FailureClass;
import dev.lockstep.workflow.faults.FailureImpact;
import dev.lockstep.workflow.faults.FailureImpact.Scheduled;
import java.util.List;
import org.junit.jupiter.api.Test;

class FaultsCommandTest {
    /** Without a link the ring is a line, whose middle 3 x 3 chunks cross; without a node, 2 x 3. */
    @Test
    void aRingHasOneFailureOfALinkAndOneOfANode() {
        JsonNode json = CommandRun.of("faults ring:6 alltoall --generations 9 --json")
                .exits(0)
                .json();

        assertThat(json.at("/intact/steps").asInt()).isEqualTo(5);
        assertThat(json.get("failures").findValuesAsText("failure")).containsExactly("link 0-1", "node 0");
        assertThat(json.get("failures").findValuesAsText("steps")).containsExactly("9", "6");
        assertThat(json.get("failures").findValuesAsText("lowerBound")).containsExactly("9", "6");
        assertThat(json.at("/failures/0/alike")).hasSize(6);
    }

    @Test
    void aFailureThatLeavesNoScheduleIsARowWithItsCause() {
        assertThat(CommandRun.of("faults mesh:3 broadcast --generations 2")
                        .exits(0)
                        .out())
                .containsPattern("link 1-2 .* no path leads from '0' to '2'")
                .containsPattern("node 0 .* it is the root")
                .containsPattern("node 2 .* optimal")
                .contains("No schedule exists after 4 of the 5 failures.");
    }

    @Test
    void aFailedLinkThatSeemsToHelpIsPutDownToTheSearch() {
        Problem problem = Problems.of("mesh:4x4 alltoall --sync timed");
        List<FailureClass> link = List.of(new FailureClass(List.of(new Failure.LinkFailure(1, 5))));
        List<FailureImpact> impacts = List.of(new Scheduled(292, 267, 2, false));

        assertThat(new FaultsSummary(problem, new Scheduled(299, 267, 2, false), link, impacts).lines())
                .anyMatch(line -> line.contains("stopped short"));
        assertThat(new FaultsSummary(problem, new Scheduled(290, 267, 2, false), link, impacts).lines())
                .noneMatch(line -> line.contains("stopped short"));
    }
}
