package dev.lockstep.workflow;

import dev.lockstep.input.InputException;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Collective.Pair;
import dev.lockstep.schedule.CollectiveBuilder;
import dev.lockstep.schedule.Combination;
import dev.lockstep.schedule.Kind;
import dev.lockstep.schedule.Placements;
import java.util.List;

/** Carries a collective over to another network by node names, leaving out the terminals that are not there. */
public record CollectiveRemapper(Network before, Network after) {
    /** The node's id afterwards, or -1 if it is gone. */
    int node(int earlier) {
        int node = after.find(before.name(earlier));
        return node >= 0 && after.isTerminal(node) == before.isTerminal(earlier) ? node : -1;
    }

    CollectiveRemapper reversed() {
        return new CollectiveRemapper(/* before= */ after, /* after= */ before);
    }

    /**
     * The collective among the remaining terminals. A shift counts their ranks anew; a lost root is refused. The size stays,
     * so fewer ranks have larger blocks. A group that has lost all its terminals is left out.
     */
    public Collective of(Collective collective) {
        Collective left = collective.isCombined()
                ? Combination.of(
                        collective.label(),
                        collective.terms().stream().map(this::ofGroups).toList())
                : ofSingle(collective, "choose another with --root");
        return collective.isPlaced()
                ? left.withPlacement(Placements.ofNames(after, remaining(collective.placement())))
                : left;
    }

    private List<Collective> ofGroups(List<Collective> groups) {
        List<Collective> left = groups.stream()
                .filter(group -> !remaining(group.members()).isEmpty())
                .toList();
        return (left.isEmpty() ? groups : left)
                .stream()
                        .map(group -> ofSingle(group, "list its group with another terminal first"))
                        .toList();
    }

    private Collective ofSingle(Collective collective, String ifRootIsLost) {
        int root = collective.root();
        if (root >= 0 && node(root) < 0) {
            throw new InputException("the root '" + before.name(root) + "' has failed: " + ifRootIsLost);
        }
        Kind kind = collective.kind();
        CollectiveBuilder builder =
                new CollectiveBuilder(after, collective.labelled("").toString()).bytes(collective.bytes());
        if (!collective.anyChunks()) {
            builder.chunks(collective.chunks());
        }
        if (kind == Kind.PAIRS) {
            collective.pairs().stream()
                    .filter(pair -> node(pair.sender()) >= 0 && node(pair.receiver()) >= 0)
                    .forEach(pair -> add(pair, builder));
        } else if (kind != Kind.SHIFT) {
            addTerminals(collective, builder);
        }
        return builder.build().labelled(collective.label());
    }

    private void add(Pair pair, CollectiveBuilder builder) {
        if (pair.hasBytes()) {
            builder.message(before.name(pair.sender()), before.name(pair.receiver()), pair.bytes());
        } else {
            builder.pair(before.name(pair.sender()), before.name(pair.receiver()), pair.count());
        }
    }

    private List<String> remaining(List<Integer> terminals) {
        return terminals.stream()
                .filter(terminal -> node(terminal) >= 0)
                .map(before::name)
                .toList();
    }

    private void addTerminals(Collective collective, CollectiveBuilder builder) {
        int root = collective.root();

        if (root >= 0) {
            builder.root(before.name(root));
        }
        if (!collective.kind().fromRoot()) {
            builder.senders(names("sender", collective.senders()));
        }
        if (!collective.kind().toRoot()) {
            builder.receivers(names("receiver", collective.receivers()));
        }
        if (collective.kind() == Kind.ALLREDUCE) {
            builder.blocks(names("block's owner", collective.blocks()));
        }
    }

    private List<String> names(String role, List<Integer> terminals) {
        List<String> left = remaining(terminals);
        if (left.isEmpty()) {
            throw new InputException("every " + role + " has failed: keep at least one");
        }
        return left;
    }
}
