package dev.lockstep.simulate;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.LoneWorm;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Model.Duplex;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.simulate.engine.LinkLatencies;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Chooses the lanes and virtual channels that a timed schedule leaves open, from the cycles in which each worm would
 * need them if it ran alone. In order of time and then of the schedule, a hop takes the free one that was taken least
 * recently. A virtual channel must also stay clear of the claims that are stated. O(hops log hops), and nothing where
 * there is no choice.
 */
final class TimedHopPlanner {
    /** A hop's need of a lane or a virtual channel, from one cycle to another, both included. */
    private record HopClaim(int worm, int hop, long from, long to) {}

    private static final Comparator<HopClaim> BY_TIME =
            Comparator.comparingLong(HopClaim::from).thenComparingInt(HopClaim::worm);

    private final WormTable worms;
    private final Network network;
    private final Model model;
    private final LinkLatencies links;

    TimedHopPlanner(Schedule schedule, WormTable worms, LinkLatencies links) {
        this.worms = worms;
        this.links = links;
        network = schedule.network();
        model = schedule.model();
    }

    /** A hop without a stated lane has the latency of lane 0, so it takes only lanes of that latency. */
    void chooseLanes() {
        if (Arrays.stream(worms.transfers).allMatch(Transfer::hasLanes)) {
            return;
        }
        for (int worm = 0; worm < worms.count(); worm++) {
            for (int hop = 0; hop < worms.hops(worm); hop++) {
                worms.setChannel(worm, hop, ChannelResolver.channel(network, worms.transfers[worm], hop));
            }
        }
        LeastRecentlyTaken lanes = new LeastRecentlyTaken(network.channels());
        for (HopClaim claim : claims(this::hasAlternative, this::laneClaim)) {
            int first = worms.channel(claim.worm, claim.hop);
            int best = first;
            for (int lane = first;
                    !worms.transfers[claim.worm].hasLanes() && ChannelResolver.hasNextLane(network, lane);
                    lane++) {
                if (links.of(lane + 1) == links.of(first)
                        && lanes.isBetter(capacity(lane + 1), capacity(best), claim.from)) {
                    best = lane + 1;
                }
            }
            lanes.take(capacity(best), claim.to);
            worms.setChannel(claim.worm, claim.hop, best);
        }
    }

    /** On a channel without stated virtual channels any free one will do, so the router is left to choose. */
    void chooseVcs() {
        BitSet stated = new BitSet();
        BitSet mixed = new BitSet();
        for (int worm = 0; worm < worms.count(); worm++) {
            for (int hop = 0; hop < worms.hops(worm); hop++) {
                (worms.transfers[worm].hasVcs() ? stated : mixed).set(worms.channel(worm, hop));
            }
        }
        mixed.and(stated);
        claims(mixed::get, this::vcClaim).stream()
                .collect(Collectors.groupingBy(claim -> worms.channel(claim.worm, claim.hop)))
                .values()
                .forEach(this::chooseVcsOfOneChannel);
    }

    private void chooseVcsOfOneChannel(List<HopClaim> claims) {
        List<Queue<HopClaim>> statedAhead = Stream.<Queue<HopClaim>>generate(ArrayDeque::new)
                .limit(model.vcs())
                .toList();
        claims.stream()
                .filter(claim -> worms.transfers[claim.worm].hasVcs())
                .forEach(claim -> statedAhead
                        .get(worms.transfers[claim.worm].vc(claim.hop))
                        .add(claim));
        LeastRecentlyTaken vcs = new LeastRecentlyTaken(model.vcs());
        for (HopClaim claim : claims) {
            Transfer transfer = worms.transfers[claim.worm];
            int best = WormTable.ANY_VC;
            if (transfer.hasVcs()) {
                best = transfer.vc(claim.hop);
                statedAhead.get(best).remove();
            }
            for (int vc = 0; !transfer.hasVcs() && vc < model.vcs(); vc++) {
                HopClaim next = statedAhead.get(vc).peek();
                if ((next == null || next.from > claim.to) && (best < 0 || vcs.isBetter(vc, best, claim.from))) {
                    best = vc;
                }
            }
            if (best != WormTable.ANY_VC) {
                vcs.take(best, claim.to);
                worms.setVc(claim.worm, claim.hop, best);
            }
        }
    }

    @FunctionalInterface
    private interface ClaimRule {
        HopClaim of(int worm, int hop, LoneWorm alone);
    }

    /** The claims on some of the channels, in order. The start-up delays all alike, so it is left out. */
    private List<HopClaim> claims(IntPredicate channels, ClaimRule rule) {
        List<HopClaim> claims = new ArrayList<>();
        for (int worm = 0; worm < worms.count(); worm++) {
            LoneWorm alone = null;
            for (int hop = 0; hop < worms.hops(worm); hop++) {
                if (channels.test(worms.channel(worm, hop))) {
                    alone = alone == null ? worms.alone(worm) : alone;
                    claims.add(rule.of(worm, hop, alone));
                }
            }
        }
        claims.sort(BY_TIME);
        return claims;
    }

    private HopClaim laneClaim(int worm, int hop, LoneWorm alone) {
        long start = worms.transfers[worm].start();
        return new HopClaim(worm, hop, start + alone.head(hop), start + alone.tail(hop));
    }

    /** It is allocated in the cycle before the head crosses, and can be again when the tail's credit is back. */
    private HopClaim vcClaim(int worm, int hop, LoneWorm alone) {
        long start = worms.transfers[worm].start();
        int credit = links.router().creditLatency(links.of(worms.channel(worm, hop)));
        return new HopClaim(worm, hop, start + alone.head(hop) - 1, start + alone.tail(hop + 1) + credit - 1);
    }

    /** Under half duplex a single lane may share its link with one of several in the other direction. */
    private boolean hasAlternative(int channel) {
        int from = network.from(channel);
        int to = network.to(channel);
        return network.lanes(from, to) > 1 || (model.duplex() == Duplex.HALF && network.lanes(to, from) > 1);
    }

    private int capacity(int channel) {
        return ChannelResolver.resourceOf(network, model, channel);
    }
}
