package dev.lockstep.format.export;

import dev.lockstep.input.InputException;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Model.Duplex;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import java.io.IOException;
import java.io.Writer;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.text.StringEscapeUtils;

/**
 * A schedule's network as a SimGrid platform, and the host file that puts each rank on its terminal.
 *
 * <p>SimGrid has one route for a pair of hosts. A pair takes the path of its first transfer in the schedule, or else a
 * shortest one, and parallel channels become one link with their summed bandwidth. Cross traffic is off: it stands
 * for the acknowledgements of TCP, which would contend with the transfers that run the other way.
 */
final class SimGridPlatform {
    private static final int GIGABYTES_A_SECOND = 10;
    private static final String LATENCY = "100ns";

    private final Schedule schedule;
    private final Network network;
    private final boolean plainNames;

    SimGridPlatform(Schedule schedule) {
        this.schedule = schedule;
        network = schedule.network();
        plainNames = network.names().stream().allMatch(name -> name.matches("[A-Za-z0-9][A-Za-z0-9_.-]*"));
        for (int rank = 1; rank < network.terminals(); rank++) {
            requirePath(0, rank);
            requirePath(rank, 0);
        }
    }

    void writeHosts(Writer out) throws IOException {
        for (int rank = 0; rank < network.terminals(); rank++) {
            out.write(id(rank) + "\n");
        }
    }

    void writePlatform(Writer out) throws IOException {
        out.write("""
                <?xml version="1.0"?>
                <!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd">
                <platform version="4.1">
                  <config><prop id="network/crosstraffic" value="no"/></config>
                  <zone id="lockstep network" routing="Floyd">
                """);
        for (int node = 0; node < network.nodes(); node++) {
            out.write("    " + element(node) + "\n");
        }
        int[] connections = IntStream.range(0, network.channels())
                .filter(channel -> network.lane(channel) == 0)
                .toArray();
        for (int channel : connections) {
            writeLink(out, network.from(channel), network.to(channel));
        }
        for (int channel : connections) {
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
        return plainNames ? host + "/>" : host + "><prop id=\"name\" value=\"" + name + "\"/></host>";
    }

    private void writeLink(Writer out, int from, int to) throws IOException {
        boolean shared = sharesLink(from, to);
        if (!shared || from < to) {
            int lanes = Math.max(network.lanes(from, to), shared ? network.lanes(to, from) : 0);
            out.write("    <link id=\"" + link(from, to) + "\" bandwidth=\"" + lanes * GIGABYTES_A_SECOND
                    + "GBps\" latency=\"" + LATENCY + "\"/>\n");
        }
    }

    private void writeScheduledRoutes(Writer out) throws IOException {
        BitSet routed = new BitSet();
        for (List<Transfer> step : schedule.steps()) {
            for (Transfer transfer : step) {
                int pair = transfer.sender() * network.nodes() + transfer.receiver();
                if (!routed.get(pair) && transfer.hops() > 1 && transfer.sender() != transfer.receiver()) {
                    writeRoute(out, "bypassRoute", "", transfer.path());
                }
                routed.set(pair);
            }
        }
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

    /** A host file gives spaces and colons a meaning, so other than plain names give way to numbers. */
    private String id(int node) {
        return plainNames ? network.name(node) : "node" + node;
    }

    private void requirePath(int from, int to) {
        if (!network.distances().reaches(from, to)) {
            throw new InputException("MPI needs a route between any two ranks, and no path leads from '"
                    + network.name(from) + "' to '" + network.name(to) + "' in " + network + ": add a link");
        }
    }
}
