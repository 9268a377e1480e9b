package dev.lockstep.bound.capacity;

import dev.lockstep.bound.capacity.Throughput.Periodic;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Problem;

/**
 * A channel or a port passes one chunk in a step. A chunk takes no further step under wormhole switching, one for each
 * relay under store-and-forward, and one for each hop and the ejection under TDM.
 */
final class StepResources implements ResourceModel {
    private static final Periodic ONE_IN_A_STEP = new Periodic(1, 1);

    private final Network network;
    private final int ports;
    private final long slotsPerHop;
    private final long stepsPerRelay;

    StepResources(Problem problem) {
        network = problem.network();
        ports = problem.model().ports();
        slotsPerHop = problem.model().switching() == Switching.TDM ? 1 : 0;
        stepsPerRelay = problem.model().switching() == Switching.STORE_AND_FORWARD ? 1 : 0;
    }

    @Override
    public Network network() {
        return network;
    }

    @Override
    public long lead() {
        return 0;
    }

    @Override
    public long approach(int channel) {
        return slotsPerHop + (network.isTerminal(network.to(channel)) ? stepsPerRelay : 0);
    }

    @Override
    public long trail(int channel) {
        return slotsPerHop;
    }

    @Override
    public long onward(int channel) {
        return slotsPerHop + (network.isTerminal(network.from(channel)) ? stepsPerRelay : 0);
    }

    @Override
    public long overhead() {
        return 1;
    }

    @Override
    public long hopDelay(int channel) {
        return slotsPerHop;
    }

    @Override
    public Throughput channel(int channel) {
        return ONE_IN_A_STEP;
    }

    @Override
    public Throughput link(int channel, int opposite) {
        return ONE_IN_A_STEP;
    }

    @Override
    public Throughput port(int terminal, Traversal direction) {
        return ONE_IN_A_STEP;
    }

    @Override
    public Ports transfers(int terminal, Traversal direction) {
        return new Ports(Math.min(ports, direction.degree(network, terminal)), ONE_IN_A_STEP);
    }
}
