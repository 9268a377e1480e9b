package dev.lockstep.report.page;

import static java.util.function.Function.identity;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.lockstep.network.Network;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Shortens the names of nodes for labels, so that they still differ. */
final class ShortNames {
    private static final int MAX_LENGTH = 12;

    /** A word before a number, which its first letter can stand for: {@code rack01} becomes {@code r01}. */
    private static final Pattern NUMBERED_WORD = Pattern.compile("(\\p{L})\\p{L}+(?=[-_ ]?[0-9])");

    private static final Pattern AFTER_SEPARATOR = Pattern.compile("(?<=[-_ ./:])");
    private static final Pattern BEFORE_SEPARATOR = Pattern.compile("(?=[-_ ./:])");

    private ShortNames() {}

    /** By node. A name that is short enough stays as it is. */
    static List<String> of(Network network) {
        List<String> names = network.names();
        List<String> shortened = Stream.of(
                        names.subList(0, network.terminals()), names.subList(network.terminals(), names.size()))
                .flatMap(ShortNames::shorten)
                .toList();
        Map<String, Long> uses = shortened.stream().collect(groupingBy(identity(), counting()));
        return IntStream.range(0, names.size())
                .mapToObj(node -> {
                    String name = shortened.get(node);
                    String number = "#" + node;
                    boolean distinct = uses.getOrDefault(name, 0L) == 1 || name.equals(names.get(node));
                    return distinct ? name : abridged(name, MAX_LENGTH - number.length()) + number;
                })
                .toList();
    }

    /** By channel, as in {@code a→b}, and {@code a→b ·1} for one of several lanes. */
    static List<String> ofChannels(Network network) {
        List<String> names = of(network);
        return IntStream.range(0, network.channels())
                .mapToObj(channel -> {
                    int from = network.from(channel);
                    int to = network.to(channel);
                    return names.get(from) + "→" + names.get(to)
                            + (network.lanes(from, to) > 1 ? " ·" + network.lane(channel) : "");
                })
                .toList();
    }

    /** Each means is tried only if those before it leave the name too long. */
    private static Stream<String> shorten(List<String> names) {
        List<String> longNames = names.stream().filter(name -> !fits(name)).toList();
        int head = sharedLength(longNames, AFTER_SEPARATOR, false);
        int tail = sharedLength(longNames, BEFORE_SEPARATOR, true);
        return names.stream().map(name -> {
            if (fits(name)) {
                return name;
            }
            String core = head + tail < name.length() ? name.substring(head, name.length() - tail) : name;
            return Stream.of(initials(name), core, initials(core))
                    .filter(ShortNames::fits)
                    .findFirst()
                    .orElseGet(() -> abridged(initials(core), MAX_LENGTH));
        });
    }

    /** The length of the whole parts that all names have at their beginning, or at their end. */
    private static int sharedLength(List<String> names, Pattern boundary, boolean atEnd) {
        if (names.size() < 2) {
            return 0;
        }
        String first = names.get(0);
        return boundary.matcher(first)
                .results()
                .map(cut -> atEnd ? first.substring(cut.start()) : first.substring(0, cut.start()))
                .filter(part -> names.stream().allMatch(name -> atEnd ? name.endsWith(part) : name.startsWith(part)))
                .mapToInt(String::length)
                .max()
                .orElse(0);
    }

    private static String initials(String name) {
        return NUMBERED_WORD.matcher(name).replaceAll("$1");
    }

    private static boolean fits(String name) {
        return name.codePointCount(0, name.length()) <= MAX_LENGTH;
    }

    private static String abridged(String name, int max) {
        int[] letters = name.codePoints().toArray();
        int tail = (max - 1) / 2;
        return letters.length <= max
                ? name
                : new String(letters, 0, max - 1 - tail) + "…" + new String(letters, letters.length - tail, tail);
    }
}
