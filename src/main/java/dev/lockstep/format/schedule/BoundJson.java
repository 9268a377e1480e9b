package dev.lockstep.format.schedule;

import dev.lockstep.format.Json;
import dev.lockstep.input.InputException;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Bound;
import dev.lockstep.schedule.Certificate;
import dev.lockstep.schedule.Problem;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The {@code bound} of a schedule file, in both directions. It is only a claim, so a malformed one never stops the
 * schedule from being read: the user is told, and an unreadable certificate becomes one with no lengths, which fails
 * its check.
 */
final class BoundJson {
    private BoundJson() {}

    static Map<String, Object> of(Bound bound, Problem problem) {
        Network network = problem.network();
        String timeKey = timeKey(problem);
        Map<String, Object> object = new LinkedHashMap<>();
        object.put("kind", bound.kind());
        object.put(timeKey, bound.time());
        object.put("reason", bound.reason());
        if (!bound.bottleneck().isEmpty()) {
            object.put(
                    "bottleneck",
                    bound.bottleneck().stream()
                            .map(channel -> withLane(network, channel))
                            .toList());
        }
        Certificate certificate = bound.certificate();
        if (certificate != null) {
            Map<String, Object> evidence = new LinkedHashMap<>();
            evidence.put(timeKey, certificate.time());
            evidence.put(
                    "lengths",
                    IntStream.range(0, certificate.lengths().size())
                            .mapToObj(c ->
                                    endsAnd(network, c, certificate.lengths().get(c)))
                            .toList());
            putPorts(evidence, "sendPorts", certificate.sendLengths(), network);
            putPorts(evidence, "receivePorts", certificate.receiveLengths(), network);
            object.put("certificate", evidence);
        }
        return object;
    }

    static @Nullable Bound read(Json json, Problem problem, Consumer<String> notes) {
        if (!json.isPresent()) {
            return null;
        }
        try {
            long time = time(json.get(timeKey(problem)), problem);
            Json evidence = json.get("certificate");
            return new Bound(
                    textOr(json.get("kind"), "claimed"),
                    time,
                    textOr(json.get("reason"), "the file says so"),
                    bottleneck(json.get("bottleneck"), problem.network(), notes),
                    evidence.isPresent() ? certificate(evidence, time, problem, notes) : null);
        } catch (InputException e) {
            notes.accept("ignored the file's bound: " + e.getMessage());
            return null;
        }
    }

    private static List<Integer> bottleneck(Json json, Network network, Consumer<String> notes) {
        List<Integer> channels = new ArrayList<>();
        try {
            for (Json entry : json.isPresent() ? json.items() : List.<Json>of()) {
                List<Json> parts = entry.tuple(2, 3, "[from, to] or [from, to, lane]");
                int lane = parts.size() == 2 ? 0 : parts.get(2).number(0, network.channels());
                channels.add(channel(entry, lane, network));
            }
            return channels;
        } catch (InputException e) {
            notes.accept("ignored the file's bottleneck: " + e.getMessage());
            return List.of();
        }
    }

    private static Certificate certificate(Json json, long claimed, Problem problem, Consumer<String> notes) {
        Network network = problem.network();
        try {
            Json time = json.get(timeKey(problem));
            return new Certificate(
                    lengths(json.get("lengths"), network),
                    portLengths(json.get("sendPorts"), network),
                    portLengths(json.get("receivePorts"), network),
                    time.isPresent() ? time(time, problem) : claimed);
        } catch (InputException e) {
            notes.accept("the file's certificate is malformed: " + e.getMessage());
            return new Certificate(List.of(), claimed);
        }
    }

    /** Entries for the same two nodes go to their lanes in turn. A channel without an entry has length 0. */
    private static List<Long> lengths(Json json, Network network) {
        long[] lengths = new long[network.channels()];
        int[] lanesSeen = new int[network.channels()];
        for (Json entry : json.items()) {
            long length = length(entry.tuple(3, 3, "[from, to, length]").get(2));
            int lane = lanesSeen[channel(entry, 0, network)]++;
            lengths[channel(entry, lane, network)] = length;
        }
        return Arrays.stream(lengths).boxed().toList();
    }

    /** A terminal without an entry has length 0. */
    private static List<Long> portLengths(Json json, Network network) {
        if (!json.isPresent()) {
            return List.of();
        }
        long[] lengths = new long[network.terminals()];
        for (Json entry : json.items()) {
            List<Json> parts = entry.tuple(2, 2, "[terminal, length]");
            int terminal = network.find(parts.get(0).text());
            if (terminal < 0 || !network.isTerminal(terminal)) {
                throw parts.get(0).mustBe("a terminal of the network");
            }
            lengths[terminal] = length(parts.get(1));
        }
        return Arrays.stream(lengths).boxed().toList();
    }

    private static void putPorts(Map<String, Object> evidence, String key, List<Long> lengths, Network network) {
        if (!lengths.isEmpty()) {
            evidence.put(
                    key,
                    IntStream.range(0, lengths.size())
                            .mapToObj(terminal -> List.of(NetworkJson.name(network, terminal), lengths.get(terminal)))
                            .toList());
        }
    }

    private static String timeKey(Problem problem) {
        return problem.model().isTimed() ? "time" : "steps";
    }

    private static long time(Json json, Problem problem) {
        return json.longNumber(0, problem.model().isTimed() ? Long.MAX_VALUE : Integer.MAX_VALUE);
    }

    /** Its range is for the checker to judge. */
    private static long length(Json json) {
        return json.longNumber(Long.MIN_VALUE, Long.MAX_VALUE);
    }

    private static int channel(Json entry, int lane, Network network) {
        List<Json> parts = entry.items();
        int from = network.find(parts.get(0).text());
        int to = network.find(parts.get(1).text());
        if (from < 0 || to < 0 || lane >= network.lanes(from, to)) {
            throw entry.mustBe("a channel of the network");
        }
        return network.channel(from, to) + lane;
    }

    private static List<Object> withLane(Network network, int channel) {
        int lane = network.lane(channel);
        return lane == 0 ? NetworkJson.ends(network, channel) : endsAnd(network, channel, lane);
    }

    private static List<Object> endsAnd(Network network, int channel, Number number) {
        List<Object> entry = new ArrayList<>(NetworkJson.ends(network, channel));
        entry.add(number);
        return entry;
    }

    private static String textOr(Json json, String fallback) {
        return json.value() instanceof String text ? text : fallback;
    }
}
