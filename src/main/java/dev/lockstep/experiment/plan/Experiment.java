package dev.lockstep.experiment.plan;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.stream.Stream;

/**
 * An experiment file that has been found free of mistakes.
 *
 * @param keep the maximum number of transfers of a schedule that is kept
 */
public record Experiment(
        ExperimentMetadata metadata, List<ExperimentCase> cases, List<PublishedResult> figures, int keep) {
    private static final int QUICK_TERMINALS = 16;

    /**
     * What the pages need to know beside the runs.
     *
     * @param name the file's, without its extension
     * @param flits the message lengths at which textbook schedules are simulated beside the evolved; none for no table
     * @param startup the cycles that each message costs there
     * @param log whether the generation log of each run is written
     */
    public record ExperimentMetadata(
            String name,
            String title,
            String about,
            List<PublishedClaim> claims,
            List<Integer> flits,
            int startup,
            @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean log) {}

    public String name() {
        return metadata.name();
    }

    public int runs() {
        return cases.stream().mapToInt(one -> one.seeds().size()).sum();
    }

    /** The cases on small networks or, if there is none, on the smallest; with few seeds and small budgets. */
    public Experiment quick() {
        int minTerminals =
                cases.stream().mapToInt(one -> one.identity().terminals()).min().orElseThrow();
        List<ExperimentCase> small = cases.stream()
                .filter(one -> one.identity().terminals() <= Math.max(minTerminals, QUICK_TERMINALS))
                .map(ExperimentCase::quick)
                .distinct()
                .toList();
        return new Experiment(metadata, small, figures, keep);
    }

    /** The figures that stand beside a row. */
    public List<PublishedResult> figuresOf(ProblemIdentity row) {
        return figures.stream().filter(figure -> figure.belongsTo(row, cases)).toList();
    }

    public Experiment with(List<PublishedResult> more) {
        return new Experiment(
                metadata, cases, Stream.concat(figures.stream(), more.stream()).toList(), keep);
    }
}
