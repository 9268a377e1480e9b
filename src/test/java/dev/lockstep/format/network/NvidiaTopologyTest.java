package dev.lockstep.format.network;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.network.Network;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NvidiaTopologyTest extends NetworkFileTestBase {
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
                THREE, THREE.replace("\t", "    "), THREE.replace("\033", "").replace("\n", "\r\n"))) {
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
    void aMatrixWithoutNvLinksOrWithAPartMissingIsRefused() {
        assertRefusal(() -> read("topo.txt", uniform(4, "PHB"))).contains("no NVLinks", "switch:4");
        assertRefusal(() -> read("topo.txt", THREE.substring(0, THREE.indexOf("GPU2\tNV1"))))
                .contains("columns for 3 GPUs and rows for 2");
        assertRefusal(() -> read("topo.txt", THREE.replace("GPU1\tNV2\t", "GPU1\tNV2\n")))
                .contains("topo.txt:4", "each row on one line");
    }

    private static String uniform(int gpus, String cell) {
        StringBuilder text = new StringBuilder();
        for (int gpu = 0; gpu < gpus; gpu++) {
            text.append("GPU" + gpu + (" " + cell).repeat(gpu) + " X" + (" " + cell).repeat(gpus - gpu - 1) + "\n");
        }
        return text.toString();
    }
}
