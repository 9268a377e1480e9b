package dev.lockstep.network;

import dev.lockstep.input.InputException;
import dev.lockstep.input.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.math.NumberUtils;

/** Reads lists of nodes with ranges, such as {@code 0-3,8} or {@code gpu0-gpu3}. A node's exact name always wins. */
public final class TerminalList {
    private static final Pattern RANGE =
            Pattern.compile("(?<stem>.*?)(?<first>[0-9]{1,9})\\s*(?:-|–|\\.\\.)\\s*(?:\\k<stem>)?(?<last>[0-9]{1,9})");

    private TerminalList() {}

    /** The names that the typed lists stand for. */
    public static List<String> expand(Network network, List<String> lists) {
        List<String> names = new ArrayList<>();
        for (String list : lists) {
            String[] items = network.find(list) >= 0 ? new String[] {list} : list.split(",", -1);
            for (String item : items) {
                if (!item.isBlank()) {
                    names.addAll(item(network, item.strip()));
                }
            }
        }
        return names;
    }

    private static List<String> item(Network network, String item) {
        if (network.find(item) >= 0) {
            return List.of(item);
        }
        if (Names.fold(item).equals("all")) {
            return network.names().subList(0, network.terminals());
        }
        Matcher range = RANGE.matcher(item);
        if (!range.matches()) {
            return List.of(network.name(network.node(item)));
        }
        String stem = range.group("stem");
        int first = Integer.parseInt(range.group("first"));
        int last = Integer.parseInt(range.group("last"));
        if (first > last) {
            throw new InputException("the range '" + item + "' runs backwards: put the lower number first");
        }
        // Both ends must exist, so that a typo is noticed; the numbers between them may have gaps.
        network.node(stem + range.group("first"));
        network.node(stem + range.group("last"));
        return network.names().stream()
                .filter(name -> name.startsWith(stem) && within(name.substring(stem.length()), first, last))
                .toList();
    }

    private static boolean within(String digits, int first, int last) {
        int number = NumberUtils.toInt(digits, -1);
        return first <= number && number <= last;
    }
}
