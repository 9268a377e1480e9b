package dev.lockstep.format.schedule;

import dev.lockstep.format.Json;
import dev.lockstep.input.InputException;
import dev.lockstep.input.Limit;
import dev.lockstep.input.Names;
import dev.lockstep.input.Quantities;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Collective.Pair;
import dev.lockstep.schedule.CollectiveBuilder;
import dev.lockstep.schedule.CollectiveExpression;
import dev.lockstep.schedule.Combination;
import dev.lockstep.schedule.Kind;
import dev.lockstep.schedule.Placements;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.math3.fraction.BigFraction;

/**
 * The {@code collective} of a schedule file and its {@code placement}, in both directions. A collective is stated in
 * terminals, however its ranks were placed.
 */
final class CollectiveJson {
    /** Where a file keeps what the user called its collective. A reader of version 1 passes it by. */
    static final String LABEL = "collective-label";

    static final String PLACEMENT = "placement";

    private static final List<String> KEYS =
            List.of("kind", "root", "senders", "receivers", "chunks", "pairs", "shift", "blocks", "bytes", "parts");
    private static final Pattern FRACTION = Pattern.compile("([1-9][0-9]{0,39})/([1-9][0-9]{0,39})");

    private CollectiveJson() {}

    /** Reads the collective of a file, from the members before its transfers. */
    static Collective read(Json json, Network network) {
        if (!json.isObject() && !(json.value() instanceof String)) {
            throw json.mustBe("a name such as \"alltoall\", or an object with a kind");
        }
        Json object = json.isObject() ? json : new Json(json.place(), Map.of("kind", json.text()));
        object.allowKeys(KEYS);
        int chunks = object.get("chunks").isPresent() ? object.get("chunks").number(1, Integer.MAX_VALUE) : 1;
        if (object.get("parts").isPresent()) {
            object.allowKeys(List.of("parts", "chunks"));
            return readParts(object.get("parts"), network, chunks);
        }
        return object.get("kind").text().matches("(?s).*([@=]|[^:]\\+).*")
                ? readExpression(object, network, chunks)
                : readSingle(object, network, chunks);
    }

    private static Collective readExpression(Json object, Network network, int chunks) {
        object.allowKeys(List.of("kind", "chunks", "bytes"));
        CollectiveExpression expression =
                CollectiveExpression.parse(object.get("kind").text());
        if (expression.file() != null) {
            throw new InputException("collective names the file '" + expression.file()
                    + "', and a schedule file stands alone: list its pairs in it, or give --collective");
        }
        return expression.build(
                network,
                bytes(object),
                (term, group) -> new CollectiveBuilder(network, term.name(), group).chunks(chunks));
    }

    private static Collective readParts(Json json, Network network, int chunks) {
        List<List<Collective>> terms = new ArrayList<>();
        double deliveries = 0;
        for (Json term : json.tuple(1, Integer.MAX_VALUE, "an array with an array of groups for each collective")) {
            List<Collective> groups = new ArrayList<>();
            for (Json group : term.tuple(1, Integer.MAX_VALUE, "an array of groups")) {
                group.allowKeys(KEYS.stream()
                        .filter(key -> !key.equals("chunks") && !key.equals("parts"))
                        .toList());
                group.within(() -> groups.add(readSingle(group, network, chunks)));
                deliveries += groups.get(groups.size() - 1).deliveries();
                Limit.DELIVERIES.check("the collective", deliveries);
            }
            term.within(() -> requireTerm(groups, terms));
            terms.add(groups);
        }
        return Combination.of(
                terms.stream().map(term -> term.get(0).toString()).collect(Collectors.joining("+")), terms);
    }

    private static void requireTerm(List<Collective> groups, List<List<Collective>> earlier) {
        Collective first = groups.get(0);
        Set<Integer> taken = new HashSet<>();
        for (Collective group : groups) {
            if (group.kind() != first.kind() || group.bytes() != first.bytes()) {
                throw new InputException("its groups differ in kind or size: list each collective apart");
            }
            if (!group.members().stream().allMatch(taken::add)) {
                throw new InputException("its groups overlap: list each terminal in one of them");
            }
        }
        Collective before =
                earlier.isEmpty() ? null : earlier.get(earlier.size() - 1).get(0);
        if (before != null && before.isSized() != first.isSized()) {
            throw new InputException("some parts have bytes and others none: give all a size, or none");
        }
        if (before != null && before.isPrivate()) {
            throw new InputException("it follows private chunks: list those last, as one part");
        }
    }

    private static Collective readSingle(Json object, Network network, int chunks) {
        Json shift = object.get("shift");
        String kind = object.get("kind").text();
        CollectiveBuilder builder =
                new CollectiveBuilder(network, shift.isPresent() ? kind + ":" + shift.text() : kind);
        object.get("root").ifPresent(root -> builder.root(root.text()));
        object.get("senders").ifPresent(senders -> builder.senders(senders.texts()));
        object.get("receivers").ifPresent(receivers -> builder.receivers(receivers.texts()));
        object.get("blocks").ifPresent(blocks -> builder.blocks(blocks.texts()));
        builder.chunks(chunks).bytes(bytes(object));
        if (Names.fold(kind).equals("pairs") || object.get("pairs").isPresent()) {
            object.get("pairs").items().forEach(pair -> pair.within(() -> addPair(builder, pair)));
        }
        return builder.build();
    }

    private static long bytes(Json object) {
        Json bytes = object.get("bytes");
        return bytes.isPresent() ? bytes.quantity(Quantities::bytes, 1, Quantities.MAX_BYTES) : 0;
    }

    private static void addPair(CollectiveBuilder builder, Json pair) {
        List<Json> parts = pair.tuple(2, 3, "[sender, receiver, count]");
        if (parts.size() == 3 && parts.get(2).isObject()) {
            parts.get(2).allowKeys(List.of("bytes"));
            Matcher fraction = FRACTION.matcher(parts.get(2).get("bytes").text());
            builder.message(
                    parts.get(0).text(),
                    parts.get(1).text(),
                    fraction.matches()
                            ? new BigFraction(new BigInteger(fraction.group(1)), new BigInteger(fraction.group(2)))
                            : new BigFraction(bytes(parts.get(2))));
        } else {
            int count = parts.size() == 2 ? 1 : parts.get(2).number(0, Limit.DELIVERIES.max());
            builder.pair(parts.get(0).text(), parts.get(1).text(), count);
        }
    }

    /** The terminal of each rank, or nothing if the file states none. */
    static List<Integer> readPlacement(Json json, Network network) {
        List<Integer> terminals = new ArrayList<>();
        json.ifPresent(names -> terminals.addAll(Placements.ofNames(network, names.texts())));
        return terminals;
    }

    static List<Object> placement(Collective collective, Network network) {
        return names(network, Placements.ofActiveRanks(collective));
    }

    /** Whether version 1 could hold it. */
    static boolean fitsVersion1(Collective collective) {
        return collective.hasEqualPieces()
                && !collective.isPlaced()
                && !collective.label().contains("@");
    }

    /** The name alone if the collective has no parameters. */
    static Object of(Collective collective, Network network) {
        Map<String, Object> object = collective.isCombined() ? new LinkedHashMap<>() : single(collective, network);
        if (collective.isCombined()) {
            object.put("chunks", collective.chunks());
            object.put(
                    "parts",
                    collective.terms().stream()
                            .map(term -> term.stream()
                                    .map(group -> part(group, network))
                                    .toList())
                            .toList());
        }
        return object.size() == 1 ? collective.labelled("").toString() : object;
    }

    private static Map<String, Object> part(Collective group, Network network) {
        Map<String, Object> object = single(group, network);
        object.remove("chunks");
        return object;
    }

    private static Map<String, Object> single(Collective collective, Network network) {
        Kind kind = collective.kind();
        Map<String, Object> object = new LinkedHashMap<>();
        object.put("kind", collective.labelled("").toString());
        if (collective.root() >= 0) {
            object.put("root", NetworkJson.name(network, collective.root()));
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
                    collective.pairs().stream().map(pair -> pair(pair, network)).toList());
        }
        return object;
    }

    private static List<Object> pair(Pair pair, Network network) {
        BigFraction bytes = pair.bytes();
        Object size = bytes.getDenominator().equals(BigInteger.ONE)
                ? bytes.getNumerator()
                : bytes.getNumerator() + "/" + bytes.getDenominator();
        return List.of(
                NetworkJson.name(network, pair.sender()),
                NetworkJson.name(network, pair.receiver()),
                pair.hasBytes() ? Map.of("bytes", size) : pair.count());
    }

    private static List<Object> names(Network network, List<Integer> nodes) {
        return nodes.stream().map(node -> NetworkJson.name(network, node)).toList();
    }
}
