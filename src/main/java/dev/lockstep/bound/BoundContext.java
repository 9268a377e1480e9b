package dev.lockstep.bound;

import dev.lockstep.input.Plural;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Kind.Payload;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Problem;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;

/** A problem as the counting arguments see it: what must move, how much can move in a step, and how fast. */
record BoundContext(Problem problem, CutTraffic traffic, StepCapacity capacity, ChunkLatency latency) {
    BoundContext(Problem problem) {
        this(problem, new CutTraffic(problem), new StepCapacity(problem), new ChunkLatency(problem));
    }

    Network network() {
        return problem.network();
    }

    Collective collective() {
        return problem.collective();
    }

    Model model() {
        return problem.model();
    }

    /** So many of what a transfer carries, in words. */
    String chunks(long count) {
        return Plural.count(count, collective().payload() == Payload.SUM ? "sum" : "chunk");
    }

    /** Queues what must leave a set of nodes by its outgoing channels. */
    void queueLeaving(IntPredicate inside, List<Integer> channels, BottleneckQueue backlog) {
        if (!latency.matters()) {
            traffic.queueLeaving(inside, sender -> 0, receiver -> 0, backlog);
            return;
        }
        int[] exits = channels.stream().mapToInt(network()::from).distinct().toArray();
        int[] entries = channels.stream().mapToInt(network()::to).distinct().toArray();
        traffic.queueLeaving(
                inside,
                sender -> least(exits, exit -> latency.before(sender, exit)),
                receiver -> least(entries, entry -> latency.after(entry, receiver)),
                backlog);
    }

    private static int least(int[] nodes, IntUnaryOperator steps) {
        int least = Integer.MAX_VALUE;
        for (int node : nodes) {
            least = Math.min(least, steps.applyAsInt(node));
        }
        return least;
    }
}
