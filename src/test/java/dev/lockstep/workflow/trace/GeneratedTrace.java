package dev.lockstep.workflow.trace;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** The messages of an imaginary application on 16 ranks. Times are in periods, of which each is a millisecond. */
public final class GeneratedTrace {
    public static final int RANKS = 16;
    public static final long TICKS_PER_PERIOD = 1_000_000;

    private record Message(long time, int sender, int receiver, long bytes) {}

    private final Random random;
    private final List<Message> messages = new ArrayList<>();
    private double now;

    public GeneratedTrace(Random random) {
        this.random = random;
    }

    /** Moves the clock on. */
    public GeneratedTrace pause(double periods) {
        now += periods;
        return this;
    }

    /** Each rank sends to those so many ranks on, at a random time within a width. The clock stays. */
    public GeneratedTrace exchange(double width, long bytes, int... distances) {
        for (int rank = 0; rank < RANKS; rank++) {
            for (int distance : distances) {
                add(now + width * random.nextDouble(), rank, Math.floorMod(rank + distance, RANKS), bytes);
            }
        }
        return this;
    }

    /** Messages between random ranks at random times within a length. The clock stays. */
    public GeneratedTrace noise(double length, int count) {
        for (int i = 0; i < count; i++) {
            int sender = random.nextInt(RANKS);
            add(
                    now + length * random.nextDouble(),
                    sender,
                    (sender + random.nextInt(1, RANKS)) % RANKS,
                    random.nextInt(1, 2_000));
        }
        return this;
    }

    public GeneratedTrace repeat(int times, Consumer<GeneratedTrace> body) {
        IntStream.range(0, times).forEach(time -> body.accept(this));
        return this;
    }

    /** As a Paraver trace, with a state that ends with it. */
    public String text() {
        StringBuilder text = new StringBuilder("#Paraver (01/01/2020 at 00:00):" + duration() + "_ns:1(16):1:16("
                + "1:1,".repeat(RANKS - 1) + "1:1),1\nc:1:1:2:1:2\n");
        messages.stream()
                .sorted(Comparator.comparingLong(Message::time))
                .forEach(message -> text.append(
                        "3:%1$d:1:%1$d:1:%2$d:%2$d:%3$d:1:%3$d:1:%2$d:%2$d:%4$d:0\n1:%1$d:1:%1$d:1:%2$d:%2$d:1\n"
                                .formatted(message.sender + 1, message.time, message.receiver + 1, message.bytes)));
        return text + "1:1:1:1:1:0:" + duration() + ":1\n";
    }

    TrafficSignal signal() {
        TrafficSignal signal = new TrafficSignal(duration(), 1 << 15);
        messages.forEach(message -> signal.add(message.time, message.sender, message.receiver, message.bytes));
        signal.accumulate();
        return signal;
    }

    private long duration() {
        return Math.max(
                (long) (now * TICKS_PER_PERIOD),
                messages.stream().mapToLong(Message::time).max().orElse(0));
    }

    private void add(double time, int sender, int receiver, long bytes) {
        messages.add(new Message((long) (time * TICKS_PER_PERIOD), sender, receiver, bytes));
    }
}
