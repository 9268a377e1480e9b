package dev.lockstep.workflow;

import dev.lockstep.input.InputException;
import dev.lockstep.input.Names;
import dev.lockstep.input.Quantities;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Costs;
import dev.lockstep.schedule.Kind;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.ModelOptions;
import dev.lockstep.schedule.Piece;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.RouterConfig;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.schedule.TransferTimes;
import dev.lockstep.search.Settings;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * A schedule to continue or to repair, carried over to the new problem by node names.
 *
 * @param carried in the new problem's ids, without the transfers and pieces that involve a failed node
 * @param time the length that it had, in its model's unit
 * @param repair whether the network has changed
 */
public record EarlierSchedule(Schedule carried, long time, boolean repair) {
    /** A model as options, for those that the flags leave open. */
    public static ModelOptions options(Model model) {
        ModelOptions options = ModelOptions.NONE
                .with("switching", Names.of(model.switching()))
                .with("ports", model.allPorts() ? "all" : Integer.toString(model.ports()))
                .with("duplex", Names.of(model.duplex()))
                .with("routing", Names.of(model.routing()))
                .with("sync", Names.of(model.sync()))
                .with("vcs", Integer.toString(model.vcs()));
        for (Map.Entry<String, Object> cost : costs(model).entrySet()) {
            options = options.with(cost.getKey(), cost.getValue().toString());
        }
        return options;
    }

    private static Map<String, Object> costs(Model model) {
        if (model.costs() instanceof Costs.Bytes costs) {
            return new TreeMap<>(Map.of(
                    "startup",
                    BigDecimal.valueOf(costs.startup(), 6).stripTrailingZeros().toPlainString() + "us",
                    "hold-latency",
                    costs.holdLatency() ? "on" : "off",
                    "packing",
                    costs.packing() ? "on" : "off"));
        }
        Costs.Flits costs = model.flitCosts();
        RouterConfig router = costs.router();
        return new TreeMap<>(Map.of(
                "flits",
                router.flits(),
                "buffer",
                router.buffer(),
                "link-latency",
                router.linkLatency(),
                "routing-delay",
                router.routingDelay(),
                "credit-delay",
                router.creditDelay(),
                "startup",
                costs.startup(),
                "barrier",
                costs.barrier()));
    }

    /** Refuses a {@code --size}, unless it is 0 or that of the earlier collective. */
    public static void requireSize(Collective earlier, long bytes) {
        if (bytes > 0 && !earlier.isSized()) {
            throw new InputException("the schedule was made without --size: drop that, or drop --from");
        }
        if (bytes > 0) {
            requireEqual("--size", Quantities.formatBytes(earlier.bytes()), Quantities.formatBytes(bytes));
        }
    }

    /** Refuses a schedule of another collective or switching, of an unrelated network, or timed with other costs. */
    public static EarlierSchedule of(Schedule earlier, Problem problem) {
        CollectiveRemapper remapper = new CollectiveRemapper(earlier.network(), problem.network());
        requireSameTiming(earlier.model(), problem.model());
        boolean timed = problem.model().isTimed();
        boolean same = requireRelated(remapper, timed);
        requireSameCollective(earlier.collective(), problem.collective(), remapper);
        int[] ids = IntStream.range(0, earlier.network().nodes())
                .map(remapper::node)
                .toArray();
        Predicate<Piece> needed = needed(problem.collective());
        List<List<Transfer>> steps = earlier.steps().stream()
                .map(step -> step.stream()
                        .flatMap(transfer -> renamed(transfer, ids, same, needed).stream())
                        .toList())
                .filter(step -> !timed || !step.isEmpty())
                .toList();
        return new EarlierSchedule(
                new Schedule(problem, steps), timed ? lastArrival(earlier) : earlier.length(), !same);
    }

    /** Whether a piece can still be one of a collective's, after its terminals have been renamed. */
    private static Predicate<Piece> needed(Collective collective) {
        Set<List<Integer>> listed = new HashSet<>();
        collective
                .parts()
                .forEach(part ->
                        part.collective().pairs().forEach(pair -> listed.add(List.of(pair.sender(), pair.receiver()))));
        return piece -> piece.origin() >= 0
                && piece.target() >= 0
                && collective.partOf(piece) >= 0
                && (listed.isEmpty()
                        || collective.payloadOf(piece.chunk()) != Kind.Payload.PRIVATE
                        || listed.contains(List.of(piece.origin(), piece.target())));
    }

    /** A file may hold paths that its network lacks, and those never arrive. */
    private static long lastArrival(Schedule timed) {
        return timed.stream()
                .filter(transfer -> IntStream.range(0, transfer.hops())
                        .allMatch(hop -> timed.network().channel(transfer.node(hop), transfer.node(hop + 1)) >= 0))
                .mapToLong(transfer -> TransferTimes.arrival(timed.problem(), transfer))
                .max()
                .orElse(0);
    }

    /** Starts mean nothing among steps, nor on another machine. */
    private static void requireSameTiming(Model earlier, Model now) {
        requireEqual("--switching", Names.of(earlier.switching()), Names.of(now.switching()));
        if (earlier.isTimed() || now.isTimed()) {
            requireEqual("--sync", Names.of(earlier.sync()), Names.of(now.sync()));
            Map<String, Object> asked = costs(now);
            costs(earlier).forEach((key, value) -> requireEqual("--" + key, value, asked.getOrDefault(key, "none")));
        }
    }

    /** The settings that continue this schedule or, on a changed network, repair it. */
    public Settings continuing(Settings fresh) {
        if (fresh.place()) {
            throw new InputException(
                    "--from keeps the ranks where the schedule has them: drop --place, or add --fresh");
        }
        if (repair && fresh.objective() == Settings.Objective.CYCLES) {
            throw new InputException("a repair changes few transfers, and --objective cycles changes any:"
                    + " repair first, then continue from the repaired schedule with that objective");
        }
        return new Settings(
                fresh.method(),
                fresh.objective(),
                fresh.budget(),
                fresh.genetic(),
                fresh.seed(),
                fresh.threads(),
                carried,
                repair);
    }

    /** How many of a later schedule's transfers are new: in another step, on another path, or with other pieces. */
    public int changedIn(Schedule later) {
        return later.changesFrom(carried);
    }

    /** Empty if a node of the path is gone or no piece is needed. A failure renumbers lanes, so they may be dropped. */
    private static Optional<Transfer> renamed(Transfer old, int[] ids, boolean keepLanes, Predicate<Piece> needed) {
        Transfer moved = old.renumbered(ids, keepLanes);
        List<Piece> pieces = moved.pieces().stream().filter(needed).toList();
        return pieces.isEmpty() || Arrays.stream(moved.path()).anyMatch(node -> node < 0)
                ? Optional.empty()
                : Optional.of(moved.carrying(pieces));
    }

    /** Says whether the networks are the same, with their figures if those count. Related ones differ by failures, or share most of their channels. */
    private static boolean requireRelated(CollectiveRemapper remapper, boolean figuresCount) {
        Network before = remapper.before();
        Network after = remapper.after();
        long shared = IntStream.range(0, before.channels())
                .filter(channel -> {
                    int from = remapper.node(before.from(channel));
                    int to = remapper.node(before.to(channel));
                    return from >= 0 && to >= 0 && before.lane(channel) < after.lanes(from, to);
                })
                .count();
        if (shared < after.channels() && 2 * shared <= Math.max(before.channels(), after.channels())) {
            throw new InputException("the schedule is for another network, with only " + shared + " of the "
                    + after.channels() + " channels of " + after + ": name its own network, or drop --from");
        }
        return shared == before.channels()
                && shared == after.channels()
                && (!figuresCount
                        || IntStream.range(0, before.channels())
                                .allMatch(channel -> before.figures(channel)
                                        .equals(after.figures(after.channel(
                                                        remapper.node(before.from(channel)),
                                                        remapper.node(before.to(channel)))
                                                + before.lane(channel)))));
    }

    /** Compares the two among the terminals that both networks have. */
    private static void requireSameCollective(Collective earlier, Collective now, CollectiveRemapper remapper) {
        CollectiveRemapper back = remapper.reversed();
        boolean labelled = !earlier.label().isEmpty() || !now.label().isEmpty();
        if (!labelled) {
            requireEqual("the collective", earlier, now);
        }
        requireEqual("--chunks", earlier.chunks(), now.chunks());
        if (now.root() >= 0 && earlier.root() >= 0) {
            requireEqual(
                    "--root", back.after().name(earlier.root()), back.before().name(now.root()));
        }
        Collective was = remapper.of(earlier).labelled("");
        Collective is = remapper.of(back.of(now)).labelled("");
        if (!was.equals(is)) {
            if (labelled) {
                requireEqual("the collective", earlier, now);
            }
            String part = was.isCombined() || is.isCombined()
                    ? "groups or sizes"
                    : !was.pairs().equals(is.pairs())
                            ? "pairs"
                            : was.senders().equals(is.senders()) ? "receivers" : "senders";
            throw new InputException(
                    "the schedule has other " + part + " than this " + now + ": give the same ones, or drop --from");
        }
    }

    private static void requireEqual(String what, Object earlier, Object now) {
        if (!earlier.toString().equals(now.toString())) {
            throw new InputException("the schedule was made with " + what + " " + earlier + ", not " + now
                    + ": ask for the same, or drop --from");
        }
    }
}
