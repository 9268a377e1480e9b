package dev.lockstep.format;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.lockstep.input.InputException;
import dev.lockstep.input.Names;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.function.ToLongBiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A JSON value that knows its place in the file, so that asking for the wrong type gives a message with that place.
 * It rests on Jackson's streaming parser alone, which loads in a fraction of the time of its object mapper.
 *
 * @param place a path such as {@code network.channels[3]}
 * @param value a map, list, string, number or boolean, or null where the file has null or nothing
 */
public record Json(String place, @Nullable Object value) {
    private static final JsonFactory PARSERS = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_TRAILING_COMMA, JsonReadFeature.ALLOW_JAVA_COMMENTS)
            .build();

    /** Consumes a parser. */
    @FunctionalInterface
    public interface ParserFunction<T> {
        T from(JsonParser parser) throws IOException;
    }

    /** Runs a parser function from the opening brace of a file, and puts the file's name in front of any refusal. */
    public static <T> T stream(Path file, ParserFunction<T> reading) {
        try (InputStream bytes = InputFile.open(file);
                JsonParser parser = PARSERS.createParser(bytes)) {
            return streamObject(file, parser, reading);
        } catch (IOException e) {
            throw InputFile.unreadable(file, e);
        }
    }

    /** The object that a file's text holds. */
    public static Json parse(Path file, String text) {
        try (JsonParser parser = PARSERS.createParser(text)) {
            return streamObject(file, parser, whole -> new Json("", tree(whole)));
        } catch (IOException e) {
            throw InputFile.unreadable(file, e);
        }
    }

    /** Reads the value at the parser's current token. */
    public static @Nullable Object tree(JsonParser parser) throws IOException {
        return switch (parser.currentToken()) {
            case START_OBJECT -> readObject(parser);
            case START_ARRAY -> readArray(parser);
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> parser.getNumberValue();
            case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
            case VALUE_NULL -> null;
            default -> parser.getText();
        };
    }

    /** A value as JSON on one line. Anything that JSON has no type for is written as a string. */
    public static String write(@Nullable Object value) {
        if (value instanceof Map<?, ?> map) {
            StringJoiner members = new StringJoiner(", ", "{", "}");
            map.forEach((key, member) -> members.add(write(String.valueOf(key)) + ": " + write(member)));
            return members.toString();
        }
        if (value instanceof Collection<?> list) {
            StringJoiner items = new StringJoiner(", ", "[", "]");
            list.forEach(item -> items.add(write(item)));
            return items.toString();
        }
        if (value == null
                || value instanceof Boolean
                || (value instanceof Number n && Double.isFinite(n.doubleValue()))) {
            return String.valueOf(value);
        }
        return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(value.toString())) + '"';
    }

    public boolean isPresent() {
        return value != null;
    }

    public boolean isObject() {
        return value instanceof Map;
    }

    public Json get(String key) {
        return new Json(place.isEmpty() ? key : place + "." + key, members().get(key));
    }

    public List<String> keys() {
        return members().keySet().stream().map(String::valueOf).toList();
    }

    /** Refuses any other key, with a suggestion. */
    public void allowKeys(List<String> known) {
        for (String key : keys()) {
            if (!known.contains(key)) {
                throw Names.unknown("key", key, known).at(place);
            }
        }
    }

    public List<Json> items() {
        if (!(value instanceof List<?> list)) {
            throw mustBe("an array");
        }
        return IntStream.range(0, list.size())
                .mapToObj(i -> new Json(place + "[" + i + "]", list.get(i)))
                .toList();
    }

    /** The items of an array of so many, where {@code shape} shows what it should look like. */
    public List<Json> tuple(int min, int max, String shape) {
        if (!(value instanceof List<?> list) || list.size() < min || list.size() > max) {
            throw mustBe(shape);
        }
        return items();
    }

    /** A string, or a number as its digits. */
    public String text() {
        if (!(value instanceof String || value instanceof Number)) {
            throw mustBe("a string or a number");
        }
        return value.toString();
    }

    public List<String> texts() {
        return items().stream().map(Json::text).toList();
    }

    public int number(int min, int max) {
        if (value instanceof Integer whole && whole >= min && whole <= max) {
            return whole;
        }
        return Names.number(place, Csv.plainDigits(text()), min, max);
    }

    /** A whole number in a range, however JSON spells it, as in {@code 100e9}. */
    public long longNumber(long min, long max) {
        boolean whole =
                value instanceof Double number && Math.abs(number) < Long.MAX_VALUE && number == Math.rint(number);
        return Names.longNumber(
                place, whole ? new BigDecimal(text()).toBigInteger().toString() : text(), min, max);
    }

    /** A whole number in a range, or a string with a unit for a parser that takes the place and the text. */
    public long quantity(ToLongBiFunction<String, String> parser, long min, long max) {
        return value instanceof String typed ? parser.applyAsLong(place, typed) : longNumber(min, max);
    }

    public void ifPresent(Consumer<Json> action) {
        if (isPresent()) {
            within(() -> action.accept(this));
        }
    }

    /** Runs an action on this value, and puts its place in front of any refusal that lacks it. */
    public void within(Runnable action) {
        try {
            action.run();
        } catch (InputException e) {
            throw String.valueOf(e.getMessage()).startsWith(place) ? e : e.at(place);
        }
    }

    public InputException mustBe(String what) {
        if (value == null) {
            return new InputException(place + " is missing: add it as " + what);
        }
        String found = write(value);
        return new InputException(
                place + " must be " + what + ", not " + (found.length() > 40 ? found.substring(0, 37) + "..." : found));
    }

    private Map<?, ?> members() {
        if (!(value instanceof Map<?, ?> map)) {
            throw mustBe("an object");
        }
        return map;
    }

    private static <T> T streamObject(Path file, JsonParser parser, ParserFunction<T> reading) throws IOException {
        try {
            JsonToken first = parser.nextToken();
            if (first != JsonToken.START_OBJECT) {
                throw new InputException(first == null ? "the file is empty" : "the file must hold one JSON object");
            }
            T result = reading.from(parser);
            if (parser.nextToken() != null) {
                throw new InputException("more text follows the closing brace: remove it");
            }
            return result;
        } catch (JsonProcessingException e) {
            JsonLocation at = parser.currentLocation();
            throw new InputException(
                    file + ":" + at.getLineNr() + ":" + at.getColumnNr() + ": " + explain(e, parser), e);
        } catch (InputException e) {
            throw e.at(file + ":" + parser.currentTokenLocation().getLineNr());
        }
    }

    private static String explain(JsonProcessingException fault, JsonParser parser) {
        String message = String.valueOf(fault.getOriginalMessage());
        if (message.contains("end-of-input")) {
            return "the JSON ends too early, as if the file were truncated: copy or write it again";
        }
        String cause =
                message.lines().findFirst().orElse("").replaceFirst(" \\(for \\w+ starting at .*|: enable `.*", "");
        return parser.getParsingContext().inRoot() && parser.currentToken() == null
                ? "this is not JSON: a JSON file starts with {, and the name of a table ends in .csv"
                : "this is not valid JSON: " + cause;
    }

    private static Map<String, Object> readObject(JsonParser parser) throws IOException {
        Map<String, Object> members = new LinkedHashMap<>();
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            parser.nextToken();
            Object member = tree(parser);
            if (member != null && members.put(key, member) != null) {
                throw repeated(key);
            }
        }
        return members;
    }

    public static InputException repeated(String key) {
        return new InputException("the key '" + key + "' stands twice in one object: remove one");
    }

    private static List<@Nullable Object> readArray(JsonParser parser) throws IOException {
        List<@Nullable Object> items = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            items.add(tree(parser));
        }
        return items;
    }
}
