package dev.lockstep.format.network;

import dev.lockstep.input.Names;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * What a file says of a link besides its ends, as typed. An empty text says nothing. A column of an edge list and an
 * attribute of a graph file mean the same if they have the same name.
 */
record LinkAttributes(String capacity, String direction, String bandwidth, String latency) {
    static final String CAPACITY = "capacity cap lanes links channels count multiplicity";
    static final String DIRECTION = "direction oneway directed";
    private static final String BANDWIDTH = "bandwidth bw speed rate datarate linkbandwidth linkspeed";
    private static final String LATENCY = "latency delay lat linklatency";

    /** The Internet Topology Zoo has LinkSpeedRaw in bits a second, or LinkSpeed with a prefix in LinkSpeedUnits. */
    private static final String ZOO_SPEED = "LinkSpeed";

    /** A name and the unit after it: {@code latency (us)}, {@code latency_us}, {@code latency in us}. */
    private static final Pattern HEADING =
            Pattern.compile("(.+?)(?:\\h+in)?[\\h_\\-/,(\\[]+(?:in\\h+)?([\\p{L}/]+)[)\\]]?");

    private static final List<String> ONE_WAY = List.of("one-way", "oneway", "one way", "directed", "yes", "true", "1");
    private static final List<String> BOTH_WAYS =
            List.of("both", "two-way", "undirected", "bidirectional", "no", "false", "0", "");

    /** Reads values by their names, of which the first for each meaning counts. The other names go to {@code ignored}. */
    static LinkAttributes named(Map<String, String> values, Consumer<String> ignored) {
        Map<String, String> meant = new HashMap<>();
        String raw = values.getOrDefault(ZOO_SPEED + "Raw", "");
        String prefix = values.getOrDefault(ZOO_SPEED + "Units", "");
        if (!raw.isEmpty()) {
            meant.put(BANDWIDTH, withUnit(raw, "b/s"));
        } else if (!prefix.isEmpty()) {
            meant.put(
                    BANDWIDTH, withUnit(values.getOrDefault(ZOO_SPEED, ""), prefix.replaceFirst("^[kKMGT]$", "$0b/s")));
        }
        boolean fromZoo = !meant.isEmpty();
        values.forEach((heading, value) -> {
            if (value.isEmpty() || (fromZoo && heading.startsWith(ZOO_SPEED))) {
                return;
            }
            String name = Normalizer.normalize(heading, Normalizer.Form.NFKC);
            String unit = unit(name);
            String typed = withUnit(Normalizer.normalize(value, Normalizer.Form.NFKC), unit);
            String meaning =
                    meaning(unit.isEmpty() ? name : HEADING.matcher(name).replaceFirst("$1"), typed);
            if (meaning.isEmpty() || meant.putIfAbsent(meaning, typed) != null) {
                ignored.accept(heading);
            }
        });
        return new LinkAttributes(
                meant.getOrDefault(CAPACITY, ""),
                meant.getOrDefault(DIRECTION, ""),
                meant.getOrDefault(BANDWIDTH, ""),
                meant.getOrDefault(LATENCY, ""));
    }

    /** The unit that a heading ends in, or an empty text. */
    static String unit(String heading) {
        Matcher parts = HEADING.matcher(heading);
        return parts.matches() && !FigureParser.isUnit(heading) && FigureParser.isUnit(parts.group(2))
                ? parts.group(2)
                : "";
    }

    static boolean isDirection(String typed) {
        return ONE_WAY.contains(Names.fold(typed)) || BOTH_WAYS.contains(Names.fold(typed));
    }

    /** These attributes, and the weaker ones where these are silent. */
    LinkAttributes over(LinkAttributes weaker) {
        return new LinkAttributes(
                StringUtils.defaultIfEmpty(capacity, weaker.capacity),
                StringUtils.defaultIfEmpty(direction, weaker.direction),
                StringUtils.defaultIfEmpty(bandwidth, weaker.bandwidth),
                StringUtils.defaultIfEmpty(latency, weaker.latency));
    }

    boolean hasFigures() {
        return !bandwidth.isEmpty() || !latency.isEmpty();
    }

    boolean isOneWay(boolean byDefault) {
        if (!isDirection(direction)) {
            throw Names.unknown("direction", direction, List.of("one-way", "both"));
        }
        return direction.isEmpty() ? byDefault : ONE_WAY.contains(Names.fold(direction));
    }

    /** The list of synonyms that a name belongs to, or an empty text. */
    private static String meaning(String name, String value) {
        String key = name.toLowerCase(Locale.ROOT).replaceAll("[(\\[].*|[^\\p{L}\\p{N}]", "");
        // Gephi's column Type is the direction. Anyone else's is the kind of cable.
        if (key.equals("type") && value.matches("(?i)(un)?directed")) {
            return DIRECTION;
        }
        return Stream.of(CAPACITY, DIRECTION, BANDWIDTH, LATENCY)
                .filter(synonyms -> List.of(synonyms.split(" ", -1)).contains(key))
                .map(synonyms -> synonyms.equals(CAPACITY) && FigureParser.isBandwidth(value) ? BANDWIDTH : synonyms)
                .findFirst()
                .orElse("");
    }

    private static String withUnit(String value, String unit) {
        return FigureParser.isBare(value) ? value + unit : value;
    }
}
