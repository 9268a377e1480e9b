package dev.lockstep.simulate;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;

/** A channel, an injection port or an ejection port of the plain model, with the state at both its ends. */
final class PlainWire {
    /** A flit that has crossed so many channels. */
    record Flit(PlainWorm worm, int index, int hop) {
        boolean isTail() {
            return index == worm.flits - 1;
        }
    }

    /** A virtual channel. */
    static final class Vc {
        final PlainWire wire;
        final int number;

        boolean taken;
        int credits;
        int grantPointer;

        final Deque<Flit> buffer = new ArrayDeque<>();
        List<Vc> wanted = List.of();
        Vc onward;
        int acceptPointer;

        Vc(PlainWire wire, int number, int credits) {
            this.wire = wire;
            this.number = number;
            this.credits = credits;
        }
    }

    /** -1 for a terminal's port. */
    final int channel;

    final List<Vc> vcs;
    int grantPointer;
    int acceptPointer;
    int vcPointer;

    /** Under half duplex: the other direction, and whether this one has priority. */
    PlainWire opposite;

    boolean hasPriority;

    /** At an injection port: the worm that it sends, on which virtual channel, and where the search for one begins. */
    PlainWorm sending;

    Vc sendingOn;
    int nextVc;

    /** At an ejection port: the worms that are bound for it. */
    int expected;

    PlainWire(int channel, int vcCount, int buffer) {
        this.channel = channel;
        vcs = IntStream.range(0, vcCount)
                .mapToObj(vc -> new Vc(this, vc, buffer))
                .toList();
    }
}
