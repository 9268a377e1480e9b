package dev.lockstep.schedule;

import dev.lockstep.input.InputException;
import dev.lockstep.input.Names;
import dev.lockstep.network.Families;
import dev.lockstep.network.Network;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** The messages of a halo exchange: one from each rank of a grid to each of its face neighbours. */
final class Halo {
    private Halo() {}

    /** Whether a collective's name, up to its colon, is that of a halo exchange. */
    static boolean isNamed(String name) {
        return List.of("halo", "open-halo").contains(Names.fold(name));
    }

    /** The grid of ranks, as a torus or, for {@code open-halo}, as a mesh. */
    static Network grid(String name, String sizes, int ranks) {
        if (!sizes.matches("(?i)[1-9][0-9]{0,3}([x×][1-9][0-9]{0,3})*")) {
            throw new InputException(name + " needs the sizes of a grid of ranks: write it as in " + name + ":4x4x4");
        }
        List<Integer> extents = Arrays.stream(sizes.split("[xX×]"))
                .map(Integer::valueOf)
                .filter(size -> size > 1)
                .toList();
        double count = extents.stream().mapToDouble(size -> size).reduce(1, (a, b) -> a * b);
        if (count < 2 || count > ranks) {
            throw new InputException(String.format(
                    Locale.ROOT,
                    "%s:%s has %,.0f ranks, and there is room for 2 to %,d: use another grid",
                    name,
                    sizes,
                    count,
                    ranks));
        }
        return Families.parse((Names.fold(name).equals("halo") ? "torus:" : "mesh:")
                + extents.stream().map(String::valueOf).collect(Collectors.joining("x")));
    }
}
