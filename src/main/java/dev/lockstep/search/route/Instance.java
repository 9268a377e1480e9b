package dev.lockstep.search.route;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Problem;
import dev.lockstep.search.genome.Resources;

/**
 * What the kernel knows of a problem.
 *
 * <p>A route is a list of <em>elements</em>: channels, numbered as in the network, and then ports. A claim takes an
 * aligned block of steps, which is one step long except in the {@link Rounds} of a product's factor.
 *
 * @param channelSpan the steps that a claim on a channel takes
 * @param portSpan the steps that a claim on a port takes
 */
record Instance(
        Problem problem,
        Network network,
        Model model,
        Demands demands,
        Resources resources,
        int channelSpan,
        int portSpan) {
    static Instance of(Problem problem) {
        Network network = problem.network();
        return new Instance(
                problem,
                network,
                problem.model(),
                Demands.of(problem.collective(), network.nodes()),
                new Resources(network, problem.model()),
                1,
                1);
    }

    Switching switching() {
        return model.switching();
    }

    /** Whether a route lies in one step, so that steps may be reordered. */
    boolean wormhole() {
        return model.switching() == Switching.WORMHOLE;
    }

    /** Whether a chunk that comes to a node ends a transfer there. */
    boolean relaysAt(int node) {
        return model.switching() == Switching.STORE_AND_FORWARD && network.isTerminal(node);
    }

    int elements() {
        return network.channels() + resources.count();
    }

    boolean isChannel(int element) {
        return element < network.channels();
    }

    int resource(int element) {
        return isChannel(element) ? resources.ofChannel(element) : element - network.channels();
    }

    /** The injection ports of a terminal are the elements from this up to that of the next terminal. */
    int firstInjection(int terminal) {
        return network.channels() + resources.firstInjection(terminal);
    }

    /** The ejection ports of a terminal are the elements from this up to that of the next terminal. */
    int firstEjection(int terminal) {
        return network.channels() + resources.firstEjection(terminal);
    }

    boolean hasPorts() {
        return firstEjection(network.terminals()) > firstInjection(0);
    }

    boolean hasPorts(int node) {
        return network.isTerminal(node)
                && (firstInjection(node + 1) > firstInjection(node) || firstEjection(node + 1) > firstEjection(node));
    }

    /** The most elements of a route of so many hops. */
    int mostElements(int hops) {
        if (!hasPorts()) {
            return hops;
        }
        return switching() == Switching.STORE_AND_FORWARD ? 3 * hops : hops + 2;
    }

    /** Where an automorphism takes each element. Lanes and ports keep their numbers. */
    int[] images(int[] permutation) {
        int[] images = new int[elements()];
        for (int channel = 0; channel < network.channels(); channel++) {
            images[channel] = image(channel, permutation);
        }
        for (int v = 0; v < network.terminals(); v++) {
            for (int port = firstInjection(v); port < firstInjection(v + 1); port++) {
                images[port] = port - firstInjection(v) + firstInjection(permutation[v]);
            }
            for (int port = firstEjection(v); port < firstEjection(v + 1); port++) {
                images[port] = port - firstEjection(v) + firstEjection(permutation[v]);
            }
        }
        return images;
    }

    int image(int channel, int[] permutation) {
        return network.channel(permutation[network.from(channel)], permutation[network.to(channel)])
                + network.lane(channel);
    }
}
