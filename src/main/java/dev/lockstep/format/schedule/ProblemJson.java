package dev.lockstep.format.schedule;

import dev.lockstep.format.Json;
import dev.lockstep.input.InputException;
import dev.lockstep.input.Limit;
import dev.lockstep.input.Names;
import dev.lockstep.network.Families;
import dev.lockstep.network.Network;
import dev.lockstep.network.NetworkBuilder;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.CollectiveBuilder;
import dev.lockstep.schedule.Kind;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.ModelOptions;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** The {@code network}, {@code collective} and {@code model} of a schedule file, in both directions. */
final class ProblemJson {
    private static final List<String> NETWORK_KEYS = List.of("terminals", "switches", "channels");
    private static final List<String> COLLECTIVE_KEYS =
            List.of("kind", "root", "senders", "receivers", "chunks", "pairs", "shift", "blocks");

    private ProblemJson() {}

    static Network readNetwork(Json json, String label) {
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
        json.allowKeys(NETWORK_KEYS);
        NetworkBuilder builder = new NetworkBuilder(label);
        json.get("terminals").texts().forEach(builder::addTerminal);
        ifPresent(json.get("switches"), switches -> switches.texts().forEach(builder::addSwitch));
        for (Json channel : json.get("channels").items()) {
            List<Json> ends = channel.tuple(2, 2, "[from, to]");
            channel.within(() -> builder.addChannel(
                    builder.handle(ends.get(0).text()),
                    builder.handle(ends.get(1).text())));
        }
        return builder.build();
    }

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
        ifPresent(object.get("root"), root -> builder.root(root.text()));
        ifPresent(object.get("senders"), senders -> builder.senders(senders.texts()));
        ifPresent(object.get("receivers"), receivers -> builder.receivers(receivers.texts()));
        ifPresent(object.get("blocks"), blocks -> builder.blocks(blocks.texts()));
        ifPresent(object.get("chunks"), chunks -> builder.chunks(chunks.number(1, Integer.MAX_VALUE)));
        if (Names.fold(kind).equals("pairs") || object.get("pairs").isPresent()) {
            object.get("pairs").items().forEach(pair -> pair.within(() -> addPair(builder, pair)));
        }
        return builder.build();
    }

    static ModelOptions readModel(Json json) {
        ModelOptions options = ModelOptions.NONE;
        for (String key : json.isPresent() ? json.keys() : List.<String>of()) {
            options = options.with(key, json.get(key).text());
        }
        return options;
    }

    /** A node's name as a number if it reads back the same from one, otherwise as a string. */
    static Object name(Network network, int node) {
        String name = network.name(node);
        return name.matches("0|[1-9][0-9]{0,8}") ? Integer.valueOf(name) : name;
    }

    static List<Object> ends(Network network, int channel) {
        return List.of(name(network, network.from(channel)), name(network, network.to(channel)));
    }

    /** The object form, whether or not the network has a spec. */
    static Map<String, Object> of(Network network) {
        List<Object> names =
                names(network, IntStream.range(0, network.nodes()).boxed().toList());
        Map<String, Object> object = new LinkedHashMap<>();
        object.put("terminals", names.subList(0, network.terminals()));
        object.put("switches", names.subList(network.terminals(), network.nodes()));
        object.put(
                "channels",
                IntStream.range(0, network.channels())
                        .mapToObj(channel -> ends(network, channel))
                        .toList());
        return object;
    }

    /** The name alone if the collective has no parameters. */
    static Object of(Collective collective, Network network) {
        Kind kind = collective.kind();

        Map<String, Object> object = new LinkedHashMap<>();
        object.put("kind", collective.toString());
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
        if (collective.chunks() > 1) {
            object.put("chunks", collective.chunks());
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

    static Map<String, Object> of(Model model) {
        Map<String, Object> object = new LinkedHashMap<>();
        object.put("switching", Names.of(model.switching()));
        object.put("ports", model.allPorts() ? "all" : model.ports());
        object.put("duplex", Names.of(model.duplex()));
        object.put("routing", Names.of(model.routing()));
        object.put("sync", Names.of(model.sync()));
        object.put("vcs", model.vcs());
        return object;
    }

    private static List<Object> names(Network network, List<Integer> nodes) {
        return nodes.stream().map(node -> name(network, node)).toList();
    }

    private static void addPair(CollectiveBuilder builder, Json pair) {
        List<Json> parts = pair.tuple(2, 3, "[sender, receiver, count]");
        int count = parts.size() == 2 ? 1 : parts.get(2).number(0, Limit.DELIVERIES.max());
        builder.pair(parts.get(0).text(), parts.get(1).text(), count);
    }

    private static void ifPresent(Json json, Consumer<Json> action) {
        if (json.isPresent()) {
            json.within(() -> action.accept(json));
        }
    }
}
