package dev.lockstep.cli;

import dev.lockstep.search.GeneticSettings;
import dev.lockstep.search.Settings.Method;
import dev.lockstep.workflow.GeneticOptions;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.Spec;

/** The mixin for the settings of the genetic algorithm. The initial values of its fields are only shown in the help. */
final class GeneticFlags {
    private static final String ADAPTIVE = "adaptive";

    @Spec
    CommandSpec spec = CommandSpec.create();

    @Option(
            names = "--population",
            order = 18,
            paramLabel = "N",
            description = "Individuals in a generation (default: ${DEFAULT-VALUE}).")
    String population = "chosen by the search";

    @Option(
            names = "--crossover-rate",
            order = 18,
            paramLabel = "P",
            description = "Probability that a child is crossed with a mate (default: ${DEFAULT-VALUE}).")
    String crossoverRate = ADAPTIVE;

    @Option(
            names = "--mutation-rate",
            order = 18,
            paramLabel = "P",
            description = "Probability that a child is mutated (default: ${DEFAULT-VALUE}).")
    String mutationRate = ADAPTIVE;

    /** Refuses a bad value, and a flag that contradicts the method. */
    GeneticSettings settings(Method method) {
        ParseResult parsed = spec.commandLine().getParseResult();
        GeneticOptions options = GeneticOptions.NONE;
        if (parsed.hasMatchedOption("--population")) {
            options = options.withPopulation(population);
        }
        if (parsed.hasMatchedOption("--crossover-rate")) {
            options = options.withCrossoverRate(crossoverRate);
        }
        if (parsed.hasMatchedOption("--mutation-rate")) {
            options = options.withMutationRate(mutationRate);
        }
        return options.resolve(method);
    }
}
