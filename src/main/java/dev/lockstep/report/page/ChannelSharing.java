package dev.lockstep.report.page;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.lockstep.network.Network;
import dev.lockstep.report.page.TransferProfile.Bar;
import dev.lockstep.schedule.Costs;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Model.Duplex;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How transfers share the capacity of each channel or half-duplex link: the band of its row in which the chart draws
 * each, and the times at which they need more than there is. Both are a sweep over time, in O(hops log hops).
 */
final class ChannelSharing {
    /** A half-open interval in which a channel is asked for more than its capacity. */
    record Overload(int channel, long from, long until) {}

    /** One bar of a transfer begins or ends. */
    private record Change(long time, boolean begins, int number, Bar bar) {}

    /** Rates from {@code bottom} up to {@code top}. */
    private record Band(long bottom, long top) {}

    private final Network network;
    private final boolean halfDuplex;
    private final boolean inBytes;
    private final List<DrawnTransfer> transfers;

    /** By channel, or by the lower channel of a half-duplex link. At one time, ends come before beginnings. */
    private final Map<Integer, List<Change>> changes = new TreeMap<>();

    ChannelSharing(Network network, Model model, List<DrawnTransfer> transfers) {
        this.network = network;
        this.transfers = transfers;
        halfDuplex = model.duplex() == Duplex.HALF;
        inBytes = model.costs() instanceof Costs.Bytes;
        for (int number = 0; number < transfers.size(); number++) {
            DrawnTransfer drawn = transfers.get(number);
            for (Bar bar : drawn.profile.bars()) {
                int channel = drawn.route[bar.hop()];
                if (channel < network.channels()) {
                    List<Change> ofChannel = changes.computeIfAbsent(
                            halfDuplex ? network.link(channel) : channel, unused -> new ArrayList<>());
                    ofChannel.add(new Change(drawn.start + bar.from(), true, number, bar));
                    ofChannel.add(new Change(drawn.start + bar.until(), false, number, bar));
                }
            }
        }
        changes.values()
                .forEach(
                        list -> list.sort(Comparator.comparingLong(Change::time).thenComparing(Change::begins)));
    }

    /**
     * The transfers with each bar in the lowest free band of its channel, as high as its share of the bandwidth. A bar
     * is split where the free bands are narrower than it.
     */
    List<DrawnTransfer> stacked() {
        List<List<Bar>> bars = Stream.<List<Bar>>generate(ArrayList::new)
                .limit(transfers.size())
                .toList();
        changes.forEach((channel, ofChannel) -> {
            double capacity = (double) capacity(channel);
            NavigableMap<Long, Long> free = new TreeMap<>(Map.of(0L, capacity(channel)));
            Map<List<Integer>, List<Band>> held = new HashMap<>();
            for (Change change : ofChannel) {
                List<Integer> key = List.of(change.number(), change.bar().hop());
                if (change.begins()) {
                    long rate = transfers.get(change.number()).profile.rate();
                    List<Band> taken = take(free, rate);
                    held.put(key, taken);
                    // What does not fit is drawn over the others.
                    List<Band> drawn = taken.isEmpty() ? List.of(new Band(0, rate)) : taken;
                    drawn.forEach(band -> bars.get(change.number())
                            .add(change.bar().inBand(band.bottom() / capacity, band.top() / capacity)));
                } else {
                    requireNonNull(held.remove(key)).forEach(band -> release(free, band));
                }
            }
        });
        return IntStream.range(0, transfers.size())
                .mapToObj(number -> transfers
                        .get(number)
                        .withProfile(transfers.get(number).profile.withBars(bars.get(number))))
                .toList();
    }

    List<Overload> overloads() {
        List<Overload> overloads = new ArrayList<>();
        changes.forEach((channel, ofChannel) -> {
            Set<List<Integer>> active = new HashSet<>();
            long load = 0;
            long since = 0;
            for (Change change : ofChannel) {
                // The parts of a split bar count once.
                List<Integer> key = List.of(change.number(), change.bar().hop());
                if (change.begins() ? active.add(key) : active.remove(key)) {
                    boolean wasOver = load > capacity(channel);
                    load += (change.begins() ? 1 : -1)
                            * transfers.get(change.number()).profile.rate();
                    if (!wasOver) {
                        since = change.time();
                    } else if (load <= capacity(channel)) {
                        overloads.add(new Overload(channel, since, change.time()));
                        if (halfDuplex && network.opposite(channel) >= 0) {
                            overloads.add(new Overload(network.opposite(channel), since, change.time()));
                        }
                    }
                }
            }
        });
        return overloads;
    }

    private long capacity(int channel) {
        return inBytes ? network.figures(channel).bandwidth() : 1;
    }

    /** The lowest free bands that add up to a rate, or none if too little is free. */
    private static List<Band> take(NavigableMap<Long, Long> free, long rate) {
        List<Band> taken = new ArrayList<>();
        long left = rate;
        while (left > 0 && !free.isEmpty()) {
            Map.Entry<Long, Long> lowest = free.pollFirstEntry();
            long top = Math.min(lowest.getValue(), lowest.getKey() + left);
            taken.add(new Band(lowest.getKey(), top));
            left -= top - lowest.getKey();
            if (top < lowest.getValue()) {
                free.put(top, lowest.getValue());
            }
        }
        if (left > 0) {
            taken.forEach(band -> release(free, band));
            return List.of();
        }
        return taken;
    }

    /** Joins the band with the free ones that it touches. */
    private static void release(NavigableMap<Long, Long> free, Band band) {
        Map.Entry<Long, Long> below = free.lowerEntry(band.bottom());
        long bottom = below != null && below.getValue() == band.bottom() ? below.getKey() : band.bottom();
        free.put(bottom, requireNonNullElse(free.remove(band.top()), band.top()));
    }
}
