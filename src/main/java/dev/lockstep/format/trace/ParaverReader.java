package dev.lockstep.format.trace;

import dev.lockstep.format.InputFile;
import dev.lockstep.input.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a Paraver trace as a stream, in blocks of lines that are parsed on several threads and handed over in order.
 * The first reading notes the times in each block, so that a later one parses only the blocks of an interval.
 */
public final class ParaverReader {
    private static final int MAX_BLOCKS_AHEAD = 64;

    /** Records that end before this share of the header's duration are a sign of a truncated file. */
    private static final double COMPLETE_SHARE = 0.9;

    private record BlockPlace(long offset, int bytes, long firstTraffic, long lastTraffic) {}

    @FunctionalInterface
    private interface BlockSource {
        byte @Nullable [] next() throws IOException;
    }

    private final Path file;
    private final int threads;
    private final ParaverHeader header;
    private final List<BlockPlace> places = new ArrayList<>();
    private long bytes;
    private long lines;
    private volatile long lastTime;
    private long lastStateEnd;

    /** Reads the header. */
    public ParaverReader(Path file, int threads) {
        this.file = file;
        this.threads = threads;
        if (Files.exists(file) && !Files.isRegularFile(file) && !Files.isDirectory(file)) {
            throw new InputException(
                    file + " is a pipe or a device, and a trace is read twice: name a file, which may be a .gz");
        }
        try (InputStream in = open()) {
            LineBlocks blocks = new LineBlocks(in);
            byte[] first = blocks.next();
            if (first == null) {
                throw atLine(1, Objects.requireNonNullElse(blocks.failure(), "the file is empty"));
            }
            header = readHeader(new String(first, StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw InputFile.unreadable(file, e);
        }
    }

    public ParaverHeader header() {
        return header;
    }

    /** The share of the trace's duration that has been read. Any thread may ask. */
    public double progress() {
        return (double) lastTime / Math.max(1, header.duration());
    }

    /** Reads the whole trace, once. */
    public void readAll(Consumer<RecordBlock> action, Consumer<String> notes) {
        try (InputStream in = open()) {
            LineBlocks blocks = new LineBlocks(in);
            parse(blocks::next, block -> {
                account(block);
                action.accept(block);
            });
            String failure = blocks.failure();
            if (failure != null) {
                throw atLine(lines + 1, failure);
            }
            requireComplete(blocks.unterminated(), notes);
        } catch (IOException e) {
            throw InputFile.unreadable(file, e);
        }
    }

    /** Reads again the blocks that have traffic from one time up to another. They may have other traffic too. */
    public void readAgain(long from, long to, Consumer<RecordBlock> action) {
        Iterator<BlockPlace> wanted = places.stream()
                .filter(place -> place.firstTraffic < to && place.lastTraffic >= from)
                .iterator();
        try (InputStream in = open()) {
            long[] position = {0};
            parse(
                    () -> {
                        if (!wanted.hasNext()) {
                            return null;
                        }
                        BlockPlace place = wanted.next();
                        in.skipNBytes(place.offset - position[0]);
                        position[0] = place.offset + place.bytes - 1;
                        byte[] text = Arrays.copyOf(in.readNBytes(place.bytes - 1), place.bytes);
                        text[place.bytes - 1] = '\n';

                        return text;
                    },
                    action);
        } catch (IOException e) {
            throw InputFile.unreadable(file, e);
        }
    }

    private InputStream open() throws IOException {
        return BOMInputStream.builder().setInputStream(InputFile.open(file)).get();
    }

    private ParaverHeader readHeader(String text) {
        List<String> first = List.of(text.split("\n", -1));
        int blank = (int) first.stream()
                .limit(first.size() - 1L)
                .takeWhile(String::isBlank)
                .count();
        try {
            return new ParaverHeader(first.get(blank));
        } catch (InputException e) {
            throw e.at(file + ":" + (blank + 1));
        }
    }

    private void parse(BlockSource source, Consumer<RecordBlock> action) throws IOException {
        ExecutorService pool = Executors.newFixedThreadPool(threads);
        try {
            Queue<CompletableFuture<RecordBlock>> ahead = new ArrayDeque<>();
            for (byte[] next = source.next(); next != null; next = source.next()) {
                byte[] text = next;
                ahead.add(CompletableFuture.supplyAsync(() -> new RecordBlock(header, text), pool));
                if (ahead.size() > Math.min(MAX_BLOCKS_AHEAD, 4 * threads)) {
                    action.accept(ahead.remove().join());
                }
            }
            ahead.forEach(block -> action.accept(block.join()));
        } finally {
            pool.shutdownNow();
        }
    }

    private void account(RecordBlock block) {
        lines += block.lines;
        if (block.fault != null) {
            throw atLine(
                    lines, block.fault.getMessage() + ": mend the line or, if the trace is truncated, copy it again");
        }
        places.add(new BlockPlace(bytes, block.bytes(), block.firstTraffic, block.lastTraffic));
        bytes += block.bytes();
        lastTime = Math.max(lastTime, block.lastTime);
        lastStateEnd = Math.max(lastStateEnd, block.lastStateEnd);
    }

    /** States run to the end of a whole trace. One that was filtered down to its messages may well end early. */
    private void requireComplete(boolean unterminated, Consumer<String> notes) {
        boolean early = progress() < COMPLETE_SHARE;
        String end = String.format(
                Locale.ROOT,
                "the records end after %.1f%% of the header's duration",
                Math.floor(1_000 * progress()) / 10);
        if (early && (unterminated || lastStateEnd >= COMPLETE_SHARE * lastTime)) {
            throw atLine(
                    lines,
                    end + ", as if the trace were truncated: copy it again, or set the header's duration to "
                            + lastTime);
        }
        if (early || (unterminated && progress() < 1)) {
            notes.accept(file + ":" + lines + ": " + end + ", so the trace may be truncated");
        }
    }

    private InputException atLine(long line, String message) {
        return new InputException(message).at(file + ":" + line);
    }
}
