package dev.lockstep.format.network;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.network.Network;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NvidiaTopologyTest extends NetworkFileTestBase {
    private static final LinkOptions STEPS = LinkOptions.of(FigureUse.STEPS);
    private static final String BRIDGED = "GPU0 X NV4 NODE / GPU1 NV4 X NODE / GPU2 NODE NODE X";
    private static final String THREE = """
            $ nvidia-smi topo -m
            \t\033[4mGPU0\tGPU1\tGPU2\tmlx5_0\tCPU Affinity\tNUMA Affinity\033[0m
            GPU0\t X \tNV2\tNV1\tSYS\t0-7,16-23\t0
            GPU1\tNV2\t X \tSYS\tPIX\t0-7,16-23\t0
            GPU2\tNV1\tSYS\t X \tSYS\t8-15\t1
            mlx5_0\tSYS\tPIX\tSYS\t X

            Legend:
              X    = Self
              NV#  = so many NVLinks
            """;

    @Test
    void theMatrixIsReadAsPrintedOrAsPasted() {
        for (String text : List.of(
                THREE,
                THREE.replace("\t", "    "),
                THREE.replace("\t", "\",\""),
                THREE.replace("\033", "").replace("\n", "\r\n"))) {
            assertThat(listed(read("topo.txt", text))).isEqualTo("GPU0 GPU1 GPU2 / GPU0 GPU1 2 / GPU0 GPU2");
        }
    }

    @ParameterizedTest
    @CsvSource({"8, 12, true", "8, 18, true", "16, 6, true", "4, 12, true", "4, 4, false", "4, 6, false", "2, 12, false"
    })
    void moreLinksThanAGpuHasAreItsTotalIntoASwitch(int gpus, int links, boolean switched) {
        Network network = read("topo.txt", uniform(gpus, "NV" + links));
        assertThat(network.nodes()).isEqualTo(switched ? gpus + 1 : gpus);
        assertThat(network.outDegree(0)).isEqualTo(switched ? links : links * (gpus - 1));
    }

    @Test
    void aGpuWithALinkDownHasFewerIntoTheSwitch() {
        String text = "GPU0 X NV18 NV18 NV17 / GPU1 NV18 X NV18 NV17 / GPU2 NV18 NV18 X NV17 / GPU3 NV17 NV17 NV17 X";
        assertThat(listed(read("topo.txt", text)))
                .endsWith("GPU0 nvswitch 18 / GPU1 nvswitch 18 / GPU2 nvswitch 18 / GPU3 nvswitch 17");
    }

    @Test
    void theNoteNamesTheOtherReadingAndAModifierTakesIt() {
        assertThat(load(uniform(4, "NV6"), "", STEPS).outDegree(0)).isEqualTo(18);
        assertThat(notes).anyMatch(note -> note.contains("add +nvswitch"));
        assertThat(load(uniform(4, "NV6"), "+nvswitch+links:2", STEPS).outDegree(0))
                .isEqualTo(12);
        notes.clear();
        assertThat(load(uniform(4, "NV12"), "", STEPS).outDegree(0)).isEqualTo(12);
        assertThat(notes).anyMatch(note -> note.contains("add +direct"));
        assertThat(load(uniform(4, "NV12"), "+direct", STEPS).outDegree(0)).isEqualTo(36);
        assertRefusal(() -> load(THREE, "+nvswitch", STEPS)).contains("does not fit +nvswitch");
    }

    @Test
    void gpusThatNvLinksDoNotJoinMeetOverPcie() {
        assertThat(listed(load(BRIDGED, "", STEPS))).endsWith("pcie / GPU0 GPU1 4 / GPU0 pcie / GPU1 pcie / GPU2 pcie");
        assertThat(notes).anyMatch(note -> note.contains("one link into the switch 'pcie'"));
        assertThat(listed(load(uniform(2, "PHB"), "", new LinkOptions(FigureUse.BYTES, "8GB/s", "1us"))))
                .endsWith("GPU0 pcie 8GB/s 1us / GPU1 pcie 8GB/s 1us");
    }

    @Test
    void figuresAreAssumedWithANoteUnlessTheUserGivesThem() {
        assertThat(listed(load(BRIDGED, "", LinkOptions.of(FigureUse.BYTES))))
                .contains("GPU0 GPU1 4 25GB/s 0.7us / GPU0 pcie 12GB/s 0.35us");
        assertThat(String.join("\n", notes)).contains("assumed 25 GB/s", "assumed 12 GB/s", "assumed 0.7 us");
        notes.clear();
        assertThat(listed(load(BRIDGED, "+pcie:24GB/s", new LinkOptions(FigureUse.BYTES, "50GB/s", "1us"))))
                .contains("GPU0 GPU1 4 50GB/s 1us / GPU0 pcie 24GB/s 1us");
        assertThat(notes).noneMatch(note -> note.contains("assumed"));
    }

    @Test
    void aLostTabAfterTheLastColumnIsMadeUpFromTheLastRow() {
        String text = "GPU0 GPU1 GPU2CPU Affinity / GPU0 X NV4 NV40-7 / GPU1 NV4 X NV40 / GPU2 NV4 NV4 X 0-7";
        assertThat(listed(read("topo.txt", text))).endsWith("GPU0 GPU1 4 / GPU0 GPU2 4 / GPU1 GPU2 4");
        assertRefusal(() -> read("topo.txt", THREE.replace("GPU1\tGPU2", "GPU1GPU2")))
                .contains("'GPU1GPU2' has lost a tab");
    }

    @Test
    void aMatrixWithAPartMissingIsRefused() {
        assertRefusal(() -> read("topo.txt", THREE.substring(0, THREE.indexOf("GPU2\tNV1"))))
                .contains("columns for 3 GPUs and rows for 2");
        assertRefusal(() -> read("topo.txt", THREE.replace("GPU1\tNV2\t", "GPU1\tNV2\n")))
                .contains("topo.txt:4", "each row on one line");
    }

    private Network load(String text, String modifiers, LinkOptions options) {
        return NetworkLoader.load(save("topo.txt", text) + modifiers, options, notes::add);
    }

    private static String uniform(int gpus, String cell) {
        StringBuilder text = new StringBuilder();
        for (int gpu = 0; gpu < gpus; gpu++) {
            text.append("GPU" + gpu + (" " + cell).repeat(gpu) + " X" + (" " + cell).repeat(gpus - gpu - 1) + "\n");
        }
        return text.toString();
    }
}
