package dev.lockstep.search.kernel;

import dev.lockstep.network.Network;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Problem;

/**
 * A {@link Timing} of steps as list scheduling needs it, with a step as the unit of time. The resources are the
 * channels, then each terminal's injection ports as one, then its ejection ports. Under full duplex, parallel channels are one resource too.
 */
final class StepTiming implements ExactTiming {
    private final Network stated;
    private final boolean merged;
    private final Network network;
    private final Timing timing;
    private final Resources resources;
    private final int ports;

    StepTiming(Problem problem) {
        stated = problem.network();
        merged = problem.model().duplex() == Model.Duplex.FULL;
        network = merged ? stated.merged() : stated;
        timing = Timing.of(problem);
        resources = new Resources(stated, problem.model());
        ports = problem.model().ports();
    }

    @Override
    public Network network() {
        return network;
    }

    @Override
    public int resources() {
        return network.channels() + 2 * network.terminals();
    }

    @Override
    public long capacity(int resource) {
        if (resource >= network.channels()) {
            return ports;
        }
        return merged ? stated.lanes(network.from(resource), network.to(resource)) : 1;
    }

    @Override
    public long latency(int[] channels) {
        return timing.latency(channels.length);
    }

    @Override
    public void claims(int[] channels, long duration, Claims into) {
        into.clear();
        long time = 0;
        for (int channel : channels) {
            into.add(merged ? channel : resources.shared(channel), time, time + 1, 1);
            time += timing.hopDelay();
        }
        int sender = network.from(channels[0]);
        int receiver = network.to(channels[channels.length - 1]);
        if (resources.hasPorts(sender)) {
            into.add(network.channels() + sender, 0, 1, 1);
        }
        if (resources.hasPorts(receiver)) {
            into.add(network.channels() + network.terminals() + receiver, time, time + 1, 1);
        }
    }

    @Override
    public double slowness(int channel) {
        return 1.0 / capacity(channel);
    }
}
