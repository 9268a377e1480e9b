package dev.lockstep.experiment.plan;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.stream.Stream;

/**
 * An experiment file that has been found free of mistakes.
 *
 * @param keep the maximum number of transfers of a schedule that is kept
 * @param quickRows the most cases of a quick trial
 */
public record Experiment(
        ExperimentMetadata metadata,
        List<ExperimentCase> cases,
        List<PublishedResult> figures,
        int keep,
        int quickRows) {
    private static final int QUICK_TERMINALS = 16;

    /**
     * What the pages need to know beside the runs.
     *
     * @param name the file's, without its extension
     * @param flits the message lengths at which textbook schedules are simulated beside the evolved; none for no table
     * @param startup the cycles that each message costs there
     * @param log whether the generation log of each run is written
     * @param sampled whether the problems are drawn at random
     * @param textbook whether textbook schedules are simulated beside the timed ones
     */
    public record ExperimentMetadata(
            String name,
            String title,
            String about,
            List<PublishedClaim> claims,
            List<Integer> flits,
            int startup,
            @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean log,
            @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean sampled,
            @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean textbook) {}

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
                .limit(quickRows)
                .toList();
        return new Experiment(metadata, small, figures, keep, quickRows);
    }

    /** The figures that stand beside a row. */
    public List<PublishedResult> figuresOf(ProblemIdentity row) {
        return figures.stream().filter(figure -> figure.belongsTo(row, cases)).toList();
    }

    public Experiment with(List<PublishedResult> more) {
        return new Experiment(
                metadata, cases, Stream.concat(figures.stream(), more.stream()).toList(), keep, quickRows);
    }
}
