package dev.lockstep.search.kernel;

import dev.lockstep.schedule.Effort;
import java.util.List;

/**
 * Every figure that steers the search. None depends on the problem. Work is in the units of {@link Effort}, and a rate is
 * a probability. After a change, run the {@code Targets} benchmark.
 */
public record Tuning(
        Moves moves,
        Paths paths,
        Detours detours,
        Trees trees,
        Constructions constructions,
        Products products,
        Symmetry symmetry,
        Evolution evolution,
        Mutations mutations,
        Cycles cycles,
        Repairs repair,
        Budgets budgets,
        Classic classic,
        Decompositions decompositions,
        Lists lists,
        Recipes recipes,
        Ticks ticks,
        Placements placements) {
    private static final long MS = Effort.MILLISECOND;

    public static final Tuning TUNING = new Tuning(
            new Moves(32, 32),
            new Paths(new Ejection(2048, 16, 0.2), 0.5, 4),
            new Detours(List.of(0, 1, 2, 4), 1024, 128, 0.25, 4, 0.125),
            new Trees(new Ejection(32, 1, Double.POSITIVE_INFINITY), 4, 8, 16, 0.25, 0.5, 0.5, 0.6),
            new Constructions(300 * MS, 1500 * MS, 8, 64, 200, 100_000_000, 32, List.of(1.0, 1.1, 0.9, 1.25), 1.1, 16),
            new Products(50 * MS, 100_000, 3, 0.3, MS / 5, 12_000 * MS),
            new Symmetry(300 * MS, 1 << 21, 12, 0.17, 20_000, 4, 128, 3, 0.5, 16),
            new Evolution(6, 8, 4, 0.3, 0.45, 0.25, 0.5, 6, 24, 4, 48, 2 * MS, 200 * MS, 20 * MS, 16, 10),
            new Mutations(0.75, 0.2, 2000, 0.75, 0.33, 0.33),
            new Cycles(0.6, 8, 0.125, 0.25),
            new Repairs(8, 3, 16, 40 * MS, 30, 4, 3, 0.6),
            new Budgets(0.5, 200 * MS, 40 * MS, 20_000 * MS, 0.2, 500 * MS, 30_000, 200 * MS, 20_000, 64, 500_000_000),
            new Classic(100, 3, 0.3),
            new Decompositions(100_000, 0.3, 0.12, 0.12, 0.45, 0.8, 0.02, 0.12, 0.04, 3, 4),
            new Lists(300_000, 4, 512, 200_000, 8, 2, 8, 16, 2_000, 3, 0.1, 50, 32),
            new Recipes(
                    0.3,
                    0.15,
                    0.25,
                    0.15,
                    3e-4,
                    0.0005,
                    0.4,
                    0.2,
                    0.25,
                    0.85,
                    0.01,
                    0.25,
                    5_000 * MS,
                    10,
                    0.1,
                    0.6,
                    150 * MS,
                    0.08,
                    0.45),
            new Ticks(0.2, 0.05, 0.3, 5_000, 400, 0.02, 0.03, 0.2, 12, 0.02),
            new Placements(0.15, 0.05, 2, 0.85, 0.2, 0.02, 5 * MS, 8, 0.1, 3));

    /**
     * The ejection search.
     *
     * @param unitPrice what a cell costs for each unit of its holder's weight, times the root of the holder's claims
     * @param maxFailures so many tries in a row without any route end a search
     */
    public record Moves(int unitPrice, int maxFailures) {}

    /**
     * The part of the ejection search that differs between paths and trees.
     *
     * @param tollPerEviction what an eviction adds to a resource's toll, spread over all steps
     * @param minTollRise a toll rises only once so much has added up
     * @param temperature a move that evicts 1 + x times its own weight is made with probability exp(-x / temperature)
     */
    public record Ejection(int tollPerEviction, int minTollRise, double temperature) {}

    /**
     * Private chunks.
     *
     * @param tabuRate how often a demand is kept from its last place
     * @param maxUpDownVcs the most virtual channels that up/down paths make use of
     */
    public record Paths(Ejection ejection, double tabuRate, int maxUpDownVcs) {}

    /**
     * The choice of slack for private chunks.
     *
     * @param extraSlacks the further hops whose savings in tolls are estimated
     * @param maxWidestEdges the widest slack is estimated too, if it times the channels is at most this
     * @param samples the demands of one estimate
     * @param minSavedSteps the saving that is worth more slack
     * @param minMeanWeight below this mean weight the tolls say too little
     * @param leapRate how often a mutation draws the slack from its whole range
     */
    public record Detours(
            List<Integer> extraSlacks,
            int maxWidestEdges,
            int samples,
            double minSavedSteps,
            int minMeanWeight,
            double leapRate) {}

    /**
     * Shared chunks and sums.
     *
     * @param hopCost what a hop costs beside its cell
     * @param relayCost what a stop at a terminal on the way costs
     * @param pricedHops a longer route has the same price as one of so many hops
     * @param crowdedShare a schedule is crowded if it has so many demands for each step of each channel
     * @param nextTerminalRate how often its search then keeps to transfers that end at the next terminal
     * @param seamRate how often an allreduce is cut at its emptiest steps, and not at its ends
     * @param rootShiftRate how often a stalled allreduce moves a root towards an unplaced demand
     */
    public record Trees(
            Ejection ejection,
            int hopCost,
            int relayCost,
            int pricedHops,
            double crowdedShare,
            double nextTerminalRate,
            double seamRate,
            double rootShiftRate) {}

    /**
     * The constructions of trees.
     *
     * @param effort the work of those that compete for the first schedule
     * @param firstEffort the work that the ring and the first clustering each have for themselves
     * @param clusterings how many clusterings compete, beside four floods
     * @param ringTries the tries of the ring construction at a round trip whose legs share no channel
     * @param cycleMovesPerNode the length of the search for a Hamiltonian cycle
     * @param maxVainLooks the most work that a flood spends on long transfers that it does not find
     * @param wideChoice among how many chunks a wide flood chooses
     * @param overlapWindows the steps within which an allreduce finishes its pieces, as shares of an estimate
     * @param unevenness an overlap is tried if the slowest terminal needs so many times the steps of the average one
     * @param terminalsPerHub an overlap has one root for so many terminals
     */
    public record Constructions(
            long effort,
            long firstEffort,
            int clusterings,
            int ringTries,
            int cycleMovesPerNode,
            long maxVainLooks,
            int wideChoice,
            List<Double> overlapWindows,
            double unevenness,
            int terminalsPerHub) {}

    /**
     * The construction for product networks.
     *
     * @param firstTry the work of the first search for a factor's rounds
     * @param manyDemands from so many on, that search comes before all other constructions
     * @param symmetricShare how many times as much work the search under symmetries gets as the plain one
     * @param budgetShare the most of the run's budget that it takes
     * @param effortPerTransfer the most work for each transfer of the schedule
     * @param maxEffort the most work in all
     */
    public record Products(
            long firstTry,
            int manyDemands,
            int symmetricShare,
            double budgetShare,
            long effortPerTransfer,
            long maxEffort) {}

    /**
     * The choice of a symmetry.
     *
     * @param automorphismEffort the work of finding the network's automorphisms
     * @param maxGroupEntries the most nodes times elements of a group
     * @param tries how many draws may fail before a group stops growing
     * @param stopRate how often it stops after growing
     * @param trialEffort the work for each demand in the first round of a race
     * @param minEntrants groups are drawn large enough for so many to be tried
     * @param maxDraws the most groups in a race
     * @param elimination one entrant in so many goes on to the next round
     * @param acceptAllRate the share of entrants that make every move and raise no tolls
     * @param maxMembers the most members of a demand's orbit that one move prices
     */
    public record Symmetry(
            long automorphismEffort,
            int maxGroupEntries,
            int tries,
            double stopRate,
            long trialEffort,
            int minEntrants,
            int maxDraws,
            int elimination,
            double acceptAllRate,
            int maxMembers) {}

    /**
     * The genetic algorithm.
     *
     * @param survivors the default population is the children of a generation and so many more
     * @param countedOffspring the children of a generation without a clock; with one there is a child for each thread
     * @param tournament the size of a tournament
     * @param maxCrossoverRate the adaptive crossover rate of a child that has long made no progress
     * @param symmetricImmigrantRate the share of children that are immigrants, where only symmetries supply them
     * @param constructedImmigrantRate the same where there are randomised constructions
     * @param symmetricShare the share of immigrants that are symmetric, where there are both kinds
     * @param patience so many local searches without progress double an individual's fitness
     * @param establishedPatience the same for an established individual without symmetry
     * @param lull so many local searches without progress pass before such an individual is varied
     * @param maxStale after so many, any individual restarts from the best schedule
     * @param minSlice the least work of a child's local search
     * @param maxTimedSlice the most, with a clock
     * @param maxCountedSlice the most, without one
     * @param sliceGrowth a slice grows by this part of the work since the last improvement
     * @param slicesPerSetup a slice is longer by so many times the work of laying a schedule out
     */
    public record Evolution(
            int survivors,
            int countedOffspring,
            int tournament,
            double maxCrossoverRate,
            double symmetricImmigrantRate,
            double constructedImmigrantRate,
            double symmetricShare,
            double patience,
            double establishedPatience,
            int lull,
            int maxStale,
            long minSlice,
            long maxTimedSlice,
            long maxCountedSlice,
            int sliceGrowth,
            int slicesPerSetup) {}

    /**
     * The kinds of mutation, each tried if those before it were not chosen.
     *
     * @param temperRate how often the weights and tolls are scaled
     * @param heatRate how often that is downwards
     * @param maxMeanWeight above this mean weight it always is
     * @param groupRate how often the symmetry changes
     * @param unfoldRate how often that change gives it up
     * @param rootRate how often a piece of an allreduce gets another root
     */
    public record Mutations(
            double temperRate,
            double heatRate,
            int maxMeanWeight,
            double groupRate,
            double unfoldRate,
            double rootRate) {}

    /**
     * The search for fewer cycles in the same steps.
     *
     * @param stepsShare the most of the budget that goes to the steps first
     * @param changesPerSlice completing one mutant may take this part of a slice
     * @param unfoldRate how often a mutant gives up its symmetry
     * @param levelRate how often all steps above some number of hops are shortened, rather than a few
     */
    public record Cycles(double stepsShare, int changesPerSlice, double unfoldRate, double levelRate) {}

    /**
     * Repair.
     *
     * @param pinWeight the extra weight of a route that is where the earlier schedule had it
     * @param changesPerBreak so many transfers may change for each that is broken
     * @param transfersPerChange one transfer in so many may change in any case
     * @param effort the work at one length
     * @param setups that work is longer by so many times the work of laying the schedule out
     * @param restarts the most searches that share it
     * @param tries so many failures end the shortening
     * @param completionShare after this share of the budget, a schedule that is not yet complete gives way to a fresh one
     */
    public record Repairs(
            int pinWeight,
            int changesPerBreak,
            int transfersPerChange,
            long effort,
            int setups,
            int restarts,
            int tries,
            double completionShare) {}

    /**
     * How a run shares out its memory and its time.
     *
     * @param heapShare the part of the heap for the population and the local searches
     * @param effortPerGeneration what a generation counts as, where the budget is in generations
     * @param proofDelay the work of evolution before the flow bound starts, and again before the prover does
     * @param maxFlowEffort the most work of the flow bound
     * @param flowShare the most of the budget that it takes
     * @param proverHeadStart what the prover may have beyond a quarter of evolution's work
     * @param smallFormula the most variables of a formula that gets this head start
     * @param tidyEffort the work of removing detours at the end
     * @param maxRetriedTransfers constructions that could deadlock are retried until they add up to so many transfers
     * @param maxRetries the most such constructions
     * @param graceNanos how long after the end of the budget the first construction is cut short
     */
    public record Budgets(
            double heapShare,
            long effortPerGeneration,
            long proofDelay,
            long maxFlowEffort,
            double flowShare,
            long proverHeadStart,
            int smallFormula,
            long tidyEffort,
            int maxRetriedTransfers,
            int maxRetries,
            long graceNanos) {}

    /** The population, the size of a tournament and the crossover rate of the textbook genetic algorithm. */
    public record Classic(int population, int tournament, double crossoverRate) {}

    /**
     * Schedules that are put together from smaller ones.
     *
     * @param manyDeliveries from so many on, a problem with chunks begins with a few chunks repeated
     * @param constructionShare the share of the budget that its own constructions then get
     * @param rungShare the most of the budget that one number of chunks gets
     * @param halfShare the same for each half of an allreduce
     * @param halvesFrom after this share of the budget, an allreduce leaves its numbers of chunks for its halves
     * @param repetitionEnd none of these is begun after this share of the budget
     * @param quickShare the most of the budget for a first look at a number of chunks
     * @param recipeShare the same for the evolution of recipes
     * @param nearMiss a first look must come within this share of the best schedule for a search to follow
     * @param overlapSteps the steps that its parts are then hoped to lose by search and overlap
     * @param fewChunks the most chunks that a first schedule repeats
     */
    public record Decompositions(
            int manyDeliveries,
            double constructionShare,
            double rungShare,
            double halfShare,
            double halvesFrom,
            double repetitionEnd,
            double quickShare,
            double recipeShare,
            double nearMiss,
            int overlapSteps,
            int fewChunks) {}

    /**
     * List scheduling. The figures that evolve are in its {@code Gene}.
     *
     * @param maxLegs the search chooses no more chunks than give about so many legs
     * @param chunkGrowth the factor between the chunks of the first recipes
     * @param maxGreedyTerminals the most terminals for the constructions that list the paths between all of them
     * @param maxPaths the most such paths
     * @param pathsPerPair the most of them between two terminals
     * @param extraHops by how many hops one of them may exceed the shortest
     * @param maxOverestimate the loads are expected to reach the bound, and at least this part of the first timetable
     * @param guardPasses how often a timetable is placed anew to keep its guards
     * @param minGain justification ends when a round gains less than this part of the time
     * @param pipelineLead the {@code DEPTH_FIRST} of a second ladder of trees, whose pieces follow each other closely
     * @param pipelineHaste its {@code HASTE}
     * @param widePacking the {@code PACKING} of a second greedy recipe
     * @param recentChanges without time to spare, a transfer looks back over so many changes of each resource
     */
    public record Lists(
            int maxLegs,
            int chunkGrowth,
            int maxGreedyTerminals,
            int maxPaths,
            int pathsPerPair,
            int extraHops,

            int maxOverestimate,
            int guardPasses,
            int minGain,
            double pipelineLead,
            double pipelineHaste,
            double widePacking,
            int recentChanges) {}

    /**
     * The genetic algorithm on recipes.
     *
     * @param geneRate the probability that a mutation moves a gene
     * @param deviation the standard deviation of that move, as a share of the range
     * @param closeEnough a timetable that is further than this share from the best so far is not justified
     * @param sizePenalty the share by which twice as many transfers must be faster
     *
     * @param minLadderGain the share by which a rung must be faster than the last for the next to be tried
     * @param maxShare the most of the run's budget that one recipe may take
     * @param firstShare the same for filling the gaps of the first timetable
     * @param firstLadderShare after this share of the budget, the ladders wait for the seeds
     * @param ladderShare no rung of a ladder is begun after this share of the budget
     * @param minSeedGap a problem in bytes that is within this share of its bound gets no seeds
     * @param seedShare the most of the budget that goes to making seeds
     * @param maxSeedEffort the most work on them
     * @param islandPressure an island gets less work by this power of its time over the best
     * @param likelyGain the share of its last gain that a ladder is expected to gain again
     * @param possibleGain the most that it is hoped to
     * @param cheapRung after a rung of less work, a ladder gets a second chance
     * @param cheapRungShare a rung that is expected to take more of the budget waits
     * @param dearRungsFrom it waits until this share, while the cheaper recipes evolve
     */
    public record Recipes(
            double crossoverRate,
            double geneRate,
            double deviation,
            double closeEnough,
            double sizePenalty,
            double minLadderGain,
            double maxShare,
            double firstShare,
            double firstLadderShare,
            double ladderShare,
            double minSeedGap,
            double seedShare,
            long maxSeedEffort,
            double islandPressure,
            double likelyGain,
            double possibleGain,
            long cheapRung,
            double cheapRungShare,
            double dearRungsFrom) {}

    /**
     * The ejection search for worms, on a grid of ticks.
     *
     * @param stepsShare the most of the run's budget that goes to the schedule of steps that is a seed
     * @param pathRecipesShare the share of the budget after which recipes give way to it, for private chunks
     * @param treeRecipesShare the same for shared chunks and sums
     * @param maxPathTicks the most ticks of a schedule of private chunks
     * @param maxTreeTicks the same for shared chunks and sums
     * @param tolerance the finest grid that fits gives way to one that wastes at most this share more
     * @param reach immigrants aim at most this share below the best
     * @param safetyShare the most of the budget for an optimal schedule that is also free of deadlock
     * @param maxLanes the most parallel channels that stand for a fast one in the seed of a problem in bytes
     * @param minGap a problem in bytes gets that seed only if it is further than this share from its bound
     */
    public record Ticks(
            double stepsShare,
            double pathRecipesShare,
            double treeRecipesShare,
            int maxPathTicks,
            int maxTreeTicks,
            double tolerance,
            double reach,
            double safetyShare,
            int maxLanes,
            double minGap) {}

    /**
     * The placement of ranks.
     *
     * @param inOrderShare the most of the budget that goes to the ranks in order
     * @param trialShare the same for the schedule of one placement; a round of evolution grows to twice that
     * @param trials the placements that are scheduled after a round
     * @param evolutionEnd the share of the budget after which the best placement gets the rest
     * @param minSlice the work of the first anneals
     * @param nearTerminals a rank mostly moves to one of so many terminals that are nearest to a partner
     * @param minTemperature an anneal ends at this multiple of what a hop more to a partner costs
     * @param maxTemperature it begins at no more than this multiple
     */
    public record Placements(
            double inOrderShare,
            double trialShare,
            int trials,
            double evolutionEnd,
            double crossoverRate,
            double mutationRate,
            long minSlice,
            int nearTerminals,
            double minTemperature,
            double maxTemperature) {}
}
