package dev.lockstep.bound;

import dev.lockstep.bound.capacity.Bottleneck;
import dev.lockstep.bound.capacity.Bottleneck.Server;
import dev.lockstep.bound.capacity.CriticalSet;
import dev.lockstep.bound.capacity.ResourceModel;
import dev.lockstep.bound.capacity.Throughput;
import dev.lockstep.bound.capacity.Throughput.Periodic;
import dev.lockstep.input.Plural;
import dev.lockstep.input.Quantities;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Kind.Payload;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Model.Duplex;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Problem;
import java.util.List;
import java.util.Locale;

/** The amounts, times and arithmetic of a bound as text, in the unit of its problem. */
final class Wording {
    private final Collective collective;
    private final Model model;
    private final double pieceBytes;

    Wording(Problem problem) {
        collective = problem.collective();
        model = problem.model();
        pieceBytes = ResourceModel.smallestPiece(collective).doubleValue();
    }

    /** As in {@code 64 / 4 = 16} and {@code 15 / 2 rounds up to 8}. */
    static String quotient(long dividend, long divisor) {
        return number(dividend) + " / " + number(divisor) + (dividend % divisor == 0 ? " = " : " rounds up to ")
                + number((dividend + divisor - 1) / divisor);
    }

    static String number(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    /** What a step or a cycle is called. */
    String unit() {
        return model.isTimed() ? "cycle" : model.switching() == Switching.TDM ? "slot" : "step";
    }

    String time(long time) {
        return collective.isSized() ? Quantities.formatTime(time) : Plural.count(time, unit());
    }

    /** As in {@code 3 chunks}, {@code 3 sums} in a reduction, or {@code 3 MB}. */
    String chunks(long count) {
        return collective.isSized()
                ? bytes(count)
                : Plural.count(count, noun(!collective.isCombined() && collective.payload() == Payload.SUM));
    }

    /** As in {@code 3 transfers} or, under a size, their bytes. */
    String transfers(long count) {
        return collective.isSized() ? bytes(count) : Plural.count(count, "transfer");
    }

    /** So many crossings of a chunk: a plain number or, under a size, their bytes. */
    String volume(long count) {
        return collective.isSized() ? bytes(count) : number(count);
    }

    /** As in {@code 2 channels} or {@code 1 port and 3 channels}. */
    String servers(Bottleneck bottleneck, String channelName) {
        long ports = bottleneck.ports();
        String channels = Plural.count(bottleneck.width() - ports, channelName);
        return ports == 0
                ? channels
                : Plural.count(ports, "port") + (ports == bottleneck.width() ? "" : " and " + channels);
    }

    /** What counts as one resource when both directions are in use. */
    String resourceName() {
        return model.duplex() == Duplex.HALF ? "half-duplex link" : "channel";
    }

    /** How a time comes about, to follow a clause that names the chunks and the bottleneck. */
    String arithmetic(CriticalSet critical) {
        Bottleneck bottleneck = critical.bottleneck();
        long passing = bottleneck.withoutDelays().time(critical.chunks(), 0, 0);
        long head = Math.max(critical.head(), bottleneck.minHead());
        long tail = Math.max(critical.tail(), bottleneck.minTail());
        String text = ": " + passing(critical.chunks(), bottleneck, passing);
        if (head + tail > 0) {
            String first = time(head) + " before the first can pass";
            String last = time(tail) + " after the last has passed";
            text += ", and " + (head == 0 ? last : tail == 0 ? first : first + " and " + last)
                    + (head + tail == 1 ? " makes " : " make ") + total(passing + head + tail);
        }
        return total(passing + head + tail).equals(total(critical.time()))
                ? text
                : text + "; each channel's own delays make that " + total(critical.time());
    }

    /** A time that ends a sum, whose terms have named the unit. */
    String total(long time) {
        return collective.isSized() ? time(time) : number(time);
    }

    private String passing(long chunks, Bottleneck bottleneck, long time) {
        List<Throughput> throughputs =
                bottleneck.kinds().stream().map(Server::throughput).distinct().toList();
        String quotient = quotient(chunks, Math.max(1, bottleneck.width()));
        return switch (model.unit()) {
            case STEP -> quotient;
            case CYCLE ->
                throughputs.size() == 1
                        ? quotient + ", and so many worms in a row take " + time(time)
                        : "at their different paces they take " + time(time);
            case PICOSECOND -> {
                boolean idles = throughputs.stream()
                        .anyMatch(each -> each instanceof Periodic pace && pace.gap() > pace.length());
                String fluid = time((long) Math.ceil(chunks / bottleneck.rate()));
                String division = bytes(chunks) + " / "
                        + Quantities.formatBandwidth(bottleneck.rate() * pieceBytes * Quantities.PICOSECONDS_PER_SECOND)
                        + (idles ? " net of start-ups and held latencies" : "") + " = " + fluid;
                yield fluid.equals(time(time)) || collective.anyChunks()
                        ? division
                        : division + ", or " + time(time) + " in whole pieces";
            }
        };
    }

    private String bytes(long pieces) {
        return Quantities.formatBytes(Math.round(pieces * pieceBytes));
    }

    /** As in {@code the chunks'}, for all that travels. */
    String possessive() {
        return "the " + noun(false) + "s'";
    }

    /** What one transfer carries. */
    String noun(boolean sum) {
        return sum ? "sum" : collective.pieceName();
    }
}
