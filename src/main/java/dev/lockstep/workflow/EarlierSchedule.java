package dev.lockstep.workflow;

import dev.lockstep.input.InputException;
import dev.lockstep.input.Names;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.ModelOptions;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.search.Settings;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * A schedule to continue or to repair, carried over to the new problem by node names.
 *
 * @param carried in the new problem's ids, without the transfers that involve a failed node
 * @param steps the length that it had
 * @param repair whether the network has changed
 */
public record EarlierSchedule(Schedule carried, int steps, boolean repair) {
    /** A model as options, for those that the flags leave open. */
    public static ModelOptions options(Model model) {
        return ModelOptions.NONE
                .with("switching", Names.of(model.switching()))
                .with("ports", model.allPorts() ? "all" : Integer.toString(model.ports()))
                .with("duplex", Names.of(model.duplex()))
                .with("routing", Names.of(model.routing()))
                .with("sync", Names.of(model.sync()))
                .with("vcs", Integer.toString(model.vcs()));
    }

    /** Refuses a schedule of another collective or switching, or of an unrelated network. */
    public static EarlierSchedule of(Schedule earlier, Problem problem) {
        CollectiveRemapper remapper = new CollectiveRemapper(earlier.network(), problem.network());
        requireEqual(
                "--switching",
                Names.of(earlier.model().switching()),
                Names.of(problem.model().switching()));
        boolean same = requireRelated(remapper);
        requireSameCollective(earlier.collective(), problem.collective(), remapper);
        int[] ids = IntStream.range(0, earlier.network().nodes())
                .map(remapper::node)
                .toArray();
        Set<List<Integer>> listed = new HashSet<>();
        problem.collective().pairs().forEach(pair -> listed.add(List.of(pair.sender(), pair.receiver())));
        List<List<Transfer>> steps = earlier.steps().stream()
                .map(step -> step.stream()
                        .map(transfer -> renamed(transfer, ids, same))
                        .filter(transfer -> survives(transfer)
                                && (listed.isEmpty() || listed.contains(List.of(transfer.origin(), transfer.target()))))
                        .toList())
                .toList();
        return new EarlierSchedule(new Schedule(problem, steps), earlier.length(), !same);
    }

    /** The settings that continue this schedule or, on a changed network, repair it. */
    public Settings continuing(Settings fresh) {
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

    /** How many of a later schedule's transfers are new: in another step, on another path, or with another chunk. */
    public int changedIn(Schedule later) {
        return later.changesFrom(carried);
    }

    /** Lanes are kept only on the same network, since a failure renumbers them. */
    private static Transfer renamed(Transfer old, int[] ids, boolean keepLanes) {
        return new Transfer(
                Arrays.stream(old.path()).map(node -> ids[node]).toArray(),
                ids[old.origin()],
                ids[old.target()],
                old.chunk(),
                old.op(),
                old.hasVcs() ? IntStream.range(0, old.hops()).map(old::vc).toArray() : null,
                keepLanes && old.hasLanes()
                        ? IntStream.range(0, old.hops()).map(old::lane).toArray()
                        : null);
    }

    private static boolean survives(Transfer transfer) {
        return transfer.origin() >= 0
                && transfer.target() >= 0
                && Arrays.stream(transfer.path()).allMatch(node -> node >= 0);
    }

    /** Says whether the networks are the same. Related ones differ by failures, or share most of their channels. */
    private static boolean requireRelated(CollectiveRemapper remapper) {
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
        return shared == before.channels() && shared == after.channels();
    }

    /** Compares the two among the terminals that both networks have. */
    private static void requireSameCollective(Collective earlier, Collective now, CollectiveRemapper remapper) {
        CollectiveRemapper back = remapper.reversed();
        requireEqual("the collective", earlier, now);
        requireEqual("--chunks", earlier.chunks(), now.chunks());
        if (now.root() >= 0) {
            requireEqual(
                    "--root", back.after().name(earlier.root()), back.before().name(now.root()));
        }
        Collective was = remapper.of(earlier);
        Collective is = remapper.of(back.of(now));
        if (!was.equals(is)) {
            String part = !was.pairs().equals(is.pairs())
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
