package dev.lockstep.format.network;

import dev.lockstep.input.InputException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Steps through the text of a DOT or GML file for a recursive-descent parser, skipping blanks and comments. */
final class TokenReader {
    private static final Pattern UNEXPECTED = Pattern.compile("\\S{1,30}");

    private final NetworkFile file;
    private final String format;
    private final Pattern blank;
    private final Matcher matcher;
    private int position;
    private int line = 1;
    private int depth;

    /** The pattern matches any run of white space and comments, an empty one too. */
    TokenReader(NetworkFile file, String format, Pattern blank) {
        this.file = file;
        this.format = format;
        this.blank = blank;
        matcher = blank.matcher(file.text()).useAnchoringBounds(false);
        skipBlanks();
    }

    int line() {
        return line;
    }

    boolean atEnd() {
        return position == file.text().length();
    }

    boolean at(String symbol) {
        return file.text().startsWith(symbol, position);
    }

    boolean at(Pattern token) {
        return matcher.usePattern(token).region(position, file.text().length()).lookingAt();
    }

    /** Moves past a symbol if it comes next. */
    boolean accept(String symbol) {
        boolean found = at(symbol);
        if (found) {
            take(position + symbol.length());
        }
        return found;
    }

    /** Moves past a token if it comes next. */
    boolean accept(Pattern token) {
        boolean found = at(token);
        if (found) {
            take(matcher.end());
        }
        return found;
    }

    void expect(String symbol) {
        if (!accept(symbol)) {
            throw unexpected(symbol);
        }
    }

    /** The next token, which a refusal calls by {@code what} if something else is there. */
    String expect(Pattern token, String what) {
        if (!at(token)) {
            throw unexpected(what);
        }
        return take(matcher.end());
    }

    /** The text from the opening bracket that comes next to the one that closes it, without the two. */
    String bracketed(char opening, char closing) {
        int open = 0;
        for (int end = position; end < file.text().length(); end++) {
            char next = file.text().charAt(end);
            open += next == opening ? 1 : next == closing ? -1 : 0;
            if (open == 0) {
                return StringUtils.chop(take(end + 1)).substring(1);
            }
        }
        throw refusal("a " + opening + " is never closed: add its " + closing);
    }

    /** Parses items up to a closing symbol, one level deeper. */
    void until(String closing, Runnable item) {
        file.requireShallow(line, ++depth);
        while (!accept(closing)) {
            item.run();
        }
        depth--;
    }

    InputException refusal(String message) {
        return file.refusal(line, message);
    }

    private InputException unexpected(String what) {
        String reason;
        if (!at(UNEXPECTED)) {
            reason = "it ends too early, as if truncated: copy or write it again";
        } else if (at("\"") && file.text().indexOf('"', position + 1) < 0) {
            reason = "a quotation mark is never closed: add the other";
        } else {
            reason = "expected " + what + ", not '" + matcher.group()
                    + "': mend that, or put the name or value in double quotation marks";
        }
        return refusal("this is not valid " + format + ": " + reason);
    }

    private String take(int end) {
        String token = file.text().substring(position, end);
        moveTo(end);
        skipBlanks();
        return token;
    }

    private void skipBlanks() {
        if (at(blank)) {
            moveTo(matcher.end());
        }
    }

    private void moveTo(int end) {
        for (; position < end; position++) {
            line += file.text().charAt(position) == '\n' ? 1 : 0;
        }
    }
}
