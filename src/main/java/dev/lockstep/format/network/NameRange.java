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
        Matcher range = RANGE.matcher(word);
        if (!range.find()) {
            return List.of(word);
        }
        int first = Integer.parseInt(range.group(1));
        int last = Integer.parseInt(range.group(2));
        if (first > last) {
            throw new InputException("the range in '" + word + "' runs backwards: put the lower number first");
        }
        String stem = word.substring(0, range.start());
        int digits = range.group(1).length();
        List<String> endings = expand(word.substring(range.end()));
        Limit.NODES.check("'" + word + "'", (last - first + 1.0) * endings.size());
        return IntStream.rangeClosed(first, last)
                .mapToObj(number -> stem + StringUtils.leftPad(Integer.toString(number), digits, '0'))
                .flatMap(start -> endings.stream().map(start::concat))
                .toList();
    }
}
