package dev.lockstep.format.schedule;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.lockstep.format.Csv;
import dev.lockstep.input.InputException;
import dev.lockstep.input.Limit;
import dev.lockstep.input.Names;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.schedule.Transfer.Op;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Streams the {@code steps} of a schedule file into transfers, with no tree and no string for a numbered node. */
final class StepsReader {
    private static final int[] NO_PATH = {};

    private final JsonParser parser;
    private final TransferDefaults defaults;
    private final Network network;

    /** The node named by each small number, or -1. */
    private final int[] numbered;

    private int[] scratch = new int[64];
    private int transfers;

    StepsReader(JsonParser parser, TransferDefaults defaults) {
        this.parser = parser;
        this.defaults = defaults;
        network = defaults.network();
        numbered = new int[network.nodes() + 1];
        Arrays.setAll(numbered, number -> network.find(Integer.toString(number)));
    }

    /** Reads from the opening bracket of {@code steps} to its closing one. */
    List<List<Transfer>> read() throws IOException {
        expect(JsonToken.START_ARRAY, "steps must be an array of steps, as in [[{\"path\": [0, 1]}]]");
        List<List<Transfer>> steps = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            try {
                steps.add(step());
                Limit.TRANSFERS.check("the schedule, counting an empty step as one,", steps.size());
            } catch (InputException e) {
                throw e.at("step " + (steps.size() + 1));
            }
        }
        return steps;
    }

    private List<Transfer> step() throws IOException {
        expect(JsonToken.START_ARRAY, "a step must be an array of transfers, as in [{\"path\": [0, 1]}]");
        List<Transfer> step = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            Limit.TRANSFERS.check("the schedule", ++transfers);
            step.add(transfer());
        }
        return List.copyOf(step);
    }

    private Transfer transfer() throws IOException {
        expect(JsonToken.START_OBJECT, "a transfer must be an object, as in {\"path\": [0, 1]}");
        int[] path = NO_PATH;
        int origin = TransferDefaults.UNSTATED;
        int target = TransferDefaults.UNSTATED;
        int chunk = 0;
        Op op = Op.SUM;
        int[] vcs = null;
        int[] lanes = null;
        for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
            if (parser.nextToken() == JsonToken.VALUE_NULL) {
                continue;
            }
            switch (key) {
                case "path" -> path = array(key, true);
                case "origin" -> origin = node();
                case "target" -> target = node();
                case "chunk" -> chunk = count(key);
                case "op" ->
                    op = parser.getText().equals("copy") ? Op.COPY : Names.parse(Op.class, key, parser.getText());
                case "vcs" -> vcs = array(key, false);
                case "lanes" -> lanes = array(key, false);
                case "note", "comment" -> parser.skipChildren();
                default -> throw Names.unknown("transfer key", key, TransferDefaults.KEYS);
            }
        }
        return defaults.complete(path, origin, target, chunk, op, vcs, lanes);
    }

    private int[] array(String key, boolean ofNodes) throws IOException {
        if (parser.currentToken() != JsonToken.START_ARRAY) {
            throw new InputException(key + " must be an array, as in [0, 1]");
        }
        int length = 0;
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            if (length == scratch.length) {
                Limit.CHANNELS.check("the path", length);
                scratch = Arrays.copyOf(scratch, 2 * length);
            }
            scratch[length++] = ofNodes ? node() : count(key);
        }
        return Arrays.copyOf(scratch, length);
    }

    private int node() throws IOException {
        int number = smallNumber();
        if (number >= 0 && number < numbered.length && numbered[number] >= 0) {
            return numbered[number];
        }
        if (!parser.currentToken().isScalarValue()) {
            throw new InputException("a node must be a number or a string");
        }
        return network.node(parser.getText());
    }

    private int count(String key) throws IOException {
        int number = smallNumber();
        return number >= 0 ? number : Names.number(key, Csv.plainDigits(parser.getText()), 0, Integer.MAX_VALUE);
    }

    /** The current token if it is an int, otherwise -1. */
    private int smallNumber() throws IOException {
        return parser.currentToken() == JsonToken.VALUE_NUMBER_INT
                        && parser.getNumberType() == JsonParser.NumberType.INT
                ? parser.getIntValue()
                : -1;
    }

    private void expect(JsonToken token, String otherwise) {
        if (parser.currentToken() != token) {
            throw new InputException(otherwise);
        }
    }
}
