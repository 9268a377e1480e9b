package dev.lockstep.search.genetic;

import dev.lockstep.schedule.Effort;
import dev.lockstep.search.genome.Draft;
import dev.lockstep.search.genome.Species;
import io.jenetics.AnyGene;
import io.jenetics.EliteSelector;
import io.jenetics.Optimize;
import io.jenetics.Phenotype;
import io.jenetics.TournamentSelector;
import io.jenetics.TruncationSelector;
import io.jenetics.engine.Engine;
import io.jenetics.engine.EvolutionStart;
import io.jenetics.util.ISeq;
import io.jenetics.util.RandomRegistry;
import io.jenetics.util.Seq;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * The memetic algorithm: Jenetics selects and orders changes on one thread, and the evaluator gives each child a slice
 * of local search on all threads.
 *
 * <p>Each child's seed is drawn in order on the engine's thread, and its slice is counted work, so the
 * threads cannot change the outcome. Slices grow while the best schedule stands, which turns quick tries into long
 * ones.
 */
public final class Memetic {
    private static final long SHORTEST_SLICE = 2 * Effort.MILLISECOND;
    private static final int SURVIVORS = 6;
    private static final int TOURNAMENT = 4;
    /** Drafts of more bytes than this leave room for two survivors only. */
    private static final long LARGE = 64 << 20;

    private final Species species;
    private final Arena arena;
    private final Policy policy;
    private final SplittableRandom random;
    private List<Individual> members = List.of();
    private long workSinceRecord;
    private int generationsSinceRecord;

    public Memetic(Species species, Arena arena, Policy policy, SplittableRandom random) {
        this.species = species;
        this.arena = arena;
        this.policy = policy;
        this.random = random;
    }

    /** Evolves towards the goal for as long as the arena and the condition allow. */
    public void saveSteps(BooleanSupplier allowed) {
        evolve(
                () -> new FewerSteps(species, arena.best(), champion(), arena.goal()),
                true,
                () -> arena.best().steps() > arena.goal() && allowed.getAsBoolean());
    }

    /** Evolves schedules of the best length towards fewer cycles, for as long as the arena allows. */
    public void saveCycles() {
        evolve(() -> new FewerCycles(species, arena.best()), false, () -> true);
    }

    /** The baseline without a population: each thread carries one local search on. */
    public void climb() {
        List<Individual> lines = Collections.nCopies(policy.children(), Individual.founder(champion(), true));
        for (boolean going = arena.best().steps() > arena.goal(); going; ) {
            lines = raise(
                    new FewerSteps(species, arena.best(), champion(), arena.goal()),
                    lines.stream()
                            .map(line -> Genome.of(
                                    new Individual(line.draft(), true, line.record(), 0, line.stride(), null)))
                            .toList());
            going = arena.generationDone(slice() * policy.children())
                    && arena.best().steps() > arena.goal();
        }
    }

    private void evolve(Supplier<Nursery> nurseries, boolean newcomers, BooleanSupplier wanted) {
        if (!wanted.getAsBoolean()) {
            return;
        }
        Individual founder = new Individual(champion(), true, Integer.MAX_VALUE, 0, 1, arena.best());
        int survivors = species.footprint(arena.best().steps()) > LARGE ? 2 : SURVIVORS;
        members = List.of(founder);
        Breeding breeding =
                new Breeding(policy, species.mutationShare(), this::mate, () -> newcomers ? newcomerOdds() : 0);
        Engine<AnyGene<Genome>, Double> engine = new Engine.Builder<AnyGene<Genome>, Double>(
                        population -> evaluate(nurseries.get(), population),
                        () -> Genome.of(founder).genotype())
                .executor(Runnable::run)
                .optimize(Optimize.MINIMUM)
                .populationSize(survivors + policy.children())
                .offspringFraction(policy.children() / (double) (survivors + policy.children()))
                .offspringSelector(new LineSelector(
                        new EliteSelector<>(1, new TournamentSelector<AnyGene<Genome>, Double>(TOURNAMENT)),
                        this::unprovenParents))
                .survivorsSelector(new LineSelector(new TruncationSelector<>(), places -> places / 2))
                .alterers(breeding)
                .maximalPhenotypeAge(Long.MAX_VALUE)
                .build();
        ISeq<Phenotype<AnyGene<Genome>, Double>> founders = ISeq.of(
                () -> Phenotype.of(Genome.of(founder).genotype(), 1, Double.MAX_VALUE), survivors + policy.children());
        RandomRegistry.with(random.split(), generator -> {
            EvolutionStart<AnyGene<Genome>, Double> start = EvolutionStart.of(founders, 1);
            do {
                start = engine.evolve(start).toEvolutionStart();
            } while (arena.generationDone(slice() * policy.children()) && wanted.getAsBoolean());
            return start;
        });
    }

    /** Raises the children, and ranks everyone anew against the best schedule. */
    private ISeq<Phenotype<AnyGene<Genome>, Double>> evaluate(
            Nursery nursery, Seq<Phenotype<AnyGene<Genome>, Double>> population) {
        List<Genome> orders = population.stream()
                .filter(Phenotype::nonEvaluated)
                .map(Genome::of)
                .toList();
        List<Individual> everyone = new ArrayList<>(raise(nursery, orders));
        List<Double> ranks = new ArrayList<>(everyone.stream()
                .map(child -> nursery.fitness(child, arena.best()))
                .toList());
        for (Phenotype<AnyGene<Genome>, Double> survivor :
                population.stream().filter(Phenotype::isEvaluated).toList()) {
            Individual elder = Genome.of(survivor).individual();
            boolean retired =
                    survivor.fitness() == Double.MAX_VALUE || orders.stream().anyMatch(order -> order.continues(elder));
            everyone.add(elder);
            ranks.add(retired ? Double.MAX_VALUE : nursery.fitness(elder, arena.best()));
        }
        members = everyone;
        return IntStream.range(0, everyone.size())
                .mapToObj(i -> Phenotype.of(Genome.of(everyone.get(i)).genotype(), 1, ranks.get(i)))
                .collect(ISeq.toISeq());
    }

    private List<Individual> raise(Nursery nursery, List<Genome> orders) {
        long slice = slice();
        List<Supplier<Individual>> tasks = new ArrayList<>();
        for (Genome genome : orders) {
            // The generator is made on its own thread: side by side, two would share a line of the processor's cache.
            long seed = random.nextLong();
            tasks.add(() -> nursery.raise(genome, new SplittableRandom(seed), new Effort(slice, arena::stopped)));
        }
        List<Individual> children = arena.runAll(tasks);
        int steps = arena.best().steps();
        for (Individual child : children) {
            if (child.finalist() != null) {
                arena.offer(child.finalist());
            }
        }
        boolean record = arena.best().steps() < steps;
        workSinceRecord = record ? workSinceRecord / 2 : workSinceRecord + slice;
        generationsSinceRecord = record ? 0 : generationsSinceRecord + 1;
        return nursery instanceof FewerSteps
                ? children.stream().map(Individual::withoutFinalist).toList()
                : children;
    }

    private long slice() {
        long patient = Math.min(policy.longestSlice(), SHORTEST_SLICE + workSinceRecord / 16);
        return patient + species.setupAllowance(arena.best().steps());
    }

    private double newcomerOdds() {
        return species.newcomerShare() * Math.min(1, (generationsSinceRecord + 2) / 6.0);
    }

    private int unprovenParents(int places) {
        return (int) (places * species.newcomerShare() * 0.75 + random.nextDouble());
    }

    private Individual mate() {
        int index = random.nextInt(members.size() + 1);
        return index == members.size() ? Individual.founder(champion(), true) : members.get(index);
    }

    /** The draft of the best schedule. One that came from outside the species is adopted first. */
    private Draft champion() {
        Finalist best = arena.best();
        if (best.draft() != null) {
            return best.draft();
        }
        Draft adopted = species.adopt(best.schedule(), random.split());
        arena.offer(new Finalist(best.schedule(), best.steps(), best.cycles(), adopted));
        return adopted;
    }
}
