package dev.lockstep.format.network;

import static dev.lockstep.network.ChannelFigures.UNSTATED;

import dev.lockstep.input.InputException;
import dev.lockstep.input.Quantities;
import dev.lockstep.network.ChannelFigures;
import dev.lockstep.network.Network;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Fills in the figures that a network's links do not state, and checks them against what they are wanted for. */
final class FigureResolver {
    private final LinkOptions options;
    private final Consumer<String> notes;
    private final ChannelFigures fallback;

    FigureResolver(LinkOptions options, Consumer<String> notes) {
        this.options = options;
        this.notes = notes;
        String bandwidth = options.bandwidth();
        String latency = options.latency();
        fallback = (bandwidth == null ? ChannelFigures.NONE : FigureParser.bandwidth("--bandwidth", bandwidth))
                .over(
                        latency == null
                                ? ChannelFigures.NONE
                                : FigureParser.latency("--latency", latency, options.use()));
        if (options.use() == FigureUse.BYTES && inCycles(fallback)) {
            throw new InputException("--latency is in cycles, and --size needs a time: write it as in 0.5us");
        }
        if (options.use() == FigureUse.CYCLES && inSeconds(fallback)) {
            throw new InputException(
                    "--latency is a time, and cycles are counted: write it as in 6cycles, or give --size");
        }
    }

    Network resolve(Network stated) {
        requireOneUnit(stated);
        return switch (options.use()) {
            case STEPS -> forSteps(filled(stated));
            case CYCLES -> forCycles(stated);
            case BYTES -> forBytes(stated);
            case DESCRIPTION -> filled(stated);
        };
    }

    private Network filled(Network stated) {
        if (fallback.equals(ChannelFigures.NONE)) {
            return stated;
        }
        if (fallback.hasBandwidth() && first(stated, figures -> !figures.hasBandwidth()) < 0) {
            notes.accept(stated + ": every link states its bandwidth, so --bandwidth changes nothing");
        }
        if (hasLatency(fallback) && first(stated, figures -> !hasLatency(figures)) < 0) {
            notes.accept(stated + ": every link states its latency, so --latency changes nothing");
        }
        ChannelFigures bandwidth = new ChannelFigures(fallback.bandwidth(), UNSTATED, UNSTATED);
        Network filled = changed(stated, figures -> figures.over(hasLatency(figures) ? bandwidth : fallback));
        requireOneUnit(filled);
        return filled;
    }

    private Network forSteps(Network network) {
        if (differ(network, figures -> figures.bandwidth()) || differ(network, figures -> figures.picoseconds())) {
            notes.accept(network + ": the links differ in speed, and steps treat them alike; --size would use their"
                    + " bandwidths and latencies");
        } else if (differ(network, figures -> figures.cycles())) {
            notes.accept(network + ": the links differ in latency, and steps treat them alike; --sync timed would use"
                    + " their latencies");
        }
        return network;
    }

    private Network forCycles(Network stated) {
        if (fallback.hasBandwidth() || first(stated, figures -> figures.hasBandwidth() || inSeconds(figures)) >= 0) {
            notes.accept(stated + ": ignored bandwidths and latencies in seconds, since cycles are counted; a link's"
                    + " latency in cycles is written as in 6cycles");
        }
        return stated.hasFigures() || inCycles(fallback)
                ? changed(
                        stated, figures -> new ChannelFigures(UNSTATED, UNSTATED, figures.cyclesOr(fallback.cycles())))
                : stated;
    }

    private Network forBytes(Network stated) {
        Network network = filled(withoutCycles(stated));
        int unrated = first(network, figures -> !figures.hasBandwidth());
        if (unrated >= 0) {
            throw new InputException(link(network, unrated) + " has no bandwidth, which a schedule in bytes needs: "
                    + (network.spec().isPresent()
                            ? "give one"
                            : "state it with its unit in the file, or give one for all such links")
                    + ", as in --bandwidth 50GB/s");
        }
        for (int c = 0; c < network.channels(); c++) {
            if (network.figures(c).bandwidth() > Quantities.MAX_BYTES / network.lanes(network.from(c), network.to(c))) {
                throw new InputException(link(network, c) + " and those parallel to it add up to more than "
                        + Quantities.formatBandwidth((double) Quantities.MAX_BYTES) + ": use fewer or slower ones");
            }
        }
        int instant = first(network, figures -> !inSeconds(figures));
        if (instant >= 0) {
            notes.accept(link(network, instant)
                    + " states no latency, so it and any like it take none; give --latency, as in --latency 0.5us");
        }
        return network;
    }

    private Network withoutCycles(Network stated) {
        int channel = first(stated, FigureResolver::inCycles);
        if (channel < 0) {
            return stated;
        }
        if (!inSeconds(fallback)) {
            throw new InputException(link(stated, channel)
                    + " has its latency in cycles, and --size needs a time: write it as in 0.5us, or give --latency");
        }
        notes.accept(stated + ": --latency replaces the latencies in cycles");
        return changed(stated, figures -> new ChannelFigures(figures.bandwidth(), UNSTATED, UNSTATED));
    }

    private static void requireOneUnit(Network network) {
        int cycles = first(network, FigureResolver::inCycles);
        int seconds = first(network, FigureResolver::inSeconds);
        if (cycles >= 0 && seconds >= 0) {
            throw new InputException(link(network, cycles) + " has its latency in cycles and link "
                    + ends(network, seconds) + " in seconds: use one of the two for all links");
        }
    }

    private static Network changed(Network network, UnaryOperator<ChannelFigures> change) {
        return network.withFigures(channel -> change.apply(network.figures(channel)));
    }

    /** The first channel whose figures pass a test, or -1. */
    private static int first(Network network, Predicate<ChannelFigures> test) {
        return IntStream.range(0, network.channels())
                .filter(channel -> test.test(network.figures(channel)))
                .findFirst()
                .orElse(-1);
    }

    private static boolean differ(Network network, ToLongFunction<ChannelFigures> figure) {
        return first(network, figures -> figure.applyAsLong(figures) != figure.applyAsLong(network.figures(0))) >= 0;
    }

    private static boolean inCycles(ChannelFigures figures) {
        return figures.cycles() != UNSTATED;
    }

    private static boolean inSeconds(ChannelFigures figures) {
        return figures.picoseconds() != UNSTATED;
    }

    private static boolean hasLatency(ChannelFigures figures) {
        return inCycles(figures) || inSeconds(figures);
    }

    private static String link(Network network, int channel) {
        return network + ": link " + ends(network, channel);
    }

    private static String ends(Network network, int channel) {
        int opposite = network.opposite(channel);
        boolean alike = opposite >= 0 && network.figures(opposite).equals(network.figures(channel));
        return network.name(network.from(channel)) + (alike ? "-" : "->") + network.name(network.to(channel));
    }
}
