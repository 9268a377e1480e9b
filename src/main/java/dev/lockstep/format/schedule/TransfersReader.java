package dev.lockstep.format.schedule;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.lockstep.format.Csv;
import dev.lockstep.format.Json;
import dev.lockstep.input.InputException;
import dev.lockstep.input.Limit;
import dev.lockstep.input.Names;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Piece;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.schedule.Transfer.Op;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Streams the {@code steps} or {@code transfers} of a schedule file, with no tree and no string for a numbered node. */
final class TransfersReader {
    private static final int[] NO_PATH = {};
    private static final Piece UNSTATED = new Piece(TransferDefaults.UNSTATED, TransferDefaults.UNSTATED, 0, Op.SUM);
    private static final List<String> PIECE_KEYS = List.of("origin", "target", "chunk", "op");
    private static final List<String> TIMED_KEYS = Stream.concat(
                    Stream.of("start", "pieces"), TransferDefaults.KEYS.stream())
            .toList();
    private static final long NO_START = -1;

    private final JsonParser parser;
    private final TransferDefaults defaults;
    private final Network network;

    /** The node named by each small number, or -1. */
    private final int[] numbered;

    private int[] scratch = new int[64];
    private int transfers;
    private int packedPieces;

    TransfersReader(JsonParser parser, TransferDefaults defaults) {
        this.parser = parser;
        this.defaults = defaults;
        network = defaults.network();
        numbered = new int[network.nodes() + 1];
        Arrays.setAll(numbered, number -> network.find(Integer.toString(number)));
    }

    /** Reads from the opening bracket of {@code steps} to its closing one. */
    List<List<Transfer>> readSteps() throws IOException {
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

    /** Reads from the opening bracket of {@code transfers} to its closing one. */
    List<Transfer> readTimed() throws IOException {
        expect(JsonToken.START_ARRAY, "transfers must be an array, as in [{\"start\": 0, \"path\": [0, 1]}]");
        List<Transfer> timed = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            Limit.TRANSFERS.check("the schedule", ++transfers);
            try {
                timed.add(transfer(true));
            } catch (InputException e) {
                throw e.at("transfer " + transfers);
            }
        }
        return timed;
    }

    private List<Transfer> step() throws IOException {
        expect(JsonToken.START_ARRAY, "a step must be an array of transfers, as in [{\"path\": [0, 1]}]");
        List<Transfer> step = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            Limit.TRANSFERS.check("the schedule", ++transfers);
            step.add(transfer(false));
        }
        return List.copyOf(step);
    }

    private Transfer transfer(boolean timed) throws IOException {
        expect(JsonToken.START_OBJECT, "a transfer must be an object, as in {\"path\": [0, 1]}");
        int[] path = NO_PATH;
        long start = NO_START;
        Piece piece = UNSTATED;
        List<Piece> packed = List.of();
        int[] vcs = null;
        int[] lanes = null;
        for (String key = nextKey(); key != null; key = nextKey()) {
            switch (key) {
                case "path" -> path = array(key, true);
                case "start" -> start = start();
                case "pieces" -> packed = pieces();
                case "vcs" -> vcs = array(key, false);
                case "lanes" -> lanes = array(key, false);
                default -> piece = withMember(piece, key, "transfer key", timed ? TIMED_KEYS : TransferDefaults.KEYS);
            }
        }
        if (!timed && (start != NO_START || !packed.isEmpty())) {
            throw new InputException(
                    "a transfer in a step has no start and no pieces: remove them, or list the transfers under \"transfers\"");
        }
        if (timed && start == NO_START) {
            throw new InputException("the start is missing: add it, as in \"start\": 0");
        }
        if (!packed.isEmpty() && !piece.equals(UNSTATED)) {
            throw new InputException(
                    "a transfer with pieces has no origin, target, chunk or op of its own: move them into each piece");
        }
        Transfer transfer = defaults.complete(path, piece, vcs, lanes);
        if (!packed.isEmpty()) {
            int[] nodes = path;
            transfer = transfer.carrying(
                    packed.stream().map(each -> defaults.complete(nodes, each)).toList());
        }
        return timed ? transfer.startingAt(start) : transfer;
    }

    /** Moves to the value of the object's next member that is neither null nor a remark, or else to the object's end. */
    private @Nullable String nextKey() throws IOException {
        String key = parser.nextFieldName();
        while (key != null
                && (parser.nextToken() == JsonToken.VALUE_NULL || key.equals("note") || key.equals("comment"))) {
            parser.skipChildren();
            key = parser.nextFieldName();
        }
        return key;
    }

    private long start() throws IOException {
        long max = FileUnit.of(defaults.collective()).maxStart();
        boolean plain = parser.currentToken() == JsonToken.VALUE_NUMBER_INT
                && parser.getNumberType() != JsonParser.NumberType.BIG_INTEGER;
        long start = plain ? parser.getLongValue() : NO_START;
        return start >= 0 && start <= max ? start : new Json("start", Json.tree(parser)).longNumber(0, max);
    }

    private List<Piece> pieces() throws IOException {
        String shape = "pieces must be an array of one or more objects, as in [{\"origin\": 0}, {\"origin\": 1}]";
        expect(JsonToken.START_ARRAY, shape);
        List<Piece> pieces = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY || pieces.isEmpty()) {
            expect(JsonToken.START_OBJECT, shape);
            Limit.PIECES.check("the schedule", ++packedPieces);
            Piece piece = UNSTATED;
            for (String key = nextKey(); key != null; key = nextKey()) {
                piece = withMember(piece, key, "piece key", PIECE_KEYS);
            }
            pieces.add(piece);
        }
        return pieces;
    }

    /** A piece with the current value under a key. Any other key is refused as not one of the known. */
    private Piece withMember(Piece piece, String key, String what, List<String> known) throws IOException {
        return switch (key) {
            case "origin" -> new Piece(node(), piece.target(), piece.chunk(), piece.op());
            case "target" -> new Piece(piece.origin(), node(), piece.chunk(), piece.op());
            case "chunk" -> new Piece(piece.origin(), piece.target(), count(key), piece.op());
            case "op" -> new Piece(piece.origin(), piece.target(), piece.chunk(), op());
            default -> throw Names.unknown(what, key, known);
        };
    }

    private Op op() throws IOException {
        return switch (parser.getText()) {
            case "sum" -> Op.SUM;
            case "copy" -> Op.COPY;
            default -> Names.parse(Op.class, "op", parser.getText());
        };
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
