package dev.lockstep.cli;

import dev.lockstep.schedule.RouterConfig;
import dev.lockstep.simulate.SimulationOptions;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The mixin for the simulated machine on which a schedule runs. The message length is each command's own option. */
final class RouterFlags {
    /** What synthetic traffic needs of it: all but the barrier. */
    static final class RouterHardwareFlags {
        @Option(names = "--buffer", paramLabel = "FLITS", description = "Buffer of a virtual channel (default: 8).")
        int buffer = RouterConfig.DEFAULT.buffer();

        @Option(names = "--link-latency", paramLabel = "CYCLES", description = "Time on a link (default: 1).")
        int linkLatency = RouterConfig.DEFAULT.linkLatency();

        @Option(names = "--routing-delay", paramLabel = "CYCLES", description = "Time to route a head (default: 1).")
        int routingDelay = RouterConfig.DEFAULT.routingDelay();

        @Option(names = "--credit-delay", paramLabel = "CYCLES", description = "Time to process a credit (default: 0).")
        int creditDelay = RouterConfig.DEFAULT.creditDelay();

        @Option(names = "--startup", paramLabel = "CYCLES", description = "Start-up cost of a message (default: 0).")
        int startup;

        SimulationOptions options(int flits) {
            return SimulationOptions.DEFAULT
                    .withRouter(new RouterConfig(flits, buffer, linkLatency, routingDelay, creditDelay))
                    .withStartup(startup);
        }
    }

    @Mixin
    RouterHardwareFlags hardware = new RouterHardwareFlags();

    @Option(names = "--barrier", paramLabel = "CYCLES", description = "Cost of a barrier (default: 0).")
    int barrier;

    /** The machine for messages of so many flits, on one thread and without jitter. */
    SimulationOptions options(int flits) {
        return hardware.options(flits).withBarrier(barrier);
    }
}
