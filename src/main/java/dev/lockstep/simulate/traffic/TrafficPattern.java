package dev.lockstep.simulate.traffic;

import dev.lockstep.input.InputException;
import dev.lockstep.input.Names;
import dev.lockstep.network.Grid;
import dev.lockstep.network.Network;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Where the terminals send their packets. The definitions are BookSim's, so a terminal may send to itself. */
@FunctionalInterface
public interface TrafficPattern {
    /** The patterns that users can name. */
    enum Name {
        UNIFORM,
        TRANSPOSE,
        BITCOMP,
        BITREV,
        SHUFFLE,
        TORNADO,
        NEIGHBOR,
        HOTSPOT
    }

    int destination(int source, SplittableRandom random);

    /** Reads a name or {@code hotspot:A,B}. A hot spot that is not named is drawn from the seed. */
    static TrafficPattern parse(Network network, String typed, long seed) {
        String[] parts = typed.split(":", 2);
        Name name = Names.parse(Name.class, "pattern", Names.fold(parts[0]).replace("neighbour", "neighbor"));
        if (parts.length > 1 && name != Name.HOTSPOT) {
            throw new InputException("only hotspot takes a list of nodes: write --pattern " + Names.of(name));
        }
        int count = network.terminals();
        int bits = Integer.numberOfTrailingZeros(count);
        return switch (name) {
            case UNIFORM -> (source, random) -> random.nextInt(count);
            case TRANSPOSE -> onBits(network, name, 4, source -> (source << (bits / 2)) | (source >> (bits / 2)));
            case BITCOMP -> onBits(network, name, 2, source -> ~source);
            case BITREV -> onBits(network, name, 2, source -> Integer.reverse(source) >>> -bits);
            case SHUFFLE -> onBits(network, name, 2, source -> source << 1 | source >> (bits - 1));
            case TORNADO -> onDigits(network, size -> (size + 1) / 2 - 1);
            case NEIGHBOR -> onDigits(network, size -> 1);
            case HOTSPOT ->
                oneOf(
                        parts.length > 1
                                ? spots(network, parts[1])
                                : new int[] {new SplittableRandom(seed).nextInt(count)});
        };
    }

    private static TrafficPattern onBits(Network network, Name name, int base, IntUnaryOperator rule) {
        int count = network.terminals();
        if (Integer.bitCount(count) != 1 || Integer.numberOfTrailingZeros(count) % (base / 2) != 0) {
            throw new InputException(Names.of(name) + " rearranges the bits of a rank, so the number of terminals must"
                    + " be a power of " + base + ", but " + network + " has " + count + ": choose another pattern");
        }
        return (source, random) -> rule.applyAsInt(source) & (count - 1);
    }

    /**
     * Adds an offset to the coordinate in every dimension. The ranks of a network that is no grid count as one ring.
     */
    private static TrafficPattern onDigits(Network network, IntUnaryOperator distance) {
        int[] sizes = network.grid().map(TrafficPattern::sizes).orElse(new int[] {network.terminals()});
        int[] destinations = new int[network.terminals()];
        int stride = 1;
        for (int size : sizes) {
            for (int source = 0; source < destinations.length; source++) {
                destinations[source] += (source / stride + distance.applyAsInt(size)) % size * stride;
            }
            stride *= size;
        }
        return (source, random) -> destinations[source];
    }

    private static int[] sizes(Grid grid) {
        return IntStream.range(0, grid.dimensions()).map(grid::size).toArray();
    }

    private static int[] spots(Network network, String names) {
        return Arrays.stream(names.split(",", -1))
                .mapToInt(name -> Packet.terminal(network, name.strip()))
                .toArray();
    }

    private static TrafficPattern oneOf(int[] spots) {
        return (source, random) -> spots[random.nextInt(spots.length)];
    }
}
