package dev.lockstep.search.list;

import static dev.lockstep.search.kernel.Tuning.TUNING;

import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Kind;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Schedule;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The constructions that suit one timed problem, and the decoder that turns a {@link Recipe} into a timetable with them. */
public final class ListConstructions {
    private enum Method {
        GREEDY,
        TREES,
        EXCHANGE,
        MENDING
    }

    private final TimedInstance instance;
    private final List<Method> methods;
    private final int maxChunks;
    private final long expectedTime;
    private final @Nullable Timetable earlier;

    /**
     * @param maxChunks the most chunks that a recipe may choose, or 0 if it must keep those of the instance
     * @param expectedTime about what a good timetable takes
     * @param toMend a schedule that every recipe only mends, or null
     */
    public ListConstructions(TimedInstance instance, int maxChunks, long expectedTime, @Nullable Schedule toMend) {
        this.instance = instance;
        this.maxChunks = maxChunks;
        this.expectedTime = expectedTime + 1;
        earlier = toMend == null ? null : ScheduleConverter.read(instance, toMend);
        methods = toMend != null
                ? List.of(Method.MENDING)
                : Arrays.stream(Method.values()).filter(this::suits).toList();
    }

    /** A timetable in close to linear time. The effort only pays for filling gaps. */
    public static Timetable first(TimedInstance instance, Effort effort) {
        return SerialScheduler.ofDraft(
                        new ShortestPathTrees(instance, new PathTable(instance))
                                .all()
                                .draft(),
                        effort)
                .orElseThrow();
    }

    private boolean suits(Method method) {
        Collective collective = instance.problem().collective();
        boolean packs = instance.timing().packs();
        boolean anyPath = instance.problem().model().routing() == Model.Routing.ANY;
        boolean small = instance.network().terminals() <= TUNING.lists().maxGreedyTerminals();
        return switch (method) {
            case GREEDY ->
                small
                        && (collective.isPrivate()
                                ? instance.timing().gainsByPacking() && anyPath
                                : (anyPath && instance.relaysPrivatePieces())
                                        || collective.parts().stream()
                                                .noneMatch(part ->
                                                        part.collective().isPrivate()));
            case TREES -> true;
            case EXCHANGE ->
                small
                        && packs
                        && !collective.isCombined()
                        && collective.kind() == Kind.ALLREDUCE
                        && collective.senders().equals(collective.receivers());
            case MENDING -> false;
        };
    }

    /** For each construction, the recipes to begin with, of which each is worth trying if the one before has paid. */
    public List<List<Recipe>> ladders() {
        List<List<Recipe>> ladders = new ArrayList<>();
        for (int i = 0; i < methods.size(); i++) {
            Method method = methods.get(i);
            Recipe recipe = Recipe.FIRST.with(Gene.CONSTRUCTION, (i + 0.5) / methods.size());
            ladders.add(ladder(method, recipe));
            if (method == Method.EXCHANGE) {
                ladders.add(List.of(
                        recipe.with(Gene.FIRST_RADIX, Gene.FIRST_RADIX.max()).with(Gene.SPREAD, Gene.SPREAD.max())));
            }
            if (method == Method.GREEDY && instance.timing().gainsByPacking()) {
                ladders.add(List.of(recipe.with(Gene.PACKING, TUNING.lists().widePacking())));
            }
            if (method == Method.TREES && !instance.problem().collective().isPrivate()) {
                ladders.add(ladder(
                        method,
                        recipe.with(Gene.DEPTH_FIRST, TUNING.lists().pipelineLead())
                                .with(Gene.HASTE, TUNING.lists().pipelineHaste())));
            }
        }
        return ladders;
    }

    private List<Recipe> ladder(Method method, Recipe recipe) {
        if (method == Method.EXCHANGE) {
            return Stream.of(2, 4, 8, 64)
                    .map(radix -> recipe.with(Gene.FIRST_RADIX, radix)
                            .with(Gene.SECOND_RADIX, radix)
                            .with(Gene.LATER_RADIX, radix))
                    .toList();
        }
        int growth = TUNING.lists().chunkGrowth();
        return !choosesChunks(method)
                ? List.of(recipe)
                : IntStream.iterate(1, chunks -> chunks < growth * maxChunks, chunks -> growth * chunks)
                        .mapToObj(
                                chunks -> recipe.with(Gene.CHUNKS, Math.min(1, Math.log(chunks) / Math.log(maxChunks))))
                        .toList();
    }

    private boolean choosesChunks(Method method) {
        boolean gossip =
                method == Method.GREEDY && instance.problem().collective().isPrivate();
        return maxChunks > 1 && method != Method.EXCHANGE && !gossip;
    }

    /** The index of the construction that a recipe uses. */
    public int construction(Recipe recipe) {
        return Math.min(methods.size() - 1, (int) (recipe.get(Gene.CONSTRUCTION) * methods.size()));
    }

    /** Empty if the construction fails or runs out of effort. Any thread may call this. */
    public Optional<Timetable> build(Recipe recipe, Effort effort) {
        Method method = methods.get(construction(recipe));
        TimedInstance cut = choosesChunks(method)
                ? instance.withChunks((int) Math.round(Math.pow(maxChunks, recipe.get(Gene.CHUNKS))))
                : instance;
        SplittableRandom random = recipe.random();
        effort.spend(20_000);
        return switch (method) {
            case GREEDY ->
                PathCatalogue.of(cut, recipe, effort)
                        .flatMap(paths ->
                                new GreedyConstruction(cut, paths, expectedTime, recipe, random, effort).build());
            case EXCHANGE ->
                PathCatalogue.of(cut, recipe, effort)
                        .flatMap(paths -> new ExchangeConstruction(cut, paths, recipe, random, effort).build());
            case TREES ->
                new TreePacking(cut, expectedTime, recipe, random, effort)
                        .pack()
                        .flatMap(trees -> new Dispatcher(trees.draft(), expectedTime, recipe, random, effort).run());
            case MENDING -> new Dispatcher(mended(recipe, effort), expectedTime, recipe, random, effort).run();
        };
    }

    private Timetable mended(Recipe recipe, Effort effort) {
        return new TreePacking(instance, expectedTime, recipe, recipe.random(), effort)
                .mend(Objects.requireNonNull(earlier))
                .draft();
    }

    /** The schedule to mend with its broken legs replaced, and with its other legs in their old transfers and order. */
    public Timetable mendInOrder(Effort effort) {
        Timetable old = Objects.requireNonNull(earlier);
        Map<List<Integer>, Long> oldStarts = new HashMap<>();
        for (int transfer = 0; transfer < old.size(); transfer++) {
            for (int leg = old.firstLeg(transfer); leg < old.firstLeg(transfer + 1); leg++) {
                oldStarts.put(
                        List.of(old.piece(leg), old.path(transfer).sender, old.path(transfer).receiver),
                        old.start(transfer));
            }
        }
        Timetable draft = mended(Recipe.FIRST, effort);
        Dependencies dependencies = Dependencies.ofDraft(draft);
        long[] releases = new long[draft.size()];
        BitSet isKept = new BitSet();
        for (int leg = 0; leg < draft.size(); leg++) {
            Long start = oldStarts.get(List.of(draft.piece(leg), draft.path(leg).sender, draft.path(leg).receiver));
            isKept.set(leg, start != null);
            releases[leg] = start == null ? 0 : start;
        }
        long[] rounds = releases.clone();
        for (int leg : draft.order()) {
            dependencies.forEachWaiting(leg, waiting -> rounds[waiting] = Math.max(rounds[waiting], rounds[leg] + 1));
        }
        Timetable ordered = draft.withStarts(rounds);
        // The legs that have kept their old start were one transfer if they share a path, and become one again.
        Map<List<Long>, List<Integer>> transfers = new LinkedHashMap<>();
        for (int leg : ordered.order()) {
            long group = isKept.get(leg)
                            && rounds[leg] == releases[leg]
                            && instance.timing().packs()
                    ? draft.path(leg).id
                    : -1L - leg;
            transfers
                    .computeIfAbsent(List.of(rounds[leg], group), unused -> new ArrayList<>())
                    .add(leg);
        }
        Timetable.Builder builder = new Timetable.Builder(instance);
        for (List<Integer> legs : transfers.values()) {
            legs.forEach(leg -> builder.leg(draft.piece(leg), draft.isCopy(leg)));
            builder.transfer(draft.path(legs.get(0)), rounds[legs.get(0)]);
        }
        Timetable packed = builder.build();
        SerialScheduler scheduler = new SerialScheduler(packed, Dependencies.ofDraft(packed), effort);
        return scheduler.justify(scheduler
                .place(transfers.values().stream()
                        .mapToLong(legs -> releases[legs.get(0)])
                        .toArray())
                .orElseThrow());
    }
}
