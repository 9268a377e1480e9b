package dev.lockstep.search.list;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.Effort;
import dev.lockstep.schedule.Kind.Payload;
import dev.lockstep.search.list.EarliestArrival.Item;
import dev.lockstep.search.list.EarliestArrival.Send;
import dev.lockstep.search.tree.Block;
import dev.lockstep.search.tree.Pieces;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Makes a collective from runs of {@link EarliestArrival}. Copies spread forwards and sums backwards, and an allreduce is
 * one after the other. Private pieces ride on a gossip, in which every origin's one item goes to all its receivers.
 */
final class GreedyConstruction {
    private final TimedInstance instance;
    private final Pieces pieces;
    private final List<TimedPath> paths;
    private final PackingLimit limit;
    private final Recipe recipe;
    private final SplittableRandom random;
    private final Effort effort;
    private final Timetable.Builder builder;

    GreedyConstruction(
            TimedInstance instance,
            List<TimedPath> paths,
            long expectedTime,
            Recipe recipe,
            SplittableRandom random,
            Effort effort) {
        this.instance = instance;
        this.paths = paths;
        this.recipe = recipe;
        limit = new PackingLimit(instance, recipe, expectedTime);
        this.random = random;
        this.effort = effort;
        pieces = instance.pieces();
        builder = new Timetable.Builder(instance);
    }

    Optional<Timetable> build() {
        if (instance.problem().collective().isPrivate()) {
            return gossip();
        }
        if (isReversible()) {
            return spread(false, 0).isPresent() ? withMirroredSums(builder.build()) : Optional.empty();
        }
        OptionalLong summed = spread(true, 0);
        return summed.isPresent() && spread(false, summed.getAsLong()).isPresent()
                ? Optional.of(builder.build())
                : Optional.empty();
    }

    /** Whether it is an allreduce whose copies, run backwards, would collect its sums as fast. */
    private boolean isReversible() {
        Network network = instance.network();
        return instance.rule().dimensionOrder() == null
                && pieces.blocks().stream().allMatch(block -> block.senders().equals(block.receivers()))
                && IntStream.range(0, network.channels())
                        .allMatch(channel -> network.opposite(channel) >= 0
                                && network.figures(channel).equals(network.figures(network.opposite(channel))));
    }

    /** One run then serves both halves. A start-up is not the same backwards, so the transfers are placed anew. */
    private Optional<Timetable> withMirroredSums(Timetable copies) {
        Network network = instance.network();
        PathTable table = new PathTable(instance);
        Map<TimedPath, TimedPath> reversed = new HashMap<>();
        Timetable.Builder both = new Timetable.Builder(instance);
        long time = copies.time();
        for (int transfer = 0; transfer < copies.size(); transfer++) {
            for (int leg = copies.firstLeg(transfer); leg < copies.firstLeg(transfer + 1); leg++) {
                both.leg(copies.piece(leg), false);
            }
            TimedPath back = reversed.computeIfAbsent(
                    copies.path(transfer),
                    path -> table.of(
                            Arrays.stream(path.channels).map(network::opposite).toArray(),
                            0,
                            path.channels.length,
                            true));
            both.transfer(back, time - copies.arrival(transfer));
            both.copy(copies, transfer, time + copies.start(transfer));
        }
        Timetable contending = both.build();
        return new SerialScheduler(contending, Dependencies.of(contending), effort).place(contending.starts());
    }

    /** Adds the trees of one direction from some time on, and returns when they end. */
    private OptionalLong spread(boolean backward, long from) {
        List<Item> items = IntStream.range(0, pieces.count())
                .mapToObj(pieces::block)
                .map(block -> new Item(block.root(), block.ends(backward), block.units()))
                .toList();
        if (items.stream().allMatch(item -> item.ends().isEmpty())) {
            return OptionalLong.of(from);
        }
        EarliestArrival scheduler =
                new EarliestArrival(instance, paths, items, backward, limit, recipe, random, effort);
        List<Send> sends = scheduler.run().orElse(null);
        if (sends == null) {
            return OptionalLong.empty();
        }
        List<List<Integer>> carried = carried(scheduler, sends, piece -> piece, backward);
        long[] arrivals = new long[sends.size()];
        Arrays.setAll(
                arrivals,
                i -> carried.get(i).isEmpty()
                        ? 0
                        : sends.get(i).start()
                                + sends.get(i)
                                        .path()
                                        .span(carried.get(i).stream()
                                                .mapToLong(pieces::units)
                                                .sum()));
        long time = Arrays.stream(arrivals).max().orElse(0);
        for (int i = 0; i < sends.size(); i++) {
            carried.get(i)
                    .forEach(piece ->
                            builder.leg(piece, !backward && pieces.block(piece).payload() == Payload.SUM));
            builder.transfer(
                    sends.get(i).path(),
                    from + (backward ? time - arrivals[i] : sends.get(i).start()));
        }
        return OptionalLong.of(from + time + instance.timing().drain());
    }

    private Optional<Timetable> gossip() {
        long units = Math.max(1, Math.round(pieces.meanUnits() * recipe.get(Gene.PAYLOAD)));
        List<Item> items = new ArrayList<>();
        int[] itemOf = new int[instance.network().terminals()];
        pieces.blocks().stream()
                .collect(Collectors.groupingBy(
                        Block::root,
                        TreeMap::new,
                        Collectors.flatMapping(
                                block -> block.receivers().stream(), Collectors.toCollection(TreeSet::new))))
                .forEach((root, ends) -> {
                    itemOf[root] = items.size();
                    items.add(new Item(root, List.copyOf(ends), units));
                });
        EarliestArrival scheduler = new EarliestArrival(instance, paths, items, false, limit, recipe, random, effort);
        return scheduler.run().flatMap(sends -> {
            List<List<Integer>> carried = carried(
                    scheduler, sends, piece -> itemOf[pieces.block(piece).root()], false);
            for (int i = 0; i < sends.size(); i++) {
                carried.get(i).forEach(piece -> builder.leg(piece, false));
                builder.transfer(sends.get(i).path(), sends.get(i).start());
            }
            return SerialScheduler.ofDraft(builder.build(), effort);
        });
    }

    /** By send: the pieces that it carries towards a terminal that needs them. */
    private List<List<Integer>> carried(
            EarliestArrival scheduler, List<Send> sends, IntUnaryOperator itemOfPiece, boolean backward) {
        List<List<Integer>> carried = Stream.<List<Integer>>generate(() -> new ArrayList<>(1))
                .limit(sends.size())
                .toList();
        int[] lastPiece = new int[sends.size()];
        Arrays.fill(lastPiece, Pieces.NONE);
        for (int piece = 0; piece < pieces.count(); piece++) {
            int item = itemOfPiece.applyAsInt(piece);
            for (int end : pieces.block(piece).ends(backward)) {
                for (int send = scheduler.carrier(item, end);
                        send >= 0 && lastPiece[send] != piece;
                        send = scheduler.carrier(item, sends.get(send).path().parent(backward))) {
                    lastPiece[send] = piece;
                    carried.get(send).add(piece);
                    effort.spend(200);
                }
            }
        }
        return carried;
    }
}
