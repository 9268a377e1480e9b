package dev.lockstep.format.network;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EdgeListTest extends NetworkFileTestBase {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "A B 2 / B C",
                "\uFEFFA B 2\r\nB C\r\n",
                "A\tB\t2\rB\tC",
                "A;B;2 / B;C;",
                "A, B, 2.0 / B, C,",
                "\n# a comment\n\n  A   B 2 # another\n\nB C\n\n",
                "sep=; / \"A\";\"B\";\"2,00\" / ;; / \"B\";\"C\"",
                "from,to,capacity / A,B,2 / B,C,1",
                "Our lab;; / ;; / Capacity (links);Source;Target / 2;A;B / ;B;C",
                "#,from,to,capacity / 1,A,B,2 / 2,B,C,1",
                "Von;Nach;Anzahl / A;B;2 / B;C;1",
                "Node A,Node B / A,B,2 / B,C",
                "My network / ========== / A B 2 / B C",
                "3 node line / u v / A B 2 / B C",
                "A B {'weight': 5, 'capacity': 2} / B C {}",
                "A -- B 2 / B <-> C",
                "A - B 2 / // a comment / B - C",
                "(A, B, 2), / (B, C)",
                "from,to,type,capacity / A,B,nvlink,2 / B,C,1,1",
                "``` / A B 2 / B C / ```"
            })
    void aFileAsPeopleSaveItGivesTheCleanNetwork(String form) {
        for (String names : List.of("1 2 3", "cpu gpu dram", "北京 Köln القاهرة")) {
            String[] name = names.split(" ", -1);
            String text = form.replaceAll("(?<!Node )\\bA\\b", name[0])
                    .replaceAll("(?<!Node )\\bB\\b", name[1])
                    .replaceAll("\\bC\\b", name[2]);
            String clean = "%s / %s %s 2 / %s %s".formatted(names, name[0], name[1], name[1], name[2]);
            assertThat(listed(read("net.edges", text))).isEqualTo(clean);
            assertThat(listed(read("net.csv", text))).isEqualTo(clean);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            10 2 / 2 1                                | 1 2 10 / 1 2 / 2 10
            10 b / b 1                                | 10 b 1 / 10 b / b 1
            1.0 2.0 / 2.000000e+00 ３                 | 1 2 3 / 1 2 / 2 3
            0,1 #one / 1,2#two                        | 0 1 2 / 0 1 / 1 2
            % 3 nodes / % 2 2 / 0 1                   | 0 1 / 0 1
            1.0 1.1                                   | 1.0 1.1 / 1.0 1.1
            0 1; / 1,2 / 2 3 / 3 0;                   | 0 1 2 3 / 0 1 / 0 3 / 1 2 / 2 3
            0,0 0,1                                   | "0,0" "0,1" / "0,0" "0,1"
            a -> b 2 / b->c / c a one-way             | a b c / a -> b 2 / b -> c / c -> a
            from,to,direction / a,b,one-way / b,c,both | a b c / a -> b / b c
            switches: hub / hub g[08-10]              | g08 g09 g10 / switches: hub / g08 hub / g09 hub / g10 hub
            hub [0-1] / 0 1                           | hub 0 1 / hub 0 / hub 1 / 0 1
            a[0-1] b[0-1]                             | a0 b0 a1 b1 / a0 b0 / a1 b1
            switches:hub / a hub / b hub              | a b / switches: hub / a hub / b hub
            Source,Target,Type / a,b,Directed / b,c,Undirected | a b c / a -> b / b c
            (0, 0) (0, 1) {} / (0, 0) (1, 0) {}       | "(0, 0)" "(0, 1)" "(1, 0)" / "(0, 0)" "(0, 1)" / "(0, 0)" "(1, 0)"
            ((0, 0), (0, 1))                          | "(0, 0)" "(0, 1)" / "(0, 0)" "(0, 1)"
            a b / src dst / b src                     | a b src dst / a b / b src / src dst
            cpu nic {} / g0 g1 {} / g1 g2 {}          | cpu nic g0 g1 g2 / cpu nic / g0 g1 / g1 g2
            gpu0 gpu1 / gpu2 gpu3 / gpu3 gpu4         | gpu0 gpu1 gpu2 gpu3 gpu4 / gpu0 gpu1 / gpu2 gpu3 / gpu3 gpu4
            """)
    void linksAreReadWithNothingToRemark(String text, String network) {
        assertThat(listed(read("net.edges", text))).isEqualTo(network);
        assertThat(notes).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            a b / b a              | a b / a b         | link b-a is listed twice or in both directions
            terminals: a b / a b 2 / a b 2 | a b / a b 2 | link a-b is listed twice
            0 1 3 / 1 2 5          | 0 1 2 / 0 1 3 / 1 2 5 | read the third column as the capacity
            0 1 1e-07 / 1 2 2.0    | 0 1 2 / 0 1 / 1 2 | ignored the third column as weights
            0 1 {'weight': 3} / 1 2 {} | 0 1 2 / 0 1 / 1 2 | ignored weight
            a -> b / a -> b        | a b / a -> b      | link a->b is listed twice
            A title / 0 1          | 0 1 / 0 1         | net.edges:1: skipped 'A title' as a title
            from to weight / a b 9 | a b / a b         | ignored weight
            terminals: c b / a b   | c b a / b a       | 'a' is read as a terminal
            switch a / a b         | switch a b / switch a / a b | 'switch' is read as a terminal
            switches: s / a b      | a b / switches: s / a b | the switch 's' has no link
            Our lab / from to / a b | a b / a b        | net.edges:1: skipped 'Our lab' as a title
            cpu mem / g0 g1 / g1 g2 | g0 g1 g2 / g0 g1 / g1 g2 | if it is a link, list its nodes
            x y / a b / b c        | x y a b c / x y / a b / b c | read 'x y' as a link
            3 2 / 0 1 / 1 2        | 0 1 2 3 / 0 1 / 1 2 / 2 3 | counts the nodes and links
            a b / b A              | a b A / a b / b A | 'a' and 'A' are two nodes
            """)
    void theUserIsToldWhatWasNotTakenAsWritten(String text, String network, String note) {
        assertThat(listed(read("net.edges", text))).isEqualTo(network);
        assertThat(notes).singleElement().asString().contains(note);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            0 1 / 1 1                  | net.edges:2: node '1' is linked to itself
            0 1 / 1                    | net.edges:2: '1' is no link
            0-1 / 1 2                  | net.edges:1: '0-1' is no link
            a b x / b c                | net.edges:1: 'a b x' is no link
            Ann Lee E1 {} / Bo E1 {}   | quote a name with blanks
            a -> b -> c                | net.edges:1: 'a -> b -> c' is no link
            0 1 / from to / 2 3        | net.edges:1: '0 1' stands above the header
            0 1 1.5                    | not '1.5'
            0 1 1.5 / 1 2              | not '1.5'
            0 1 2.000                  | not '2.000'
            0 1 2 / 1 0 3              | with capacities 2 and 3
            0 1 1 oneway / 1 2 1 sides | unknown direction 'sides'
            a[0-2] b[0-1]              | differ in length
            a[0-9999] hub              | the limit is 4,096
            from,to / 0,1 / #REF!,2    | net.edges:3: #REF! is a spreadsheet's error
            to,capacity / a,2          | lacks a column
            0,1 / 1,"2 / 2,3           | net.edges:2: a quotation mark is never closed
            from,to                    | lists no links
            ``                         | net.edges is empty
            """)
    void aFaultIsNamedWithItsLine(String text, String message) {
        assertRefusal(() -> read("net.edges", text)).contains(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            node1,node2,weight / 0,1,9 / 1,2,9  | 0 1 2 / 0 1 / 1 2     | ignored weight
            Von,Nach,Bandbreite / 0,1,9 / 1,2,9 | 0 1 2 / 0 1 9 / 1 2 9 | read the third column as the capacity
            """)
    void theUserIsToldWhatBecameOfTheThirdColumnBelowAnUnknownHeader(String text, String network, String note) {
        assertThat(listed(read("net.csv", text))).isEqualTo(network);
        assertThat(notes).last().asString().contains(note);
    }

    @Test
    void utf16IsReadAndALegacyEncodingIsRefused() {
        Path wide = save("wide.txt", "Köln\tBonn\r\n".getBytes(UTF_16));
        assertThat(NetworkLoader.load(wide.toString(), notes::add).names()).containsExactly("Köln", "Bonn");
        Path legacy = save("legacy.csv", "a,Bonn\nKöln,Bonn".getBytes(ISO_8859_1));
        assertRefusal(() -> NetworkLoader.load(legacy.toString(), notes::add)).contains("legacy.csv:2", "UTF-8");
    }

    @Test
    void aNameMayHoldAnyNumberOfRangesAndTheLastRunsFastest() {
        assertThat(NameRange.expand("r[0-1]n[08-09].x")).containsExactly("r0n08.x", "r0n09.x", "r1n08.x", "r1n09.x");
        assertThat(NameRange.expand("[7-7]".repeat(5000))).containsExactly("7".repeat(5000));
    }
}
