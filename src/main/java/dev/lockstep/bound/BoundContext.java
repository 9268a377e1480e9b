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

/** What the counting arguments share: a problem's traffic, its capacity in a step, and its latencies. */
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

    /** As in {@code 3 chunks}, or {@code 3 sums} in a reduction. */
    String describeChunks(long count) {
        return Plural.count(count, collective().payload() == Payload.SUM ? "sum" : "chunk");
    }

    /** Queues what must leave a set of nodes by its outgoing channels. */
    void queueLeaving(IntPredicate inside, List<Integer> channels, BottleneckQueue queue) {
        if (!latency.dependsOnDistance()) {
            traffic.queueLeaving(inside, sender -> 0, receiver -> 0, queue);
            return;
        }
        int[] exits = channels.stream().mapToInt(network()::from).distinct().toArray();
        int[] entries = channels.stream().mapToInt(network()::to).distinct().toArray();
        traffic.queueLeaving(
                inside,
                sender -> min(exits, exit -> latency.before(sender, exit)),
                receiver -> min(entries, entry -> latency.after(entry, receiver)),
                queue);
    }

    private static int min(int[] nodes, IntUnaryOperator steps) {
        int min = Integer.MAX_VALUE;
        for (int node : nodes) {
            min = Math.min(min, steps.applyAsInt(node));
        }
        return min;
    }
}
