package dev.lockstep.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ScheduleTest {
    private static final Transfer FAR = Transfer.along(0, 1, 2, 3);
    private static final Transfer NEAR = Transfer.along(0, 1);

    /** The far flit is ejected in slot 3, after the near one that starts later. */
    @Test
    void underTdmTheLengthRunsToTheLastEjection() {
        List<List<Transfer>> steps = List.of(List.of(FAR), List.of(NEAR));
        assertThat(new Schedule(Problems.of("ring:8 scatter --switching tdm"), steps).length())
                .isEqualTo(4);
        assertThat(new Schedule(Problems.of("ring:8 scatter"), steps).length()).isEqualTo(2);
    }

    @Test
    void aTransferHasChangedIfItIsInAnotherStepButNotForItsVirtualChannels() {
        Problem problem = Problems.of("ring:8 scatter");
        Schedule earlier = new Schedule(problem, List.of(List.of(FAR), List.of(NEAR)));
        Schedule later =
                new Schedule(problem, List.of(List.of(FAR.withVcs(new int[] {0, 1, 1})), List.of(), List.of(NEAR)));
        assertThat(later.changesFrom(earlier)).isEqualTo(1);
    }
}
