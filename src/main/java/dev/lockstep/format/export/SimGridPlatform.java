package dev.lockstep.format.export;

import dev.lockstep.input.InputException;
import dev.lockstep.network.ChannelFigures;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Model.Duplex;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.text.StringEscapeUtils;

/**
 * A schedule's network as a SimGrid platform.
 *
 * <p>SimGrid has one route for a pair of hosts. A pair takes the path on which the schedule sends it the most, or else a
 * shortest one, and parallel channels become one link with their summed bandwidth. Two traits of TCP are off: the cross
 * traffic of its acknowledgements, and its window, which would slow a long link.
 */
final class SimGridPlatform {
    /** For a channel that states none, in a schedule that has no size. */
    private static final ChannelFigures USUAL = new ChannelFigures(10_000_000_000L, 100_000, ChannelFigures.UNSTATED);

    private final Schedule schedule;
    private final Network network;
    private final HostNames hosts;

    SimGridPlatform(Schedule schedule, HostNames hosts) {
        this.hosts = hosts;
        this.schedule = schedule;
        Network stated = schedule.network();
        network = (schedule.collective().isSized()
                        ? stated
                        : stated.withFigures(channel -> stated.figures(channel).over(USUAL)))
                .merged();

        for (int rank = 1; rank < network.terminals(); rank++) {
            requirePath(0, rank);
            requirePath(rank, 0);
        }
    }

    void writePlatform(Writer out) throws IOException {
        out.write("""
                <?xml version="1.0"?>
                <!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd">
                <platform version="4.1">
                  <config>
                    <prop id="network/crosstraffic" value="no"/>
                    <prop id="network/TCP-gamma" value="1e18"/>
                """);
        if (Integer.bitCount(network.terminals()) > 1) {
            // SimGrid's default all-to-all aborts on some sizes unless the ranks are a power of two.
            out.write("    <prop id=\"smpi/alltoall\" value=\"basic_linear\"/>\n");
        }
        out.write("  </config>\n  <zone id=\"lockstep network\" routing=\"Floyd\">\n");
        for (int node = 0; node < network.nodes(); node++) {
            out.write("    " + element(node) + "\n");
        }
        for (int channel = 0; channel < network.channels(); channel++) {
            writeLink(out, channel);
        }
        for (int channel = 0; channel < network.channels(); channel++) {
            writeRoute(out, "route", " symmetrical=\"NO\"", network.from(channel), network.to(channel));
        }
        writeScheduledRoutes(out);
        out.write("  </zone>\n</platform>\n");
    }

    private String element(int node) {
        if (!network.isTerminal(node)) {
            return "<router id=\"" + id(node) + "\"/>";
        }
        String host = "<host id=\"" + id(node) + "\" speed=\"1Gf\"";
        String name = StringEscapeUtils.escapeXml10(network.name(node));
        return hosts.arePlain() ? host + "/>" : host + "><prop id=\"name\" value=\"" + name + "\"/></host>";
    }

    private void writeLink(Writer out, int channel) throws IOException {
        int from = network.from(channel);
        int to = network.to(channel);
        boolean shared = sharesLink(from, to);
        if (!shared || from < to) {
            ChannelFigures forth = network.figures(channel);
            ChannelFigures back = shared ? network.figures(network.opposite(channel)) : forth;
            out.write("    <link id=\"" + link(from, to) + "\" bandwidth=\""
                    + decimal(Math.max(forth.bandwidth(), back.bandwidth()), 9) + "GBps\" latency=\""
                    + decimal(Math.max(forth.latency(), back.latency()), 3) + "ns\"/>\n");
        }
    }

    private static String decimal(long figure, int places) {
        return BigDecimal.valueOf(figure, places).stripTrailingZeros().toPlainString();
    }

    private void writeScheduledRoutes(Writer out) throws IOException {
        Map<Integer, List<Transfer>> byPair = schedule.stream()
                .filter(transfer -> transfer.sender() != transfer.receiver())
                .collect(Collectors.groupingBy(
                        transfer -> transfer.sender() * network.nodes() + transfer.receiver(),
                        TreeMap::new,
                        Collectors.toList()));
        for (List<Transfer> transfers : byPair.values()) {
            int[] path = busiestPath(transfers);
            if (path.length > 2) {
                writeRoute(out, "bypassRoute", "", path);
            }
        }
    }

    /** Of paths that carry as many pieces, the first. */
    private static int[] busiestPath(List<Transfer> transfers) {
        Map<List<Integer>, Integer> pieces = new LinkedHashMap<>();
        transfers.forEach(transfer -> pieces.merge(
                IntStream.of(transfer.path()).boxed().toList(),
                transfer.pieces().size(),
                Integer::sum));
        return Collections.max(pieces.entrySet(), Map.Entry.comparingByValue()).getKey().stream()
                .mapToInt(node -> node)
                .toArray();
    }

    private void writeRoute(Writer out, String tag, String attributes, int... path) throws IOException {
        out.write("    <" + tag + " src=\"" + id(path[0]) + "\" dst=\"" + id(path[path.length - 1]) + "\"" + attributes
                + ">");
        for (int hop = 1; hop < path.length; hop++) {
            out.write("<link_ctn id=\"" + link(path[hop - 1], path[hop]) + "\"/>");
        }
        out.write("</" + tag + ">\n");
    }

    private boolean sharesLink(int from, int to) {
        return schedule.model().duplex() == Duplex.HALF && network.lanes(to, from) > 0;
    }

    private String link(int from, int to) {
        return sharesLink(from, to)
                ? id(Math.min(from, to)) + " and " + id(Math.max(from, to))
                : id(from) + " to " + id(to);
    }

    private String id(int node) {
        return hosts.of(network.name(node));
    }

    private void requirePath(int from, int to) {
        if (!network.distances().reaches(from, to)) {
            throw new InputException("MPI needs a route between any two ranks, and no path leads from '"
                    + network.name(from) + "' to '" + network.name(to) + "' in " + network + ": add a link");
        }
    }
}
