package dev.lockstep.format.network;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DotReaderTest extends NetworkFileTestBase {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            graph { a -- b -- é [capacity=2] }                 | a b é / a b 2 / b é 2
            /* graph */ digraph { a -> b; b -> c [dir=both] }  | a b c / a -> b / b c
            graph { a; b; s [type=switch]; s -- {a, "b" c} }   | a b c / switches: s / a s / b s / c s
            graph { {a b} -- c; node [type=switch]; {a} -- s } | a b c / switches: s / a c / a s / b c
            graph { a--"b-1" [label="x->y", color=red] }       | a b-1 / a b-1
            graph { s, t [type=switch]; a -- s -- t -- b }     | a b / switches: s t / a s / b t / s t
            graph { a [label="x" + "y"]; a -- "b" + "c" }      | a bc / a bc
            graph { "lo\\ / ng" -- "say \\"x\\"" }             | long "say ""x""\" / long "say ""x""\"
            strict graph { a -- b; b -- a [capacity=2] }       | a b / a b 2
            strict digraph { a -> b; b -> a [lanes=2] }        | a b / a -> b / b -> a 2
            graph { a -- {b -- c} }                            | a b c / a b / a c / b c
            graph { {edge [lanes=2] a -- b} b -- c }           | a b c / a b 2 / b c
            graph { subgraph x {a} subgraph x {b} -- c }       | a b c / a c / b c
            Graph G { rankdir=LR a:p:n -- b:s [pos="1,2"] };   | a b / a b
            graph { a [label=<<b>x<i>y</i></b>>] # -- / a -- b }   | a b / a b
            graph { 0 [name=cpu] 1 [name=gpu] 1 -- 0 [bw=NaN] }    | cpu gpu / cpu gpu
            graph { a -- b [Bandwidth="5GB/s"][latency_us=2] }     | a b / a b 5GB/s 2us
            """)
    void dotIsReadAsGraphvizReadsIt(String text, String network) {
        assertThat(listed(read("net.dot", text))).isEqualTo(network);
        assertThat(listed(read("pasted.txt", text))).isEqualTo(network);
        assertThat(notes).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            a -- b [lanes=4]; b -- c [bandwidth=400] | a b c / a b 4 / b c | ignored each bandwidth that has no unit
            a -- b [weight=3, cost=2, style=bold]    | a b / a b           | ignored cost, weight;
            a -- b [label="100 Gb/s"]                | a b / a b           | ignored label;
            a -- b; b [type=Router]                  | a b / a b           | 'b' has the type 'Router'
            a -- b; b [latency="1us"]                | a b / a b           | latencies of nodes, such as 'b'
            a -- b; a -- b                           | a b / a b           | counted once
            """)
    void whatCouldChangeTheAnswerIsRemarked(String statements, String network, String note) {
        assertThat(listed(read("net.dot", "graph { " + statements + " }"))).isEqualTo(network);
        assertThat(notes).singleElement().asString().contains(note);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            graph { a -- b / a -- a }         | net.dot:2: node 'a' is linked to itself
            graph { a -- b; b --              | truncated
            graph { / gpu-0 -- gpu-1 }        | net.dot:2: DOT splits a name at a hyphen
            graph { a -> b }                  | a graph has no -> edges
            digraph { a -- b }                | a digraph has no -- edges
            graph { a -- b } graph { c -- d } | a second graph begins
            graph { a -- b } c -- d }         | text follows the graph's closing brace
            graph { a -- b [bw=5GB/s] }       | not '/s]': mend that, or put the name or value in double quotation marks
            graph { / a -- "b }               | net.dot:2: this is not valid DOT: a quotation mark is never closed
            graph { a -- <b }                 | a < is never closed
            graph { a -- b [dir=bth] }        | did you mean 'both'
            a -- b                            | expected graph or digraph
            """)
    void aFaultIsNamedWithItsLine(String text, String message) {
        assertRefusal(() -> read("net.dot", text)).contains(message);
    }

    @Test
    void deepNestingAndHugeProductsAreRefused() {
        assertRefusal(() -> read("net.dot", "graph " + "{".repeat(3_000) + "a -- b" + "}".repeat(3_000)))
                .contains("nested more than 200 deep");
        String nodes = IntStream.range(0, 600).mapToObj(Integer::toString).collect(Collectors.joining(" ", "{", "}"));
        assertRefusal(() -> read("net.dot", "graph {" + nodes + "--" + nodes + "}"))
                .contains("the limit is 262,144");
    }
}
