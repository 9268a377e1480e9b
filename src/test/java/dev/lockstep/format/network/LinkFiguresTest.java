package dev.lockstep.format.network;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.network.ChannelFigures;
import dev.lockstep.network.Network;
import dev.lockstep.network.RandomNetworks;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LinkFiguresTest extends NetworkFileTestBase {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "0 1 12.5GB/s 0.35us / 1 -> 2 2 25GB/s 0us",
                "0 1 350ns 100Gbps / 1->2 2 200Gb/s 0",
                "0 1 12.5 GB/s 0.35 µs / 1 2 25 GB/s 0 us 2 one-way",
                "0,1,,,12.5GB/s,0.35us / 1,2,2,one-way,25GB/s,0",
                "Our 100 Gb/s cluster / 0 1 12.5GB/s 0.35us / 1 -> 2 2 25GB/s 0us",
                "from,to,bandwidth,latency,lanes,direction / 0,1,12.5GB/s,0.35us / 1,2,25 GB/s,0,2,one-way",
                "Latency [ns];Bandwidth (GB/s);From;To;Links;Oneway / 350;12,5;0;1 / 0;25;1;2;2;yes",
                "from,to,bw（GB/s）,delay（µs）,lanes,oneway / 0,1,１２.５,0.35 / 1,2,25,0,2,yes",
                "src,dst,bw_gbps,delay_us,count,directed / 0,1,100,0.35 / 1,2,2E+02,0,2,true",
                "from to capacity (Gb/s) latency (us) lanes oneway / 0 1 100 0,350 / 1 2 200 0 2 yes",
                "from to bandwidth latency lanes oneway / 0 1 12.5 GB/s 0.35 us 1 no / 1 2 25GB/s 0 2 yes",
                "Von;Nach;Bandbreite in GB/s;Latenz (us);lanes;oneway / 0;1;12,5;0,35 / 1;2;25;0;2;yes",
                "0 1 {'bandwidth': '12.5GB/s', 'latency_ns': 350} / 1 -> 2 {'lanes': 2, 'bw_GBps': 25.0, 'delay': 0}"
            })
    void figuresAreKnownByTheirUnitsOrTheirHeadings(String text) {
        for (FigureUse use : List.of(FigureUse.BYTES, FigureUse.STEPS, FigureUse.DESCRIPTION)) {
            assertThat(listed(read("net.edges", text, use)))
                    .isEqualTo("0 1 2 / 0 1 12.5GB/s 0.35us / 1 -> 2 2 25GB/s 0us");
        }
    }

    @Test
    void parallelLinksEachHaveTheFigures() {
        Network network = read("net.edges", "0 1 2 25GB/s 0.7us", FigureUse.BYTES);
        assertThat(network.merged().figures(0))
                .isEqualTo(new ChannelFigures(50_000_000_000L, 700_000, ChannelFigures.UNSTATED));
        assertThat(notes).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            CYCLES      | from to latency / 0 1 6 / 1 2    | 0 1 6cycles / 1 2        |
            CYCLES      | 0 1 6cycles / 1 2 1 cycle        | 0 1 6cycles / 1 2 1cycles |
            CYCLES      | 0 1 5GB/s 2us / 1 2              | 0 1 / 1 2                | since cycles are counted
            STEPS       | from to latency / 0 1 6 / 1 2 0  | 0 1 / 1 2                | ignored each latency that has no unit
            STEPS       | from to bw / 0 1 400 / 1 2 fast  | 0 1 / 1 2                | such as '400' on link 0-1
            STEPS       | 0 1 5GB/s / 1 2 5GB/s            | 0 1 5GB/s / 1 2 5GB/s    |
            STEPS       | 0 1 5GB/s / 1 2 1GB/s            | 0 1 5GB/s / 1 2 1GB/s    | --size would use
            STEPS       | 0 1 6cycles / 1 2                | 0 1 6cycles / 1 2        | --sync timed would use
            DESCRIPTION | 0 1 5GB/s / 1 2 1GB/s            | 0 1 5GB/s / 1 2 1GB/s    |
            DESCRIPTION | 0 1 1GB/s / 0 1 5GB/s / 1 2      | 0 1 5GB/s / 1 2          | the highest bandwidth was kept
            BYTES       | 0 1 5GB/s 1us / 1 2 1GB/s        | 0 1 5GB/s 1us / 1 2 1GB/s | link 1-2 states no latency
            """)
    void theUseDecidesWhatStaysAndWhatIsRemarked(FigureUse use, String text, String links, String note) {
        assertThat(listed(read("net.edges", text, use))).isEqualTo("0 1 2 / " + links);
        if (note == null) {
            assertThat(notes).isEmpty();
        } else {
            assertThat(notes).singleElement().asString().contains(note);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            BYTES  | from to bandwidth / a b 400  | net.edges:2: the bandwidth of link a-b must be a bandwidth with its unit
            BYTES  | a b 1us 400                  | the bandwidth of link a-b must be a bandwidth with its unit
            BYTES  | a b 400 1us                  | link a-b has no bandwidth
            BYTES  | a b 12.5 1us                 | not '12.5': give a bandwidth its unit
            BYTES  | a b 50GB 1us                 | not '50GB': give a bandwidth its unit
            BYTES  | a b 50 0.5                   | figures with their units
            BYTES  | a b 0GB/s                    | the bandwidth of link a-b must be above zero
            BYTES  | a b 1,500GB/s                | not '1,500GB/s'
            BYTES  | from;to;bw_GBps / a;b;1.200 / b;c;12,5 | is ambiguous
            BYTES  | a -> b 1GB/s -1us            | the latency of link a->b must be from 0
            BYTES  | a b 1GB/s 5                  | the latency of link a-b must be a time with its unit
            BYTES  | a b 1GB/s / b c              | link b-c has no bandwidth
            BYTES  | a b 1GB/s 6cycles            | link a-b has its latency in cycles
            BYTES  | a b 1GB/s / b a 2GB/s        | listed twice, with different figures
            BYTES  | a b 1GB/s 2GB/s              | no link
            BYTES  | a b 2 600TB/s                | add up to more than
            STEPS  | a b 6cycles / b c 1us        | link a-b has its latency in cycles and link b-c in seconds
            STEPS  | a b 0cycles                  | from 1 to 1000
            CYCLES | from to latency / a b 1001   | the latency of link a-b in cycles must be a whole number from 1 to 1000
            CYCLES | a b 2.5cycles                | not '2.5'
            """)
    void aBadFigureIsRefusedWithItsLink(FigureUse use, String text, String message) {
        assertRefusal(() -> read("net.edges", text, use)).contains(message);
    }

    @Test
    void theOptionsFillInForLinksThatStateNone() {
        LinkOptions options = new LinkOptions(FigureUse.BYTES, "50GB/s", "0.5us");
        assertThat(listed(NetworkLoader.load(
                        save("net.edges", "0 1 1GB/s / 1 2 0us").toString(), options, notes::add)))
                .isEqualTo("0 1 2 / 0 1 1GB/s 0.5us / 1 2 50GB/s 0us");
        Network family = NetworkLoader.load("mesh:2x2", options, notes::add);
        assertThat(family.grid()).isPresent();
        assertThat(family.figures(7)).isEqualTo(new ChannelFigures(50_000_000_000L, 500_000, ChannelFigures.UNSTATED));
        assertThat(listed(NetworkLoader.load("mesh:2", new LinkOptions(FigureUse.CYCLES, null, "4"), notes::add)))
                .isEqualTo("0 1 / 0 1 4cycles");
        assertThat(notes).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            BYTES  |        |         | as in --bandwidth 50GB/s
            BYTES  | 50     |         | --bandwidth must be a bandwidth with its unit
            BYTES  | 50GB/s | 2       | --latency must be a time with its unit
            BYTES  | 50GB/s | 2cycles | --size needs a time
            CYCLES |        | 2us     | cycles are counted
            """)
    void aBadOptionIsRefused(FigureUse use, String bandwidth, String latency, String message) {
        assertRefusal(() -> NetworkLoader.load("ring:4", new LinkOptions(use, bandwidth, latency), notes::add))
                .contains(message);
    }

    @ParameterizedTest
    @ValueSource(strings = {"edges", "csv", "dot", "graphml", "gml"})
    void randomFiguresReadBackEqual(String extension) {
        Random random = new Random(3);
        Path file = folder.resolve("net." + extension);
        for (int trial = 0; trial < 20; trial++) {
            Network bare = RandomNetworks.any(random, 8);
            int none = ChannelFigures.UNSTATED;
            boolean inCycles = trial % 2 == 0;
            List<ChannelFigures> kinds = List.of(
                    ChannelFigures.NONE,
                    new ChannelFigures(1 + random.nextLong(1L << random.nextInt(1, 49)), none, none),
                    new ChannelFigures(none, inCycles ? none : 0, inCycles ? 1 : none),
                    new ChannelFigures(
                            53_687_091_200L, inCycles ? none : random.nextInt(1 << 30), inCycles ? 1_000 : none));
            Network network = bare.withFigures(c -> kinds.get((bare.from(c) + 2 * bare.to(c)) % kinds.size()));
            NetworkLoader.write(network, file, notes::add);
            assertThat(NetworkLoader.load(file.toString(), LinkOptions.of(FigureUse.DESCRIPTION), notes::add))
                    .isEqualTo(network);
        }
        assertThat(notes).isEmpty();
    }
}
