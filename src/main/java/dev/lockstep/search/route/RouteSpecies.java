package dev.lockstep.search.route;

import dev.lockstep.network.Distances;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Model.Routing;
import dev.lockstep.schedule.Model.Sync;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.search.genome.Draft;
import dev.lockstep.search.genome.Species;
import dev.lockstep.search.vc.Slopes;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** The genetic operators for collectives of private chunks, under every kind of switching. */
public final class RouteSpecies implements Species {
    /** What a run is for. */
    public enum Mode {
        /** Newcomers search quotients under the network's symmetries. */
        SYMMETRIC,
        PLAIN,
        /** Adopted routes are pinned. */
        REPAIR
    }

    /** The mean weight past which cooling gains nothing. */
    private static final long FROZEN_WEIGHT = 2_000;

    private final Mode mode;
    private final Instance instance;
    private final Genes plain;
    private final int bound;
    private final long room;
    private final Lazy<Optional<GroupRace>> race;

    /** {@code bound} is a lower bound on the steps. */
    public RouteSpecies(Problem problem, int bound, Mode mode) {
        this.mode = mode;
        this.bound = bound;
        instance = Instance.of(problem);
        Network network = problem.network();
        PathRule rule = problem.model().routing() == Routing.DIMENSION_ORDER
                ? dimensionOrder().orElseThrow()
                : new PathRule.Free(network.distances());
        plain = new Genes(Quotient.plain(instance), rule, 0);
        room = IntStream.range(0, instance.demands().count())
                .mapToLong(demand -> 4 + instance.mostElements(plain.hops(demand)))
                .sum();
        race = new Lazy<>(() -> mode == Mode.SYMMETRIC
                ? Optional.of(new GroupRace(instance, bound)).filter(GroupRace::fruitful)
                : Optional.empty());
    }

    @Override
    public Draft construct(SplittableRandom random) {
        RouteDraft greedy = greedy(plain, random);
        if (greedy.steps() <= bound
                || instance.network().terminals() == instance.network().nodes()) {
            return greedy;
        }
        Routes shifted = new Routes(plain);
        int steps = new FirstFit(shifted, random).completeByShifts();
        return steps < greedy.steps() ? RouteDraft.of(shifted, steps) : greedy;
    }

    @Override
    public Draft adopt(Schedule earlier, SplittableRandom random) {
        return new Adoption(plain, earlier).draft(mode == Mode.REPAIR, random).compacted();
    }

    @Override
    public Draft sow(int steps, SplittableRandom random, Effort effort) {
        boolean ordered = instance.model().sync() == Sync.NONE && random.nextBoolean();
        Genes genes = new Genes(plain.quotient(), ordered ? dimensionOrder().orElse(plain.rule()) : plain.rule(), 0);
        return finished(race.get()
                .flatMap(groups -> groups.run(genes, steps, random, effort))
                .orElseGet(() -> RouteDraft.of(new Routes(genes), steps)));
    }

    @Override
    public double newcomerShare() {
        return race.get().isPresent() ? 0.45 : 0.01;
    }

    @Override
    public double mutationShare() {
        return 1;
    }

    @Override
    public long footprint(int steps) {
        return Integer.BYTES * (2L * instance.resources().count() * steps + (instance.wormhole() ? 1 : 2) * room);
    }

    @Override
    public Draft improve(Draft draft, int steps, SplittableRandom random, Effort effort) {
        RouteDraft own = (RouteDraft) draft;
        int index = own.genes().quotient().index();
        if (steps < own.steps() && steps / index * index < Math.max(1, bound)) {
            return improve(own.unfolded(), Math.max(steps, Math.max(1, bound)), random, effort);
        }
        own = own.relaxed(steps / index);
        if (!own.complete() && steps >= own.steps()) {
            int slack = TollSurvey.advise(own.routes(), own.steps(), random, effort.split(effort.left() / 32));
            own = slack == own.genes().slack() ? own : own.with(own.routes().withSlack(slack));
        }
        return finished(own.searched(steps / index, random, effort));
    }

    @Override
    public Draft mutate(Draft draft, SplittableRandom random) {
        RouteDraft own = (RouteDraft) draft;
        if (!own.genes().restless() && random.nextInt(4) > 0) {
            return own.with(tempered(own.routes(), random));
        }
        if (!own.genes().quotient().isPlain() && random.nextInt(4) > 0) {
            return random.nextInt(3) == 0
                    ? own.unfolded()
                    : race.get().flatMap(groups -> groups.vary(own, random)).orElse(own);
        }
        if (own.genes().rule() instanceof UpDownRule && random.nextBoolean()) {
            return restrain(own, random);
        }
        int slack = Detours.mutate(own.genes(), random);
        if (slack != own.genes().slack()) {
            return own.with(own.routes().withSlack(slack));
        }
        Routes routes = own.routes().copy();
        Steps.clear(routes, random.nextInt(own.baseSteps()), 0);
        return own.with(routes);
    }

    @Override
    public Draft cross(Draft draft, Draft mate, SplittableRandom random) {
        RouteDraft own = (RouteDraft) draft;
        RouteDraft other = own.genes().quotient().isPlain() ? ((RouteDraft) mate).unfolded() : (RouteDraft) mate;
        boolean alike = own.genes().quotient().isPlain()
                || own.genes().quotient().equals(other.genes().quotient());
        if (!alike || !own.genes().rule().equals(other.genes().rule())) {
            return own;
        }
        Routes child = own.routes().copy();
        Routes donor = other.genes().slack() > own.genes().slack()
                ? other.routes().withSlack(own.genes().slack())
                : other.routes();
        new Graft(child, donor).graftStep(own.baseSteps(), random);
        return own.with(child);
    }

    /** Under barriers a wormhole step lasts as long as its longest path, so some steps give up their longest. */
    @Override
    public Draft quicken(Draft draft, SplittableRandom random) {
        RouteDraft own = random.nextInt(8) == 0 ? ((RouteDraft) draft).unfolded() : (RouteDraft) draft;
        Routes routes = own.routes().copy();
        if (!instance.wormhole() || instance.model().sync() == Sync.NONE) {
            Steps.clear(routes, random.nextInt(own.baseSteps()), 0);
            return own.with(routes);
        }
        int[] mostHops = Steps.longest(routes, own.baseSteps());
        for (int i = random.nextInt(1 + own.baseSteps() / 16); i >= 0; i--) {
            int step = random.nextInt(own.baseSteps());
            mostHops[step] = Math.max(1, mostHops[step] - 1);
            Steps.clear(routes, step, mostHops[step]);
        }
        mostHops[random.nextInt(own.baseSteps())] += random.nextInt(3) / 2;
        return own.limited(routes, mostHops);
    }

    @Override
    public Draft tidy(Draft draft, SplittableRandom random, Effort effort) {
        RouteDraft own = (RouteDraft) draft;
        return own.genes().slack() == 0 ? own : Detours.straighten(own, random, effort);
    }

    /** Goes from any path to dimension order where there is a grid, and from there to up and down paths. */
    @Override
    public Draft restrain(Draft draft, SplittableRandom random) {
        PathRule rule = ((RouteDraft) draft).genes().rule();
        Optional<PathRule> ordered = rule instanceof PathRule.Free ? dimensionOrder() : Optional.empty();
        boolean fixed = instance.model().routing() == Routing.DIMENSION_ORDER;
        PathRule stricter =
                ordered.or(() -> fixed ? Optional.empty() : upDown(random)).orElse(plain.rule());
        return greedy(new Genes(plain.quotient(), stricter, 0), random);
    }

    /** Mostly cools the local search, and sometimes heats it. Selection then finds the pace that suits the problem. */
    private static Routes tempered(Routes routes, SplittableRandom random) {
        Routes changed = routes.copy();
        boolean frozen = routes.totalWeight() > FROZEN_WEIGHT * routes.demands();
        changed.scale(frozen || random.nextInt(5) == 0 ? 0.25 : 2);
        return changed;
    }

    private static RouteDraft greedy(Genes genes, SplittableRandom random) {
        Routes routes = new Routes(genes);
        return RouteDraft.of(routes, new FirstFit(routes, random).complete());
    }

    private static RouteDraft finished(RouteDraft draft) {
        return draft.complete() ? draft.compacted() : draft;
    }

    private Optional<PathRule> dimensionOrder() {
        return instance.network().grid().map(grid -> new PathRule.DimensionOrder(instance.network(), grid));
    }

    /** The choice of virtual channels knows only the default slopes, but with one there is nothing to choose. */
    private Optional<PathRule> upDown(SplittableRandom random) {
        Network network = instance.network();
        int vcs = instance.model().vcs();
        Slopes slopes = vcs == 1 ? Slopes.random(network, random) : Slopes.of(network);
        return Optional.<PathRule>of(new UpDownRule(network, slopes, vcs)).filter(this::servesEveryDemand);
    }

    private boolean servesEveryDemand(PathRule rule) {
        Genes genes = new Genes(plain.quotient(), rule, 0);
        boolean any = instance.model().routing() == Routing.ANY;
        return IntStream.range(0, instance.demands().count())
                .allMatch(demand ->
                        any ? genes.hops(demand) < Distances.UNREACHABLE : genes.hops(demand) == plain.hops(demand));
    }
}
