package dev.lockstep.network;

import dev.lockstep.input.Limit;

/**
 * The families whose terminals are attached to switches. Switch {@code sL.I} is the I-th of level or stage L, both
 * counted from 0 at the terminals. Schedule files rely on these names, so they never change.
 */
final class SwitchedNetworks {
    /** N = K^levels terminals on switches of radix K. A level of a full-width network has N / K switches. */
    private record KaryShape(int terminals, int radix, int levels) {
        static KaryShape of(NetworkSpec spec) {
            int terminals = spec.size(0, 2);
            int radix = spec.sizeOr(1, 2, 2);
            Limit.NODES.check(spec.toString(), terminals);
            int levels = (int) Math.round(Math.log(terminals) / Math.log(radix));
            spec.require(Math.pow(radix, levels) == terminals, "a number of terminals that is a power of " + radix);
            return new KaryShape(terminals, radix, levels);
        }

        int width() {
            return terminals / radix;
        }

        /** A switch's index with one of its digits, in base K, replaced. */
        int withDigit(int index, int position, int digit) {
            int weight = (int) Math.pow(radix, position);
            return index + (digit - index / weight % radix) * weight;
        }

        /** A wire's number with its digits rotated left by one. */
        int shuffled(int wire) {
            return wire * radix % terminals + wire / width();
        }

        /** Adds all levels at full width. A level's first switch has the handle {@link #first}. */
        NetworkBuilder start(NetworkSpec spec) {
            NetworkBuilder builder = spec.start(terminals, (double) levels * width(), 0);
            for (int level = 0; level < levels; level++) {
                addLevel(builder, level, width());
            }
            return builder;
        }

        int first(int level) {
            return terminals + level * width();
        }
    }

    private SwitchedNetworks() {}

    static Network oneSwitch(NetworkSpec spec) {
        int terminals = spec.size(0, 2);
        NetworkBuilder builder = spec.start(terminals, 1, 0);
        linkToParents(builder, 0, terminals, addLevel(builder, 0, 1), terminals);
        return builder.buildSpec(null);
    }

    static Network tree(NetworkSpec spec) {
        KaryShape shape = KaryShape.of(spec);
        NetworkBuilder builder = spec.start(shape.terminals(), (shape.terminals() - 1.0) / (shape.radix() - 1), 0);
        int children = 0;
        int count = shape.terminals();
        for (int level = 0; level < shape.levels(); level++) {
            int parents = addLevel(builder, level, count / shape.radix());
            linkToParents(builder, children, count, parents, shape.radix());
            children = parents;
            count /= shape.radix();
        }
        return builder.buildSpec(null);
    }

    /** The k-ary n-tree: switches of levels L and L + 1 are linked if their indices differ in digit L at most. */
    static Network fatTree(NetworkSpec spec) {
        KaryShape shape = KaryShape.of(spec);
        NetworkBuilder builder = shape.start(spec);
        linkToParents(builder, 0, shape.terminals(), shape.first(0), shape.radix());
        for (int level = 0; level + 1 < shape.levels(); level++) {
            for (int wire = 0; wire < shape.terminals(); wire++) {
                int index = wire / shape.radix();
                int above = shape.withDigit(index, level, wire % shape.radix());
                builder.addLink(shape.first(level) + index, shape.first(level + 1) + above);
            }
        }
        return builder.buildSpec(null);
    }

    /** A perfect shuffle of the wires comes before each stage. */
    static Network omega(NetworkSpec spec) {
        KaryShape shape = KaryShape.of(spec);
        NetworkBuilder builder = shape.start(spec);
        for (int wire = 0; wire < shape.terminals(); wire++) {
            int from = wire;
            for (int stage = 0; stage < shape.levels(); stage++) {
                builder.addChannel(from, shape.first(stage) + shape.shuffled(wire) / shape.radix());
                from = shape.first(stage) + wire / shape.radix();
            }
            builder.addChannel(from, wire);
        }
        return builder.buildSpec(null);
    }

    /** The k-ary n-fly: each stage sets one digit of the next switch's index, the highest first. */
    static Network butterfly(NetworkSpec spec) {
        KaryShape shape = KaryShape.of(spec);
        NetworkBuilder builder = shape.start(spec);
        int last = shape.levels() - 1;
        for (int wire = 0; wire < shape.terminals(); wire++) {
            int index = wire / shape.radix();
            builder.addChannel(wire, shape.first(0) + index);
            for (int stage = 0; stage < last; stage++) {
                int next = shape.withDigit(index, last - 1 - stage, wire % shape.radix());
                builder.addChannel(shape.first(stage) + index, shape.first(stage + 1) + next);
            }
            builder.addChannel(shape.first(last) + index, wire);
        }
        return builder.buildSpec(null);
    }

    static Network clos(NetworkSpec spec) {
        int middle = spec.size(0, 1);
        int each = spec.size(1, 1);
        int outer = spec.size(2, 1);
        NetworkBuilder builder =
                spec.start((double) each * outer, middle + 2.0 * outer, 2.0 * outer * ((double) each + middle));
        int ingress = addLevel(builder, 0, outer);
        int centre = addLevel(builder, 1, middle);
        int egress = addLevel(builder, 2, outer);
        for (int terminal = 0; terminal < each * outer; terminal++) {
            builder.addChannel(terminal, ingress + terminal / each);
            builder.addChannel(egress + terminal / each, terminal);
        }
        for (int pair = 0; pair < outer * middle; pair++) {
            builder.addChannel(ingress + pair / middle, centre + pair % middle);
            builder.addChannel(centre + pair % middle, egress + pair / middle);
        }
        return builder.buildSpec(null);
    }

    static Network leafSpine(NetworkSpec spec) {
        int spines = spec.size(0, 1);
        int each = spec.size(1, 1);
        int leaves = spec.size(2, 1);
        NetworkBuilder builder =
                spec.start((double) each * leaves, (double) spines + leaves, 2.0 * leaves * ((double) each + spines));
        int leaf = addLevel(builder, 0, leaves);
        int spine = addLevel(builder, 1, spines);
        linkToParents(builder, 0, each * leaves, leaf, each);
        for (int pair = 0; pair < leaves * spines; pair++) {
            builder.addLink(leaf + pair / spines, spine + pair % spines);
        }
        return builder.buildSpec(null);
    }

    /**
     * A * H + 1 groups with one link between every two. Router {@code gG.I} is the I-th of group G, and the group's
     * global link number K, which belongs to its router K / H, leads K + 1 groups ahead.
     */
    static Network dragonfly(NetworkSpec spec) {
        int each = spec.size(0, 1);
        int size = spec.size(1, 1);
        int global = spec.size(2, 1);
        double routers = ((double) size * global + 1) * size;
        NetworkBuilder builder = spec.start(routers * each, routers, routers * (2.0 * each + size - 1 + global));
        int groups = size * global + 1;
        int first = groups * size * each;
        for (int router = 0; router < groups * size; router++) {
            builder.addSwitch("g" + router / size + "." + router % size);
        }
        linkToParents(builder, 0, first, first, each);
        for (int group = 0; group < groups; group++) {
            DirectNetworks.linkAllPairs(builder, first + group * size, size);
            for (int link = 0; link < groups - 1; link++) {
                int other = (group + link + 1) % groups;
                int back = groups - 2 - link;
                builder.addChannel(first + group * size + link / global, first + other * size + back / global);
            }
        }
        return builder.buildSpec(null);
    }

    /** Returns the handle of the level's first switch; the others follow it. */
    private static int addLevel(NetworkBuilder builder, int level, int count) {
        int first = builder.addSwitch("s" + level + ".0");
        for (int index = 1; index < count; index++) {
            builder.addSwitch("s" + level + "." + index);
        }
        return first;
    }

    /** Links consecutive children to consecutive parents, {@code each} to a parent. */
    private static void linkToParents(NetworkBuilder builder, int firstChild, int children, int firstParent, int each) {
        for (int child = 0; child < children; child++) {
            builder.addLink(firstChild + child, firstParent + child / each);
        }
    }
}
