package dev.lockstep.search.kernel;

import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * The route of each demand that has one, packed into one array, so that memory follows the transfers.
 *
 * <p>A stored route is a header, with its member and its number of words, and then those words. A word is an element or,
 * if negative, the complement of a time. A time is stored only where {@link Timing} does not imply it: at the start, and
 * after a wait at a relay. A new route overwrites the demand's last one if it fits, and is appended otherwise.
 */
public final class RouteTable {
    private static final int WORD_BITS = 20;
    private static final int WORD_MASK = (1 << WORD_BITS) - 1;

    private final Timing timing;

    /** By demand: the index of its header; that index negated if the route was removed; 0 if it never had one. */
    private final int[] headers;

    private int[] words;
    private int used = 1;

    public RouteTable(Timing timing, int demands) {
        this(timing, demands, 16);
    }

    /** A table with room for so many words to begin with. */
    public RouteTable(Timing timing, int demands, int capacity) {
        this(timing, new int[demands], new int[capacity + 1]);
    }

    private RouteTable(Timing timing, int[] headers, int[] words) {
        this.timing = timing;
        this.headers = headers;
        this.words = words;
    }

    public RouteTable copy() {
        RouteTable copy = new RouteTable(timing, headers.clone(), words);
        copy.repack(0);
        return copy;
    }

    /** A table of the routes that an editor accepts, as it leaves them. */
    public RouteTable edited(Predicate<Route> editor) {
        RouteTable edited = new RouteTable(timing, demands(), used);
        forEach(route -> {
            if (editor.test(route)) {
                edited.write(route);
            }
        });
        return edited;
    }

    /** Hands each route to a visitor, in one buffer that the visitor may change. */
    public void forEach(Consumer<Route> visitor) {
        Route route = new Route();
        for (int demand = 0; demand < demands(); demand++) {
            if (read(demand, route)) {
                visitor.accept(route);
            }
        }
    }

    public int demands() {
        return headers.length;
    }

    /** The numbers that the table holds: a measure of its memory, and of the work of a pass over it. */
    public long size() {
        return (long) used + headers.length;
    }

    /** A hash of the routes, whatever their layout in the table. */
    public long fingerprint() {
        long hash = 0;
        for (int header : headers) {
            for (int at = header; header > 0 && at <= header + (words[header] & WORD_MASK); at++) {
                hash = 31 * hash + words[at];
            }
            hash = (hash ^ hash >>> 29) * 0x9E3779B97F4A7C15L;
        }
        return hash;
    }

    public boolean has(int demand) {
        return headers[demand] > 0;
    }

    /** Fills the buffer, and says whether the demand has a route. */
    public boolean read(int demand, Route route) {
        int header = headers[demand];
        if (header <= 0) {
            route.reset(demand, 0);
            return false;
        }
        route.reset(demand, words[header] >>> WORD_BITS);
        int time = 0;
        for (int at = header + 1, last = header + (words[header] & WORD_MASK); at <= last; at++) {
            int word = words[at];
            if (word < 0) {
                time = ~word;
            } else {
                route.add(word, time);
                time += timing.delay(word);
            }
        }
        return true;
    }

    public void write(Route route) {
        int count = route.size();
        for (int i = 0; i < route.size(); i++) {
            count += needsTime(route, i) ? 1 : 0;
        }
        int header = Math.abs(headers[route.demand()]);
        if (header == 0 || (words[header] & WORD_MASK) < count) {
            if (used + 1 + count > words.length) {
                repack(1 + count + demands() / 4);
            }
            header = used;
            used += 1 + count;
        }
        headers[route.demand()] = header;
        words[header] = route.member() << WORD_BITS | count;
        for (int i = 0, at = header + 1; i < route.size(); i++) {
            if (needsTime(route, i)) {
                words[at++] = ~route.time(i);
            }
            words[at++] = route.element(i);
        }
    }

    public void remove(int demand) {
        headers[demand] = -Math.abs(headers[demand]);
    }

    private boolean needsTime(Route route, int index) {
        return index == 0 || route.time(index) != route.time(index - 1) + timing.delay(route.element(index - 1));
    }

    /** Moves the routes to a new array without gaps. With spare room, it also gets half as much again as they take. */
    private void repack(int spare) {
        int live = 1;
        for (int header : headers) {
            live += header > 0 ? 1 + (words[header] & WORD_MASK) : 0;
        }
        int[] packed = new int[spare == 0 ? live : live + live / 2 + spare];
        used = 1;
        for (int demand = 0; demand < headers.length; demand++) {
            int header = headers[demand];
            headers[demand] = header > 0 ? used : 0;
            if (header > 0) {
                int length = 1 + (words[header] & WORD_MASK);
                System.arraycopy(words, header, packed, used, length);
                used += length;
            }
        }
        words = packed;
    }
}
