package dev.lockstep.schedule;

import dev.lockstep.input.InputException;
import dev.lockstep.input.Limit;
import dev.lockstep.input.Names;
import dev.lockstep.input.Quantities;
import dev.lockstep.network.Network;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A collective as users type it: one or more terms {@code NAME[@GROUPS][=SIZE]}, joined by {@code +}. A term that names a
 * file takes the rest of the text as its path.
 */
public record CollectiveExpression(List<Term> terms) {
    public static final String PAIRS = "pairs";
    public static final String ALLTOALLV = "alltoallv";

    /** A plus before a digit is a sign, as in {@code shift:+1} and {@code 1e+6B}. */
    private static final Pattern PLUS = Pattern.compile("(?<![:eE])\\+|\\+(?![0-9])");

    private static final Pattern FILE = Pattern.compile("(?is)\\s*(" + PAIRS + "|" + ALLTOALLV + ")\\s*(?::(.*))?");
    private static final Pattern TERM = Pattern.compile("(?s)([^@=]*)(?:@([^=]*))?(?:=(.*))?");

    /**
     * One collective of the sum.
     *
     * @param text as typed, without a path
     * @param groups null where it runs once, on all terminals
     * @param bytes its own size, or 0
     */
    public record Term(
            String text,
            String name,
            @Nullable String groups,
            long bytes,
            @Nullable String file) {
        /** Whether it needs no {@code --size} to be in bytes. */
        public boolean hasSize() {
            return bytes > 0 || name.equals(ALLTOALLV);
        }
    }

    public static CollectiveExpression parse(String typed) {
        List<Term> terms = new ArrayList<>();
        Matcher plus = PLUS.matcher(typed);
        for (int start = 0; start <= typed.length(); ) {
            Matcher file = FILE.matcher(typed.substring(start));
            int end = !file.matches() && plus.find(start) ? plus.start() : typed.length();
            terms.add(
                    file.matches()
                            ? fileTerm(file)
                            : term(typed.substring(start, end).strip(), typed));
            start = end + 1;
        }
        return new CollectiveExpression(terms);
    }

    private static Term fileTerm(Matcher match) {
        String name = Names.fold(match.group(1));
        String file = match.group(2);
        if (file == null || file.isBlank()) {
            throw needsFile(name);
        }
        return new Term(name, name, null, 0, file);
    }

    private static InputException needsFile(String name) {
        return new InputException(name + " needs a file of senders, receivers and "
                + (name.equals(PAIRS) ? "counts" : "bytes") + ": write it as in " + name + ":my.csv");
    }

    private static Term term(String text, String whole) {
        Matcher parts = TERM.matcher(text);
        if (!parts.matches() || parts.group(1).isBlank()) {
            throw new InputException("'" + whole
                    + "' lacks the name of a collective: write it as in allreduce@stride:8+alltoall@block:8");
        }
        String name = parts.group(1).strip();
        if (FILE.matcher(name).matches()) {
            throw needsFile(Names.fold(name));
        }
        String size = parts.group(3);
        if (size != null && size.contains("@")) {
            throw new InputException(
                    "'" + text + "' has its size before its groups: write it as in " + "allreduce@stride:8=64MiB");
        }
        return new Term(
                text, name, parts.group(2), size == null ? 0 : Quantities.bytes("the size of " + name, size), null);
    }

    /** Whether it is one collective on all terminals, with no size of its own. */
    public boolean isPlain() {
        return terms.size() == 1
                && terms.get(0).groups() == null
                && !terms.get(0).hasSize();
    }

    /** Whether it is in bytes without a {@code --size}. */
    public boolean hasSize() {
        return terms.stream().anyMatch(Term::hasSize);
    }

    /** Whether a term without groups has a root. */
    public boolean takesRoot() {
        return terms.stream()
                .filter(term -> term.groups() == null && term.file() == null)
                .map(term -> term.name().split(":", 2)[0])
                .filter(name -> !Halo.isNamed(name))
                .map(Kind::parse)
                .anyMatch(kind -> kind.fromRoot() || kind.toRoot());
    }

    /** The path with which it ends, or null. */
    public @Nullable String file() {
        return terms.get(terms.size() - 1).file();
    }

    /**
     * Builds each term in each of its groups, and joins them.
     *
     * @param bytes the size of the terms that have none, or 0
     * @param start gives the builder of a term in a group of terminals, with all set but its size
     */
    public Collective build(Network network, long bytes, BiFunction<Term, List<Integer>, CollectiveBuilder> start) {
        requireSizes(bytes);
        List<List<Collective>> built = new ArrayList<>();
        double deliveries = 0;
        for (Term term : terms) {
            List<Collective> groups = new ArrayList<>();
            for (List<Integer> group : Groups.of(network, term)) {
                Collective part = start.apply(term, group)
                        .bytes(term.hasSize() ? term.bytes() : bytes)
                        .build();
                deliveries += part.deliveries();
                Limit.DELIVERIES.check(this + " on " + network, deliveries);
                groups.add(part);
            }
            built.add(groups);
        }
        return isPlain() ? built.get(0).get(0) : Combination.of(toString(), built);
    }

    private void requireSizes(long bytes) {
        Optional<Term> unsized = terms.stream().filter(term -> !term.hasSize()).findFirst();
        if (bytes > 0 && unsized.isEmpty()) {
            throw new InputException(this + " states its own sizes, so --size has nothing to fill in: drop it");
        }
        if (bytes == 0 && hasSize() && unsized.isPresent()) {
            Term term = unsized.get();
            throw new InputException(term.text() + " has no size, and another part of " + this + " has one: "
                    + (term.file() == null ? "write it as in " + term.text() + "=1MB, or " : "") + "give --size");
        }
    }

    /** As typed, without the path. */
    @Override
    public String toString() {
        return terms.stream().map(Term::text).collect(Collectors.joining("+"));
    }
}
