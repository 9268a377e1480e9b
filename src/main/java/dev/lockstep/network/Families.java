package dev.lockstep.network;

import dev.lockstep.input.Names;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Builds a network from a spec such as {@code mesh:4x4}, or with modifiers, such as {@code octagon+fat:2}. */
public final class Families {
    private static final Pattern NAME = Pattern.compile("[\\p{L}-]*");

    private enum BuiltInFamily {
        MESH("mesh:X[xY...]", "mesh:4x4", "a grid of any number of dimensions"),
        TORUS("torus:X[xY...]", "torus:4x4x4", "a grid with wrap links"),
        RING("ring:N", "ring:8", "a ring"),
        HYPERCUBE("hypercube:D", "hypercube:4", "a cube of D dimensions"),
        SPIDERGON("spidergon:N", "spidergon:16", "a ring with links to the opposite nodes"),
        OCTAGON("octagon", "octagon", "the spidergon of 8 nodes"),
        PETERSEN("petersen", "petersen", "10 nodes of degree 3"),
        HEAWOOD("heawood", "heawood", "14 nodes of degree 3"),
        LEVI("levi", "levi", "30 nodes of degree 3"),
        KAUTZ("kautz:D,K", "kautz:3,2", "the one-way Kautz graph of degree D and diameter K"),
        ONEWAY_RING("oneway-ring:N", "oneway-ring:8", "a ring of one-way channels"),
        COMPLETE("complete:N", "complete:8", "a link between every two nodes"),
        STAR("star:N", "star:8", "terminal 0 linked to each of the others"),
        RANDOM("random:N,D[,S]", "random:24,3", "a random connected graph of degree D, from seed S"),
        SWITCH("switch:N", "switch:8", "N terminals on one switch"),
        TREE("tree:N[,K]", "tree:8", "N terminals under a tree of switches with K children each"),
        FATTREE("fattree:N[,K]", "fattree:16,4", "a fat tree whose switches have K links down and K up"),
        OMEGA("omega:N[,K]", "omega:8", "one-way stages of K by K switches, joined by shuffles"),
        BUTTERFLY("butterfly:N[,K]", "butterfly:8", "one-way stages of K by K switches, a digit a stage"),
        CLOS("clos:M,N,R", "clos:2,2,4", "three one-way stages: M middle switches, R outer ones with N terminals each"),
        LEAFSPINE("leafspine:M,N,R", "leafspine:2,4,4", "the folded Clos: M spines, R leaves with N terminals each"),
        DRAGONFLY("dragonfly:P,A,H", "dragonfly:2,4,2", "groups of A routers with P terminals and H global links each");

        private final String usage;
        private final String example;
        private final String description;

        BuiltInFamily(String usage, String example, String description) {
            this.usage = usage;
            this.example = example;
            this.description = description;
        }

        Family family() {
            return new Family(usage, example, description);
        }
    }

    private Families() {}

    /** Every family, for help text. {@link Modifiers#all()} has what may follow one. */
    public static List<Family> all() {
        return Arrays.stream(BuiltInFamily.values()).map(BuiltInFamily::family).toList();
    }

    public static Network parse(String typed) {
        String[] parts = typed.split("\\+", 2);
        List<Family> families = all();
        NetworkSpec spec = match("network", parts[0], families);
        Network network = build(BuiltInFamily.values()[families.indexOf(spec.family())], spec);
        return parts.length == 1 ? network : Modifiers.apply(network, parts[1]);
    }

    /** Reads a name, in any case and with or without hyphens, and the numbers after it. */
    static NetworkSpec match(String what, String typed, List<Family> families) {
        String folded = Names.fold(typed);
        Matcher start = NAME.matcher(folded);
        String name = start.lookingAt() ? start.group() : "";
        for (Family family : families) {
            if (family.name().replace("-", "").equals(name.replace("-", ""))) {
                return NetworkSpec.parse(family, folded.substring(name.length()).replaceFirst("^\\s*:?\\s*", ""));
            }
        }
        throw Names.unknown(
                what,
                name.isEmpty() ? typed : name,
                families.stream().map(Family::name).toList());
    }

    private static Network build(BuiltInFamily family, NetworkSpec spec) {
        return switch (family) {
            case MESH -> DirectNetworks.grid(spec, false);
            case TORUS, RING -> DirectNetworks.grid(spec, true);
            case HYPERCUBE -> DirectNetworks.hypercube(spec);
            case SPIDERGON -> DirectNetworks.spidergon(spec);
            case OCTAGON -> DirectNetworks.chordedRing(spec, 8, 4);
            case PETERSEN -> DirectNetworks.petersen(spec);
            case HEAWOOD -> DirectNetworks.chordedRing(spec, 14, 5, -5);
            case LEVI -> DirectNetworks.chordedRing(spec, 30, -13, -9, 7, -7, 9, 13);
            case KAUTZ -> DirectNetworks.kautz(spec);
            case ONEWAY_RING -> DirectNetworks.oneWayRing(spec);
            case COMPLETE -> DirectNetworks.complete(spec);
            case STAR -> DirectNetworks.star(spec);
            case RANDOM -> RandomRegular.build(spec);
            case SWITCH -> SwitchedNetworks.oneSwitch(spec);
            case TREE -> SwitchedNetworks.tree(spec);
            case FATTREE -> SwitchedNetworks.fatTree(spec);
            case OMEGA -> SwitchedNetworks.omega(spec);
            case BUTTERFLY -> SwitchedNetworks.butterfly(spec);
            case CLOS -> SwitchedNetworks.clos(spec);
            case LEAFSPINE -> SwitchedNetworks.leafSpine(spec);
            case DRAGONFLY -> SwitchedNetworks.dragonfly(spec);
        };
    }
}
