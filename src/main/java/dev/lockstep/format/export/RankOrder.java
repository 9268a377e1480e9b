package dev.lockstep.format.export;

import dev.lockstep.network.Network;
import dev.lockstep.network.NetworkBuilder;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Schedule;

/** A placed schedule as its application sees it. */
final class RankOrder {
    private RankOrder() {}

    /** The same schedule on a network whose terminal i, with its name, is the one on which rank i is placed. */
    static Schedule of(Schedule placed) {
        Collective collective = placed.collective();
        if (!collective.isPlaced()) {
            return placed;
        }
        Network network = placed.network();
        NetworkBuilder builder = new NetworkBuilder(network.label());
        collective.placement().forEach(terminal -> builder.addTerminal(network.name(terminal)));
        network.names().subList(network.terminals(), network.nodes()).forEach(builder::addSwitch);
        int[] ids = network.names().stream().mapToInt(builder::handle).toArray();
        for (int channel = 0; channel < network.channels(); channel++) {
            builder.addChannel(ids[network.from(channel)], ids[network.to(channel)], network.figures(channel));
        }
        Model model = placed.model();
        // The renumbered network has no coordinates.
        Problem problem = new Problem(
                builder.build(),
                collective.inRankOrder(),
                model.routing() == Model.Routing.DIMENSION_ORDER ? model.withRouting(Model.Routing.MINIMAL) : model);
        return new Schedule(
                problem,
                placed.steps().stream()
                        .map(step -> step.stream()
                                .map(transfer -> transfer.renumbered(ids, true))
                                .toList())
                        .toList());
    }
}
