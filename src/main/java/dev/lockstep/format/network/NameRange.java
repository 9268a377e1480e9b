package dev.lockstep.format.network;

import dev.lockstep.input.InputException;
import dev.lockstep.input.Limit;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** Names with a range in them, as cluster tools write hosts: {@code gpu[0-2]} is gpu0, gpu1 and gpu2. */
public final class NameRange {
    private static final Pattern RANGE = Pattern.compile("\\[([0-9]{1,9})-([0-9]{1,9})]");

    private NameRange() {}

    /** The names that a word stands for: itself, if it holds no range. Of several ranges the last runs fastest. */
    public static List<String> expand(String word) {
        List<String> names = List.of("");
        int done = 0;
        for (Matcher range = RANGE.matcher(word); range.find(); done = range.end()) {
            int first = Integer.parseInt(range.group(1));
            int last = Integer.parseInt(range.group(2));
            if (first > last) {
                throw new InputException("the range in '" + word + "' runs backwards: put the lower number first");
            }
            Limit.NODES.check("'" + word + "'", (last - first + 1.0) * names.size());
            String between = word.substring(done, range.start());
            int digits = range.group(1).length();
            names = names.stream()
                    .flatMap(start -> IntStream.rangeClosed(first, last)
                            .mapToObj(number ->
                                    start + between + StringUtils.leftPad(Integer.toString(number), digits, '0')))
                    .toList();
        }
        String ending = word.substring(done);
        return names.stream().map(start -> start + ending).toList();
    }
}
