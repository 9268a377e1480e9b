package dev.lockstep.report.page;

import dev.lockstep.input.InputException;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import java.util.Locale;

/** How much a picture and a page can hold. */
public final class PageLimits {
    static final int MAX_NODES = 1_024;
    static final int MAX_CHANNELS = 16_384;
    private static final int MAX_TRANSFERS = 300_000;
    private static final int MAX_HOPS = 3_000_000;
    private static final int MAX_PIECES = 3_000_000;
    private static final int MAX_FLIT_HOPS_REPLAYED = 1_000_000;
    private static final String TABLE = "use 'lockstep export --to csv' for a table";

    private PageLimits() {}

    public static void requirePageable(Schedule schedule) {
        requireDrawable(schedule);
        String figure = schedule.model().isTimed()
                ? "draw it as a figure, with -o FILE.svg"
                : "draw some steps as a figure, with -o FILE.svg --steps 1-4";
        require("a page", schedule.transfers(), MAX_TRANSFERS, "transfers", figure);
        require("a page", hops(schedule), MAX_HOPS, "hops", figure);
        require(
                "a page",
                schedule.stream()
                        .mapToLong(transfer -> transfer.pieces().size())
                        .sum(),
                MAX_PIECES,
                "pieces",
                figure);
    }

    /** Whether a page takes every flit's moves, when a transfer has so many flits. */
    public static boolean replayable(Schedule schedule, int flits) {
        return (hops(schedule) + schedule.transfers()) * flits <= MAX_FLIT_HOPS_REPLAYED;
    }

    public static void requireDrawable(Schedule schedule) {
        Network network = DrawnSchedule.networkOf(schedule);
        require("a picture", network.nodes(), MAX_NODES, "nodes", TABLE);
        require("a picture", network.channels(), MAX_CHANNELS, "channels", TABLE);
    }

    private static long hops(Schedule schedule) {
        return schedule.stream().mapToLong(Transfer::hops).sum();
    }

    private static void require(String holder, long count, int max, String unit, String advice) {
        if (count > max) {
            throw new InputException(String.format(
                    Locale.ROOT,
                    "%s holds at most %,d %s and this schedule has %,d: %s",
                    holder,
                    max,
                    unit,
                    count,
                    advice));
        }
    }
}
