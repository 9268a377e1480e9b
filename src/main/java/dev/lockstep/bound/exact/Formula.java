package dev.lockstep.bound.exact;

import dev.lockstep.schedule.Effort;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import org.sat4j.core.VecInt;
import org.sat4j.minisat.SolverFactory;
import org.sat4j.minisat.core.ICDCL;
import org.sat4j.minisat.core.SolverStats;
import org.sat4j.specs.ContradictionException;
import org.sat4j.specs.ISolverService;
import org.sat4j.specs.SearchListenerAdapter;
import org.sat4j.specs.TimeoutException;

/**
 * Clauses and cardinality constraints, solved by Sat4j within an effort. A literal is a variable or its negation.
 * {@link #TRUE} and {@link #FALSE} may stand wherever a literal does, and are simplified away.
 */
final class Formula {
    static final int TRUE = 1;
    static final int FALSE = -TRUE;

    private static final int EFFORT_PER_CLAUSE = 2_000;
    private static final int EFFORT_PER_PROPAGATION = 200;
    private static final int EFFORT_PER_INSPECTION = 80;

    /** Ends building or solving when the effort is used up. Solving can be taken up again. */
    static final class OutOfEffort extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    private final ICDCL<?> solver = SolverFactory.newGlucose21();
    private Effort effort;
    private int variables = TRUE;
    private boolean contradictory;
    private final BitSet model = new BitSet();

    Formula(Effort effort) {
        this.effort = effort;
        solver.setTimeoutOnConflicts(Integer.MAX_VALUE);
        solver.setKeepSolverHot(true);
        solver.setSearchListener(new Meter());
    }

    int variable() {
        return ++variables;
    }

    /** At least one of the literals holds. */
    void require(int... literals) {
        spend(EFFORT_PER_CLAUSE);
        VecInt clause = new VecInt(literals.length);
        for (int literal : literals) {
            if (literal == TRUE) {
                return;
            }
            if (literal != FALSE) {
                clause.push(literal);
            }
        }
        try {
            solver.addClause(clause);
        } catch (ContradictionException proof) {
            contradictory = true;
        }
    }

    /** If the condition holds, so does one of the options. */
    void implies(int condition, List<Integer> options) {
        int[] clause = new int[options.size() + 1];
        for (int i = 0; i < options.size(); i++) {
            clause[i] = options.get(i);
        }
        clause[options.size()] = -condition;
        require(clause);
    }

    /** A literal that can hold only if one of the options does. */
    int onlyIfAny(List<Integer> options) {
        List<Integer> open = options.stream().filter(option -> option != FALSE).toList();
        if (open.contains(TRUE)) {
            return TRUE;
        }
        if (open.size() <= 1) {
            return open.isEmpty() ? FALSE : open.get(0);
        }
        int result = variable();
        implies(result, open);
        return result;
    }

    /** A literal that holds exactly if one of the options does. */
    int or(List<Integer> options) {
        int result = onlyIfAny(options);
        options.stream().filter(option -> option != result).forEach(option -> require(-option, result));
        return result;
    }

    /** A literal that holds exactly if both do. */
    int and(int one, int other) {
        return -or(List.of(-one, -other));
    }

    /** At most so many of the literals hold. No variable may be among them twice. */
    void atMost(int max, List<Integer> literals) {
        VecInt open = new VecInt(literals.size());
        literals.stream().filter(literal -> Math.abs(literal) != TRUE).forEach(open::push);
        spend((long) EFFORT_PER_CLAUSE * open.size() / 4);
        int left = max - Collections.frequency(literals, TRUE);
        contradictory |= left < 0;
        try {
            if (left >= 0 && left < open.size()) {
                solver.addAtMost(open, left);
            }
        } catch (ContradictionException proof) {
            contradictory = true;
        }
    }

    /** Whether the constraints can all hold. If so, {@link #holds} tells how. */
    boolean solve(Effort allowed) {
        effort = allowed;
        try {
            if (contradictory || !solver.isSatisfiable()) {
                return false;
            }
        } catch (TimeoutException expired) {
            throw new OutOfEffort();
        }
        model.set(TRUE);
        Arrays.stream(solver.model()).filter(literal -> literal > 0).forEach(model::set);
        return true;
    }

    boolean holds(int literal) {
        return model.get(Math.abs(literal)) == (literal > 0);
    }

    private void spend(long units) {
        effort.spend(units);
        if (effort.exhausted()) {
            throw new OutOfEffort();
        }
    }

    /** Charges the solver's work to the effort, before each round of propagation. */
    private final class Meter extends SearchListenerAdapter<ISolverService> {
        private static final long serialVersionUID = 1L;

        private long charged;

        @Override
        public void beginLoop() {
            SolverStats stats = solver.getStats();
            long total = stats.getPropagations() * EFFORT_PER_PROPAGATION + stats.getInspects() * EFFORT_PER_INSPECTION;
            effort.spend(total - charged);
            charged = total;
        }

        /** Sat4j can be stopped only after a decision or after a conflict has been counted. */
        @Override
        public void adding(int literal) {
            expireIfExhausted();
        }

        @Override
        public void backjump(int level) {
            expireIfExhausted();
        }

        private void expireIfExhausted() {
            if (effort.exhausted()) {
                solver.expireTimeout();
            }
        }
    }
}
