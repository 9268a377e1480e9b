package dev.lockstep.workflow;

import dev.lockstep.input.InputException;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Collective.Pair;
import dev.lockstep.schedule.CollectiveBuilder;
import dev.lockstep.schedule.Kind;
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

    /** The collective among the remaining terminals. A shift counts their ranks anew; a lost root is refused. The size stays, so fewer ranks have larger blocks. */
    public Collective of(Collective collective) {
        Kind kind = collective.kind();
        CollectiveBuilder builder =
                new CollectiveBuilder(after, collective.labelled("").toString()).bytes(collective.bytes());
        if (!collective.anyChunks()) {
            builder.chunks(collective.chunks());
        }
        if (kind == Kind.PAIRS) {
            for (Pair pair : collective.pairs()) {
                if (node(pair.sender()) >= 0 && node(pair.receiver()) >= 0) {
                    builder.pair(before.name(pair.sender()), before.name(pair.receiver()), pair.count());
                }
            }
        } else if (kind != Kind.SHIFT) {
            addTerminals(collective, builder);
        }
        return builder.build().labelled(collective.label());
    }

    private void addTerminals(Collective collective, CollectiveBuilder builder) {
        int root = collective.root();
        if (root >= 0 && node(root) < 0) {
            throw new InputException("the root '" + before.name(root) + "' has failed: choose another with --root");
        }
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
        List<String> left = terminals.stream()
                .filter(terminal -> node(terminal) >= 0)
                .map(before::name)
                .toList();
        if (left.isEmpty()) {
            throw new InputException("every " + role + " has failed: keep at least one");
        }
        return left;
    }
}
