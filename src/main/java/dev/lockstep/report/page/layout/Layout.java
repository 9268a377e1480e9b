package dev.lockstep.report.page.layout;

import dev.lockstep.network.Network;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The geometry of a network's picture, at a scale at which every node has the radius {@value #RADIUS}. Traffic keeps
 * to the right: the two directions of a link, and its lanes, run side by side.
 */
public final class Layout {
    public static final int RADIUS = 20;

    private static final double LANE_GAP = 0.56 * RADIUS;
    private static final double MIN_LANE_GAP = 0.22 * RADIUS;
    private static final double MAX_COVERED = 0.4;
    private static final double BUNDLE_WIDTH = 1.8 * RADIUS;
    private static final double EJECTION_REACH = 2.4 * RADIUS;
    private static final int EJECTION_DIRECTIONS = 24;

    private final Network network;
    private final List<Point> nodes;
    private final List<Point> arrivals;
    private final List<LinkShape> channels;
    private final double laneGap;

    public Layout(Network network) {
        this.network = network;
        NodePositions positions = LayoutSelector.of(network);
        double scale = RADIUS / radius(positions.nodes());
        nodes = positions.nodes().stream().map(point -> point.times(scale)).toList();
        arrivals =
                positions.arrivals().stream().map(point -> point.times(scale)).toList();
        LinkCurves curves = new LinkCurves(nodes, positions.grid());
        int widest = IntStream.range(0, network.channels())
                .map(channel -> bundle(network.from(channel), network.to(channel)))
                .max()
                .orElse(1);
        List<LinkShape> links = IntStream.range(0, network.channels())
                .mapToObj(channel -> curves.between(node(network.from(channel)), arrival(network.to(channel))))
                .toList();
        laneGap = Math.min(uncrowdedGap(links), BUNDLE_WIDTH / widest);
        channels = IntStream.range(0, network.channels())
                .mapToObj(c -> lane(links.get(c), network.from(c), network.to(c), network.lane(c)))
                .toList();
    }

    public Point node(int node) {
        return nodes.get(node);
    }

    /** Where a node's incoming channels end. One-way stages show each terminal a second time for that. */
    public Point arrival(int node) {
        return arrivals.get(node);
    }

    /** A channel's line, from the rim of one node to the rim of the next. */
    public LinkShape channel(int channel) {
        return channels.get(channel);
    }

    /** The line on which flits leave the network at a node: outwards from its rim, as far from its channels as can be. */
    public LinkShape ejection(int node) {
        Point centre = arrival(node);
        List<Point> taken = IntStream.concat(
                        IntStream.range(0, network.inDegree(node)).map(index -> network.inChannel(node, index)),
                        IntStream.range(network.firstOut(node), network.firstOut(node + 1)))
                .mapToObj(channel ->
                        network.to(channel) == node ? channel(channel).reversed() : channel(channel))
                .map(line -> line.pieces().get(0).get(0))
                .toList();
        Point way = IntStream.range(0, EJECTION_DIRECTIONS)
                .mapToObj(i -> Point.polar(1, 2 * Math.PI * i / EJECTION_DIRECTIONS))
                .max(Comparator.comparingDouble(direction -> taken.stream()
                        .mapToDouble(centre.plus(direction.times(RADIUS))::distance)
                        .min()
                        .orElse(0)))
                .orElseThrow();
        return LinkShape.of(List.of(centre.plus(way.times(RADIUS)), centre.plus(way.times(EJECTION_REACH))));
    }

    /** The line for a hop that has no channel, beyond the lanes that there are. */
    public LinkShape missingChannel(int from, int to) {
        if (node(from).equals(arrival(to))) {
            Point rim = node(from).plus(new Point(0, -RADIUS));
            return LinkShape.of(
                    List.of(rim, rim.plus(new Point(-RADIUS, -RADIUS)), rim.plus(new Point(RADIUS, -RADIUS)), rim));
        }
        return lane(new LinkCurves(nodes, false).between(node(from), arrival(to)), from, to, network.lanes(from, to));
    }

    /** A channel's line less the room for a dot at its start and an arrowhead at its end. */
    public LinkShape shaft(LinkShape channel) {
        return channel.shortened(0.9 * stroke(), 2.4 * stroke());
    }

    /** The width of a line that leaves a gap to the next lane. */
    public double stroke() {
        return 0.5 * laneGap;
    }

    /** Holds all nodes and channels, with a margin for ejections. */
    public BoundingBox box() {
        List<Point> all = Stream.of(
                        nodes.stream(),
                        arrivals.stream(),
                        channels.stream()
                                .flatMap(wire -> wire.pieces().stream())
                                .flatMap(List::stream))
                .flatMap(points -> points)
                .toList();
        return BoundingBox.around(all).grown(EJECTION_REACH);
    }

    /** One lane of a link, cut where it meets the rims of the two nodes. */
    private LinkShape lane(LinkShape link, int from, int to, int lane) {
        double offset = (network.lanes(to, from) + lane - (bundle(from, to) - 1) / 2.0) * laneGap;
        double inside = Math.sqrt(Math.max(0, RADIUS * RADIUS - offset * offset));
        return link.moved(offset).shortened(inside, inside);
    }

    /** Lines thin out where they would otherwise cover too much of the picture. */
    private double uncrowdedGap(List<LinkShape> links) {
        double length = links.stream().mapToDouble(LinkShape::length).sum();
        Point size = BoundingBox.around(nodes).grown(2 * RADIUS).size();
        return Math.max(MIN_LANE_GAP, Math.min(LANE_GAP, MAX_COVERED * size.x() * size.y() / length));
    }

    private int bundle(int from, int to) {
        return network.lanes(from, to) + network.lanes(to, from);
    }

    /** A share of the least distance between nodes. The share grows with the picture, so that labels stay readable. */
    private static double radius(List<Point> nodes) {
        double nearest = Double.MAX_VALUE;
        for (int one = 0; one < nodes.size(); one++) {
            for (int other = 0; other < one; other++) {
                nearest = Math.min(nearest, nodes.get(one).distance(nodes.get(other)));
            }
        }
        Point size = BoundingBox.around(nodes).size();
        boolean roomy = nodes.size() < 0.5 * (size.x() / nearest + 1) * (size.y() / nearest + 1);
        double wanted = Math.max(0.7 * size.x(), size.y()) / 22;
        return Math.max(0.19 * nearest, Math.min(wanted, (roomy ? 0.33 : 0.22) * nearest));
    }
}
