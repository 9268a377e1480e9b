package dev.lockstep.experiment.plan;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;

/**
 * A length that someone else reports.
 *
 * @param routed whether it names a routing rule; if not, it goes with any
 * @param time in the unit of its model
 * @param heading of its column
 * @param exact whether the source found it to be the least in its model
 */
public record PublishedResult(
        ProblemIdentity identity,
        boolean routed,
        @JsonProperty("steps") long time,
        String heading,
        String source,
        boolean exact,
        String note) {

    public boolean sharesModelWith(ProblemIdentity other) {
        return other.equals(
                routed ? identity : identity.withRouting(other.model().routing()));
    }

    /** It stands beside the cases of its problem or, if none has its model, beside those with the nearest. */
    boolean belongsTo(ProblemIdentity row, List<ExperimentCase> cases) {
        if (!row.subject().equals(identity.subject())) {
            return false;
        }
        return cases.stream()
                .map(ExperimentCase::identity)
                .filter(other -> other.subject().equals(row.subject()))
                .allMatch(other -> distance(other) >= distance(row));
    }

    private int distance(ProblemIdentity other) {
        if (other.model().switching() != identity.model().switching()) {
            return 3;
        }
        if (other.model().ports() != identity.model().ports()) {
            return 2;
        }
        return sharesModelWith(other) ? 0 : 1;
    }
}
