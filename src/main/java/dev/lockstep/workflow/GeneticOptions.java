package dev.lockstep.workflow;

import dev.lockstep.input.InputException;
import dev.lockstep.input.Names;
import dev.lockstep.search.GeneticSettings;
import dev.lockstep.search.Settings.Method;
import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The settings of the genetic algorithm that a user has given; null where the default applies. */
public record GeneticOptions(
        @Nullable Integer population,
        @Nullable Double crossoverRate,
        @Nullable Double mutationRate) {
    public static final GeneticOptions NONE = new GeneticOptions(null, null, null);

    private static final Pattern RATE = Pattern.compile(
            "\\+?(?<number>(?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)(?:[eE][+-]?[0-9]{1,3})?)\\s*(?<percent>%?)");

    public GeneticOptions withPopulation(String typed) {
        int size = Names.number("--population", typed, GeneticSettings.MIN_POPULATION, GeneticSettings.MAX_POPULATION);
        return new GeneticOptions(size, crossoverRate, mutationRate);
    }

    public GeneticOptions withCrossoverRate(String typed) {
        return new GeneticOptions(population, rate("--crossover-rate", typed), mutationRate);
    }

    public GeneticOptions withMutationRate(String typed) {
        return new GeneticOptions(population, crossoverRate, rate("--mutation-rate", typed));
    }

    /** Whether a method is a genetic algorithm, and so has a population and a mutation rate. */
    public static boolean hasPopulation(Method method) {
        return method != Method.GREEDY && method != Method.LOCAL;
    }

    public static boolean hasCrossover(Method method) {
        return hasPopulation(method) && method != Method.NO_CROSSOVER && method != Method.NO_CROSSOVER_NO_SYMMETRY;
    }

    /** Refuses a setting that the method would ignore. */
    public GeneticSettings resolve(Method method) {
        if (!hasPopulation(method) && !equals(NONE)) {
            String flag = population != null
                    ? "--population"
                    : crossoverRate != null ? "--crossover-rate" : "--mutation-rate";
            throw contradiction(method, "is no genetic algorithm", flag);
        }
        if (!hasCrossover(method) && crossoverRate != null && crossoverRate > 0) {
            throw contradiction(method, "has no crossover", "--crossover-rate");
        }
        return new GeneticSettings(population, crossoverRate, mutationRate);
    }

    private static InputException contradiction(Method method, String reason, String flag) {
        return new InputException(
                "--method " + Names.of(method) + " " + reason + ": drop " + flag + ", or use another method");
    }

    /** Reads a probability, as in {@code 0.5}, {@code 0,5} or {@code 50%}. */
    private static double rate(String flag, String typed) {
        Matcher rate = RATE.matcher(typed.strip());
        if (rate.matches()) {
            BigDecimal value = new BigDecimal(rate.group("number").replace(',', '.'))
                    .movePointLeft(rate.group("percent").isEmpty() ? 0 : 2);
            if (value.compareTo(BigDecimal.ONE) <= 0) {
                return value.doubleValue();
            }
        }
        throw new InputException(flag + " must be a probability from 0 to 1, as in 0.25 or 25%, not '" + typed + "'");
    }
}
