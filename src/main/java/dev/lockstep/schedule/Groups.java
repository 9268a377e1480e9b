package dev.lockstep.schedule;

import dev.lockstep.input.InputException;
import dev.lockstep.input.Names;
import dev.lockstep.network.Network;
import dev.lockstep.network.TerminalList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The groups of terminals in which a term runs: {@code block:K}, {@code stride:K}, or lists such as {@code 0-3/4-9}. */
final class Groups {
    private static final Pattern RULE = Pattern.compile("(?i)\\s*([a-z]+)\\s*(?::(.*))?");
    private static final List<String> RULES = List.of("block", "stride");

    private Groups() {}

    /** Each group lists its terminals by rank. A term without groups has one of all terminals. */
    static List<List<Integer>> of(Network network, CollectiveExpression.Term term) {
        String typed = term.groups();
        if (typed == null) {
            return by(network, rank -> 0);
        }
        try {
            return parse(network, typed);
        } catch (InputException e) {
            throw e.at(term.text());
        }
    }

    private static List<List<Integer>> parse(Network network, String typed) {
        Matcher rule = RULE.matcher(typed);
        String word = rule.matches() && network.find(typed.strip()) < 0 ? Names.fold(rule.group(1)) : "";
        if (RULES.contains(word)) {
            int size = Names.number(
                    "the K of " + word + ":K", Objects.requireNonNullElse(rule.group(2), ""), 1, network.terminals());
            return by(network, word.equals("block") ? rank -> rank / size : rank -> rank % size);
        }
        if (!word.isEmpty()
                && rule.group(2) != null
                && network.names().stream().noneMatch(name -> name.contains(":"))) {
            throw Names.unknown("kind of groups", word, RULES);
        }
        return listed(network, typed.split("/", -1));
    }

    private static List<List<Integer>> by(Network network, Function<Integer, Integer> group) {
        return List.copyOf(IntStream.range(0, network.terminals())
                .boxed()
                .collect(Collectors.groupingBy(group, TreeMap::new, Collectors.toList()))
                .values());
    }

    private static List<List<Integer>> listed(Network network, String[] lists) {
        Map<Integer, String> owners = new HashMap<>();
        List<List<Integer>> groups = new ArrayList<>();
        for (String list : lists) {
            List<Integer> group = TerminalList.expand(network, List.of(list)).stream()
                    .map(name -> CollectiveBuilder.terminal(network, name))
                    .distinct()
                    .toList();
            if (group.isEmpty()) {
                throw new InputException("a group is empty: write block:K, stride:K, or lists as in 0-3/4-9");
            }
            for (int terminal : group) {
                String other = owners.put(terminal, list);
                if (other != null) {
                    throw new InputException("the groups '" + other + "' and '" + list + "' overlap in '"
                            + network.name(terminal) + "': put it in one of them, or join two collectives with +");
                }
            }
            groups.add(group);
        }
        return groups;
    }
}
