package dev.lockstep.format.schedule;

import dev.lockstep.format.Json;
import dev.lockstep.input.Limit;
import dev.lockstep.input.Names;
import dev.lockstep.input.Quantities;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.CollectiveBuilder;
import dev.lockstep.schedule.Kind;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The {@code collective} of a schedule file and the names of its nodes, in both directions. */
final class ProblemJson {

    private static final List<String> COLLECTIVE_KEYS =
            List.of("kind", "root", "senders", "receivers", "chunks", "pairs", "shift", "blocks", "bytes");

    private ProblemJson() {}

    static Collective readCollective(Json json, Network network) {
        if (!json.isObject() && !(json.value() instanceof String)) {
            throw json.mustBe("a name such as \"alltoall\", or an object with a kind");
        }
        Json object = json.isObject() ? json : new Json(json.place(), Map.of("kind", json.text()));
        object.allowKeys(COLLECTIVE_KEYS);
        Json shift = object.get("shift");
        String kind = object.get("kind").text();
        CollectiveBuilder builder =
                new CollectiveBuilder(network, shift.isPresent() ? kind + ":" + shift.text() : kind);
        object.get("root").ifPresent(root -> builder.root(root.text()));
        object.get("senders").ifPresent(senders -> builder.senders(senders.texts()));
        object.get("receivers").ifPresent(receivers -> builder.receivers(receivers.texts()));
        object.get("blocks").ifPresent(blocks -> builder.blocks(blocks.texts()));
        builder.chunks(1);
        object.get("chunks").ifPresent(chunks -> builder.chunks(chunks.number(1, Integer.MAX_VALUE)));
        object.get("bytes")
                .ifPresent(bytes -> builder.bytes(bytes.quantity(Quantities::bytes, 1, Quantities.MAX_BYTES)));
        if (Names.fold(kind).equals("pairs") || object.get("pairs").isPresent()) {
            object.get("pairs").items().forEach(pair -> pair.within(() -> addPair(builder, pair)));
        }
        return builder.build();
    }

    /** A node's name as a number if it reads back the same from one, otherwise as a string. */
    static Object name(Network network, int node) {
        String name = network.name(node);
        return name.matches("0|[1-9][0-9]{0,8}") ? Integer.valueOf(name) : name;
    }

    static List<Object> ends(Network network, int channel) {
        return List.of(name(network, network.from(channel)), name(network, network.to(channel)));
    }

    /** The name alone if the collective has no parameters. */
    static Object of(Collective collective, Network network) {
        Kind kind = collective.kind();

        Map<String, Object> object = new LinkedHashMap<>();
        object.put("kind", collective.labelled("").toString());
        if (collective.root() >= 0) {
            object.put("root", name(network, collective.root()));
        }
        if (!kind.listsPairs() && !kind.fromRoot() && collective.senders().size() < network.terminals()) {
            object.put("senders", names(network, collective.senders()));
        }
        if (!kind.listsPairs() && !kind.toRoot() && collective.receivers().size() < network.terminals()) {
            object.put("receivers", names(network, collective.receivers()));
        }
        if (kind == Kind.ALLREDUCE && !collective.blocks().equals(collective.receivers())) {
            object.put("blocks", names(network, collective.blocks()));
        }
        if (collective.chunks() > 1 || collective.isSized()) {
            object.put("chunks", collective.chunks());
        }
        if (collective.isSized()) {
            object.put("bytes", collective.bytes());
        }
        if (kind == Kind.PAIRS) {
            object.put(
                    "pairs",
                    collective.pairs().stream()
                            .map(p -> List.of(name(network, p.sender()), name(network, p.receiver()), p.count()))
                            .toList());
        }
        return object.size() == 1 ? collective.toString() : object;
    }

    private static List<Object> names(Network network, List<Integer> nodes) {
        return nodes.stream().map(node -> name(network, node)).toList();
    }

    private static void addPair(CollectiveBuilder builder, Json pair) {
        List<Json> parts = pair.tuple(2, 3, "[sender, receiver, count]");
        int count = parts.size() == 2 ? 1 : parts.get(2).number(0, Limit.DELIVERIES.max());
        builder.pair(parts.get(0).text(), parts.get(1).text(), count);
    }
}
