package dev.lockstep.format.schedule;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.format.FileTestBase;
import dev.lockstep.network.Families;
import dev.lockstep.network.Network;
import dev.lockstep.network.NetworkBuilder;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TrafficTableTest extends FileTestBase {
    private static final Network NUMBERED = Families.parse("switch:3");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "0,1000,0 / 0,0,2000000 / 30,40,0",
                "7 1e3 0 / 0 7 2.000000000000000000e+06 / 30.0 40 7",
                ",1KB, / ,,2 MB / 30B,40",
                "Traffic in run 7 / 0;1000;0 / 0;0;2.000.000 / 30,0;40;-",
                "0,\"1,000\",0 / 0,0,\"2,000,000\" / 30,40,0",
                ",0,1,2 / 0,0,1000,0 / 1,0,0,2000000 / 2,30,40,0",
                "from,2,0,1 / 1,2000000,0,0 / 0,0,0,1000 / 2,0,30,40",
                "0,1,2 / 0,1000,0 / 0,0,2000000 / 30,40,0",
                "0,0,1000,0 / 1,0,0,2000000 / 2,30,40,0",
                "V1 V2 V3 / 1 0 1000 0 / 2 0 0 2000000 / 3 30 40 0",
                "sender,receiver,bytes / 0,1,600 / 1,2,2MB / 2,0,30 / 2,1,40 / 0,1,400 / 1,1,5",
                ",Size (KB),Source,Destination / 0,1,0,1 / 1,2000,1,2 / 2,0.03,2,0 / 3,0.04,2,1"
            })
    void everyFormGivesTheSameMessages(String text) {
        assertThat(read(NUMBERED, text)).isEqualTo("0>1 1000, 1>2 2000000, 2>0 30, 2>1 40");
    }

    @Test
    void cellsAreNamesIfAllAreAndOtherwiseRanks() {
        NetworkBuilder builder = new NetworkBuilder("named");
        Stream.of("2", "1", "gpu").forEach(builder::addTerminal);
        Network named = builder.build();
        assertThat(read(named, "sender,receiver,bytes / 2,gpu,5")).isEqualTo("0>2 5");
        assertThat(read(named, "sender,receiver,bytes / 2,0,5")).isEqualTo("2>0 5");
        assertThat(read(named, ",gpu,1,2 / gpu,0,0,5 / 1,0,0,0 / 2,0,0,0")).isEqualTo("2>0 5");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            0,1 / 1,0                                 | has 2 rows and 2 columns, and switch:3 has 3 terminals
            ,0,1 / 0,0,5 / 1,5,0                      | has 2 rows and 2 columns
            0,5,5,5 / 5,0,5,5 / 5,5,0,5 / 5,5,5,0     | has 4 rows and 4 columns
            0,5 / 5,0 / 5,5                           | has 3 rows and 2 columns
            0,5,5 / 5,0 / 5,5,0                       | :2: the row has 2 figures
            0,5,5 / 5,0,x / 5,5,0                     | :2: 'x' is no size
            0,5,5 / 5,0,-5 / 5,5,0                    | :2: a message must be from 1B
            0,5,5 / 5,0,1.024 / 5,5,0                 | may be a fraction or thousands
            9,0,0 / 0,9,0 / 0,0,9                     | has no bytes for another rank
            sender,receiver,count / 0,1,5             | has no column called bytes
            sender,receiver,bytes / 0,3,5             | :2: a rank on switch:3 must be a whole number from 0 to 2
            sender,receiver,bytes / 0,1               | :2: '0 1' is no message
            """)
    void aFaultGetsOneLine(String text, String message) {
        assertRefusal(() -> read(NUMBERED, text)).contains("bytes.csv", message);
    }

    private String read(Network network, String text) {
        return TrafficTable.read(network, save("bytes.csv", text)).build().pairs().stream()
                .map(pair -> pair.sender() + ">" + pair.receiver() + " " + pair.bytes())
                .collect(joining(", "));
    }
}
