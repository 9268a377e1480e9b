package dev.lockstep.schedule;

import dev.lockstep.network.Network;
import java.util.Arrays;

/**
 * When the head and the tail of a worm that meets no other cross each switch, in cycles after the head's injection.
 * Switch 0 is the sender's, and switch {@code hops()} ejects.
 *
 * <p>Flit i crosses a switch after flit i - 1 has, once it has arrived there, and once the credit of flit i - buffer is
 * back. The tail's cycle is therefore the longest chain of such waits from the head. A chain goes upstream by credits,
 * spends the rest of them on the slowest credit loop that it has passed, and comes down again with the data. That takes
 * O(hops^2) at worst, whatever the length of the worm.
 */
public final class LoneWorm {

    /** By switch, plus 1; entry 0 is the injection port. */
    private final long[] heads;

    private final long[] tails;

    /** The latencies are those of the path's channels. */
    public LoneWorm(RouterConfig router, int length, int... latencies) {

        int count = latencies.length + 2;
        int[] forward = new int[count];
        int[] back = new int[count];
        heads = new long[count];
        tails = new long[count];
        for (int i = 1; i < count; i++) {
            forward[i] = i == 1 ? RouterConfig.INJECTION : router.flitLatency(latencies[i - 2]);
            back[i] = i == 1 ? RouterConfig.INJECTION : router.creditLatency(latencies[i - 2]);
            heads[i] = heads[i - 1] + forward[i] + router.routingDelay() + 1;
        }
        int buffer = router.buffer();
        int credits = (length - 1) / buffer;
        for (int i = 0; i < count; i++) {
            long latest = heads[i];
            long upstream = 0;
            int slowest = 0;
            for (int k = i; k < count && k - i <= credits; k++) {
                if (k > i) {
                    upstream += back[k] - buffer;
                    slowest = Math.max(slowest, forward[k] + back[k] - buffer);
                }
                int loop = k == count - 1 ? Math.max(slowest, router.ejectionCreditLoop() - buffer) : slowest;
                latest = Math.max(latest, heads[k] + upstream + (long) (credits - (k - i)) * loop);
            }
            tails[i] = Math.max(latest + length - 1, i == 0 ? 0 : tails[i - 1] + forward[i]);
        }
    }

    /** A transfer of a problem in steps or cycles. A hop that the network lacks has the router's latency. */
    public static LoneWorm of(Problem problem, Transfer transfer) {
        RouterConfig router = problem.model().flitCosts().router();
        Network network = problem.network();
        int[] latencies = new int[transfer.hops()];
        Arrays.setAll(latencies, hop -> {
            int first = network.channel(transfer.node(hop), transfer.node(hop + 1));
            int lane = transfer.lane(hop);
            boolean exists = lane >= 0 && lane < network.lanes(transfer.node(hop), transfer.node(hop + 1));
            return exists ? network.figures(first + lane).cyclesOr(router.linkLatency()) : router.linkLatency();
        });
        return new LoneWorm(router, router.flits(), latencies);
    }

    public int hops() {
        return heads.length - 2;
    }

    /** When the head crosses a switch; -1 stands for the injection port. */
    public long head(int hop) {
        return heads[hop + 1];
    }

    /** When the tail crosses a switch; -1 stands for the injection port. */
    public long tail(int hop) {
        return tails[hop + 1];
    }

    /** The zero-load latency: when the tail is delivered. */
    public long latency() {
        return tail(hops()) + RouterConfig.EJECTION;
    }
}
