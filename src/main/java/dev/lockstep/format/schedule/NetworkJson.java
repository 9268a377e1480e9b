package dev.lockstep.format.schedule;

import static dev.lockstep.network.ChannelFigures.UNSTATED;

import dev.lockstep.format.Json;
import dev.lockstep.input.InputException;
import dev.lockstep.input.Quantities;
import dev.lockstep.network.ChannelFigures;
import dev.lockstep.network.Families;
import dev.lockstep.network.Network;
import dev.lockstep.network.NetworkBuilder;
import dev.lockstep.schedule.RouterConfig;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The {@code network} of a schedule file, in both directions. The unit is that of the latencies, if there is one. */
final class NetworkJson {
    private static final List<String> KEYS = List.of("terminals", "switches", "channels", "grid");
    private static final List<String> FIGURE_KEYS = List.of("bandwidth", "latency");

    private NetworkJson() {}

    static Network read(Json json, String label, @Nullable FileUnit unit) {
        if (json.value() instanceof String spec) {
            if (spec.matches("[^:]*[./].*")) {
                throw new InputException("network names the file '" + spec + "', and a schedule file stands alone:"
                        + " list the terminals and channels in it, or give --network");
            }
            return Families.parse(spec);
        }
        if (!json.isObject()) {
            throw json.mustBe("a spec such as \"ring:4\", or an object with terminals and channels");
        }
        json.allowKeys(KEYS);
        NetworkBuilder builder = new NetworkBuilder(label);
        json.get("terminals").texts().forEach(builder::addTerminal);
        json.get("switches").ifPresent(switches -> switches.texts().forEach(builder::addSwitch));
        for (Json channel : json.get("channels").items()) {
            List<Json> parts = channel.tuple(2, 3, "[from, to] or [from, to, {\"bandwidth\": ..., \"latency\": ...}]");
            channel.within(() -> builder.addChannel(
                    builder.handle(parts.get(0).text()),
                    builder.handle(parts.get(1).text()),
                    parts.size() == 2 ? ChannelFigures.NONE : readFigures(parts.get(2), unit)));
        }
        Network listed = builder.build();
        requireSummableBandwidths(listed);
        return json.get("grid").isPresent() ? asGrid(json.get("grid").text(), listed) : listed;
    }

    /** The object form, whether or not the network has a spec. A latency that is not in the unit is left out. */
    static Map<String, Object> of(Network network, @Nullable FileUnit unit) {
        List<Object> names = IntStream.range(0, network.nodes())
                .mapToObj(node -> name(network, node))
                .toList();
        Map<String, Object> object = new LinkedHashMap<>();
        if (network.hasFigures()
                && network.grid().isPresent()
                && hasSameChannels(Families.parse(network.label()), network)) {
            object.put("grid", network.label());
        }
        object.put("terminals", names.subList(0, network.terminals()));
        object.put("switches", names.subList(network.terminals(), network.nodes()));
        object.put(
                "channels",
                IntStream.range(0, network.channels())
                        .mapToObj(channel -> channel(network, channel, unit))
                        .toList());
        return object;
    }

    /** The unit in which a network states latencies, or null if it states none. */
    static @Nullable FileUnit latencyUnit(Network network) {
        for (FileUnit unit : FileUnit.values()) {
            if (IntStream.range(0, network.channels()).anyMatch(c -> latency(network.figures(c), unit) != UNSTATED)) {
                return unit;
            }
        }
        return null;
    }

    /** Where only some channels state a latency, the others may have lost theirs. */
    static void noteMissingLatency(Network network, Consumer<String> notes) {
        if (latencyUnit(network) != null) {
            IntStream.range(0, network.channels())
                    .filter(channel -> network.figures(channel).picoseconds() == UNSTATED)
                    .findFirst()
                    .ifPresent(channel -> notes.accept("channel " + network.describe(channel)
                            + " states no latency, so it and any like it take none"));
        }
    }

    private static ChannelFigures readFigures(Json json, @Nullable FileUnit unit) {
        json.allowKeys(FIGURE_KEYS);
        Json bandwidth = json.get("bandwidth");
        Json latency = json.get("latency");
        long rate =
                bandwidth.isPresent() ? bandwidth.quantity(Quantities::bandwidth, 1, Quantities.MAX_BYTES) : UNSTATED;
        if (!latency.isPresent()) {
            return new ChannelFigures(rate, UNSTATED, UNSTATED);
        }
        if (unit == null) {
            throw new InputException(
                    "a latency needs \"version\": 2 and the file's \"unit\": add it as \"cycle\" or \"ps\"");
        }
        return unit == FileUnit.CYCLE
                ? new ChannelFigures(rate, UNSTATED, latency.number(1, RouterConfig.MAX_DELAY))
                : new ChannelFigures(
                        rate, latency.quantity(Quantities::picoseconds, 0, Quantities.MAX_DELAY), UNSTATED);
    }

    private static void requireSummableBandwidths(Network network) {
        long sum = 0;
        for (int channel = 0; network.hasFigures() && channel < network.channels(); channel++) {
            sum = (network.lane(channel) == 0 ? 0 : sum)
                    + network.figures(channel).bandwidth();
            if (sum > Quantities.MAX_BYTES) {
                throw new InputException("the bandwidths up to " + network.describe(channel) + " add up to more than "
                        + Quantities.formatBandwidth((double) Quantities.MAX_BYTES) + ": use fewer or slower channels");
            }
        }
    }

    /** Gives a network its coordinates back, which dimension-order routing needs. */
    private static Network asGrid(String spec, Network listed) {
        Network grid = Families.parse(spec);
        if (!hasSameChannels(grid, listed)) {
            throw new InputException(
                    "network.grid is " + spec + ", whose nodes or channels are not those listed: remove it");
        }
        return grid.withFigures(listed::figures);
    }

    private static boolean hasSameChannels(Network bare, Network network) {
        return bare.equals(network.withFigures(channel -> ChannelFigures.NONE));
    }

    private static List<Object> channel(Network network, int channel, @Nullable FileUnit unit) {
        ChannelFigures stated = network.figures(channel);
        Map<String, Object> figures = new LinkedHashMap<>();
        if (stated.hasBandwidth()) {
            figures.put("bandwidth", stated.bandwidth());
        }
        if (unit != null && latency(stated, unit) != UNSTATED) {
            figures.put("latency", latency(stated, unit));
        }
        List<Object> entry = new ArrayList<>(ends(network, channel));
        if (!figures.isEmpty()) {
            entry.add(figures);
        }
        return entry;
    }

    private static long latency(ChannelFigures figures, FileUnit unit) {
        return unit == FileUnit.CYCLE ? figures.cycles() : figures.picoseconds();
    }

    /** A node's name as a number if it reads back the same from one, otherwise as a string. */
    static Object name(Network network, int node) {
        String name = network.name(node);
        return name.matches("0|[1-9][0-9]{0,8}") ? Integer.valueOf(name) : name;
    }

    static List<Object> ends(Network network, int channel) {
        return List.of(name(network, network.from(channel)), name(network, network.to(channel)));
    }
}
