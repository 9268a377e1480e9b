package dev.lockstep.network;

import dev.lockstep.input.InputException;
import dev.lockstep.input.Limit;
import dev.lockstep.input.Names;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** A family with its numbers. Its text is the canonical spec, whatever case, blanks and separators were typed. */
record NetworkSpec(Family family, List<Integer> numbers) {
    private static final int MAX_NUMBER = 999_999_999;

    /** Reads numbers such as {@code 4x4}, {@code 4 × 4} or {@code 3,2}, and refuses too few or too many. */
    static NetworkSpec parse(Family family, String typed) {
        String[] words = typed.isEmpty() ? new String[0] : typed.split("\\s*[x×*,:]\\s*|\\s+", -1);
        String usage = family.usage();
        int min = usage.split("\\[", 2)[0].replaceAll("[^A-Z]", "").length();
        int max = usage.contains("...")
                ? MAX_NUMBER
                : usage.replaceAll("[^A-Z]", "").length();
        if (words.length < min || words.length > max || !Arrays.stream(words).allMatch(w -> w.matches("-?[0-9]+"))) {
            throw new InputException("'" + family.name() + (typed.isEmpty() ? "" : ":" + typed) + "' does not fit "
                    + usage + ": write it as in " + family.example());
        }
        String what = "a number in " + family.name() + ":" + typed;
        return new NetworkSpec(
                family,
                Arrays.stream(words)
                        .map(w -> Names.number(what, w, 0, MAX_NUMBER))
                        .toList());
    }

    /** One of the numbers, which must not be below {@code min}. */
    int size(int index, int min) {
        int size = numbers.get(index);
        require(size >= min, (numbers.size() == 1 ? "a size" : "sizes") + " of " + min + " or more");
        return size;
    }

    /** An optional number. */
    int sizeOr(int index, int min, int fallback) {
        return index < numbers.size() ? size(index, min) : fallback;
    }

    void require(boolean holds, String need) {
        if (!holds) {
            throw new InputException(this + " needs " + need + ", as in " + family.example());
        }
    }

    /** Starts a network of this size with numbered terminals, or refuses it at once if it is past the limits. */
    NetworkBuilder start(double terminals, double switches, double channels) {
        Limit.NODES.check(toString(), terminals + switches);
        Limit.CHANNELS.check(toString(), channels);
        return NetworkBuilder.numbered(toString(), (int) terminals);
    }

    @Override
    public String toString() {
        String separator = family.usage().contains("...") ? "x" : ",";
        return numbers.isEmpty()
                ? family.name()
                : numbers.stream().map(String::valueOf).collect(Collectors.joining(separator, family.name() + ":", ""));
    }
}
