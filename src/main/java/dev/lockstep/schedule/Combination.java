package dev.lockstep.schedule;

import dev.lockstep.input.InputException;
import dev.lockstep.input.Quantities;
import dev.lockstep.schedule.Collective.Pair;
import dev.lockstep.schedule.Kind.Payload;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Collectives that run at once. Each <em>term</em> is one collective in some groups that share no terminal. The pieces
 * of term i are numbered from i times the chunks. All private chunks are one list of pairs, which is the last term.
 */
public final class Combination {
    private static final int NONE = -1;

    private final List<List<Collective>> terms;
    private final List<Part> parts = new ArrayList<>();

    /** By term, then terminal: the index of its part. */
    private final int[][] partsOfTerminals;

    private Combination(List<List<Collective>> terms) {
        this.terms = terms.stream()
                .map(term -> term.stream().map(group -> group.labelled("")).toList())
                .toList();
        partsOfTerminals = new int[terms.size()][];
        for (int term = 0; term < terms.size(); term++) {
            int[] own = new int
                    [1
                            + terms.get(term).stream()
                                    .flatMap(group -> group.members().stream())
                                    .max(Integer::compare)
                                    .orElse(0)];
            Arrays.fill(own, NONE);
            for (Collective group : this.terms.get(term)) {
                group.members().forEach(member -> own[member] = parts.size());
                parts.add(new Part(group, term * group.chunks()));
            }
            partsOfTerminals[term] = own;
        }
    }

    /**
     * The collective that runs all of these. They have the same chunks, all or none have a size, and the groups of a
     * term share no terminal. If only one part is left, it is that.
     */
    public static Collective of(String label, List<List<Collective>> terms) {
        List<List<Collective>> kept = new ArrayList<>(terms.stream()
                .filter(term -> term.get(0).payload() != Payload.PRIVATE)
                .toList());
        List<Collective> privates = terms.stream()
                .flatMap(List::stream)
                .filter(group -> group.payload() == Payload.PRIVATE)
                .toList();
        if (terms.stream().mapToDouble(term -> term.get(0).bytes()).sum() > Quantities.MAX_BYTES) {
            throw new InputException("the sizes in " + label + " add up to more than "
                    + Quantities.formatBytes(Quantities.MAX_BYTES) + ": use smaller ones");
        }
        long bytes = terms.stream().mapToLong(term -> term.get(0).bytes()).sum();
        if (!privates.isEmpty()) {
            long privateBytes =
                    bytes - kept.stream().mapToLong(term -> term.get(0).bytes()).sum();
            kept.add(List.of(privates.size() == 1 ? privates.get(0) : merged(privates, privateBytes)));
        }
        Collective first = kept.get(0).get(0);
        if (kept.size() == 1 && kept.get(0).size() == 1) {
            return first.labelled(label);
        }
        List<Collective> groups = kept.stream().flatMap(List::stream).toList();
        return new Collective(
                first.kind(),
                union(groups, Collective::senders),
                union(groups, Collective::receivers),
                first.chunks(),
                0,
                List.of(),
                List.of(),
                bytes,
                first.anyChunks(),
                label,
                new Combination(kept),
                List.of());
    }

    /** Messages between the same two terminals add up: in their counts or, if they have a size, in their bytes. */
    private static Collective merged(List<Collective> privates, long bytes) {
        List<Pair> all = new ArrayList<>();
        for (Collective group : privates) {
            group.forEachPair((sender, receiver, pieces) -> all.add(
                    group.isSized()
                            ? new Pair(
                                    sender,
                                    receiver,
                                    1,
                                    group.pieceBytes(sender, receiver).multiply(pieces))
                            : new Pair(sender, receiver, pieces / group.chunks())));
        }
        Map<Pair, Pair> sums = new TreeMap<>(Pair.ORDER);
        all.forEach(pair -> sums.merge(pair, pair, Pair::plus));
        Collective first = privates.get(0);
        return Collective.ofPairs(List.copyOf(sums.values()), first.chunks(), bytes, first.anyChunks());
    }

    private static List<Integer> union(List<Collective> groups, Function<Collective, List<Integer>> terminals) {
        return groups.stream()
                .map(terminals)
                .flatMap(List::stream)
                .distinct()
                .sorted()
                .toList();
    }

    List<List<Collective>> terms() {
        return terms;
    }

    /** The same terms with every group changed. */
    Combination map(UnaryOperator<Collective> change) {
        return new Combination(
                terms.stream().map(term -> term.stream().map(change).toList()).toList());
    }

    List<Part> parts() {
        return Collections.unmodifiableList(parts);
    }

    /** The term that the pieces with this number belong to. */
    int term(int chunk) {
        return Math.max(
                0, Math.min(terms.size() - 1, chunk / parts.get(0).collective().chunks()));
    }

    int partOf(Piece piece) {
        int term = term(piece.chunk());
        int owner = terms.get(term).get(0).payload() == Payload.SUM ? piece.target() : piece.origin();
        return owner >= 0 && owner < partsOfTerminals[term].length ? partsOfTerminals[term][owner] : NONE;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Combination that && terms.equals(that.terms);
    }

    @Override
    public int hashCode() {
        return terms.hashCode();
    }
}
