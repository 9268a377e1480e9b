package dev.lockstep.experiment.plan;

import java.util.List;
import java.util.stream.Stream;

/**
 * An experiment file that has been found free of mistakes.
 *
 * @param keep the most transfers that a schedule may have to be kept
 */
public record Experiment(Outline outline, List<Case> cases, List<Figure> figures, int keep) {
    private static final int QUICK_TERMINALS = 16;

    /**
     * What the pages need to know beside the runs.
     *
     * @param name the file's, without its extension
     * @param flits the message lengths at which textbook schedules are simulated beside the evolved; none for no table
     * @param startup the cycles that each message costs there
     */
    public record Outline(
            String name, String title, String about, List<Claim> claims, List<Integer> flits, int startup) {}

    public String name() {
        return outline.name();
    }

    public int runs() {
        return cases.stream().mapToInt(one -> one.seeds().size()).sum();
    }

    /** The cases on small networks or, if there is none, on the smallest; with few seeds and small budgets. */
    public Experiment quick() {
        int least =
                cases.stream().mapToInt(one -> one.identity().terminals()).min().orElseThrow();
        List<Case> small = cases.stream()
                .filter(one -> one.identity().terminals() <= Math.max(least, QUICK_TERMINALS))
                .map(Case::quick)
                .distinct()
                .toList();
        return new Experiment(outline, small, figures, keep);
    }

    /** The figures that stand beside a row. */
    public List<Figure> figuresOf(Identity row) {
        return figures.stream().filter(figure -> figure.belongsTo(row, cases)).toList();
    }

    public Experiment with(List<Figure> more) {
        return new Experiment(
                outline, cases, Stream.concat(figures.stream(), more.stream()).toList(), keep);
    }
}
