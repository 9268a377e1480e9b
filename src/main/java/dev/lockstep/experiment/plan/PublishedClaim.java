package dev.lockstep.experiment.plan;

/** What the abstracts of Jaroš's papers state, paraphrased. An experiment names those that its rows can test. */
public enum PublishedClaim {
    BOUND_MOSTLY_MET(
            "With minimal routing, evolved schedules meet the lower bound in most cases",
            "Jaroš, Ohlídal and Dvořák, GECCO 2007"),
    DETOURS_HELP("Elsewhere, non-minimal routing can help", "Jaroš, Ohlídal and Dvořák, GECCO 2007"),
    TIME_FOLLOWS_STEPS(
            "The time of a collective follows from its steps, the start-up time and the bandwidth",
            "Jaroš and Dvořák, GECCO 2010");

    private final String statement;
    private final String source;

    PublishedClaim(String statement, String source) {
        this.statement = statement;
        this.source = source;
    }

    @Override
    public String toString() {
        return statement + " (" + source + ")";
    }
}
