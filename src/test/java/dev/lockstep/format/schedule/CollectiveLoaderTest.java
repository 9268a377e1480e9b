package dev.lockstep.format.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.format.FileTestBase;
import dev.lockstep.network.Families;
import dev.lockstep.schedule.Collective.Pair;
import dev.lockstep.schedule.CollectiveExpression;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CollectiveLoaderTest extends FileTestBase {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "0 1 2 / 3 0",
                "0 -> 1 2 / 3 -> 0",
                "\uFEFFHalo;;\r\n\r\nCount;Receiver;Sender\r\n2;1;0\r\n1;0;3\r\n",
                "Von\tNach\tAnzahl / 0\t1\t2 / 3\t0\t1",
                "src,dst,count / 0.0,1.0,2.0 / 3.0,0.0,1.0",
                "0,1 / 3,0 / 0,1 / 2,2 / 1,3,0"
            })
    void aListAsPeopleSaveItGivesTheCleanPairs(String text) {
        assertThat(pairs(text)).containsExactly(new Pair(0, 1, 2), new Pair(3, 0, 1));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            0 1 / 0 9               | pairs.csv:2: unknown node '9'
            0,1 / src,dst / 1,2     | pairs.csv:1: '0 1' stands above the header
            s7.7 s8.8 / 0 1         | pairs.csv:1: unknown node 's7.7'
            0 s0.0                  | 's0.0' is a switch
            0 1 -1                  | a count must be a whole number
            0 1 / 2                 | '2' is no pair
            from,to,bytes / 0,1,512 | the column 'bytes' is unknown
            sender,receiver         | lists no pairs
            """)
    void aFaultIsNamedWithItsLine(String text, String message) {
        assertRefusal(() -> pairs(text)).contains(message);
    }

    private List<Pair> pairs(String text) {
        return CollectiveLoader.builder(
                        Families.parse("switch:4"),
                        CollectiveExpression.parse("pairs:" + save("pairs.csv", text))
                                .terms()
                                .get(0),
                        List.of(0, 1, 2, 3))
                .build()
                .pairs();
    }
}
