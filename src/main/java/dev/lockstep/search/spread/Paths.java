package dev.lockstep.search.spread;

import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Model.Routing;
import dev.lockstep.schedule.Model.Switching;

/**
 * The paths that a search may use: those of the model, or fewer.
 *
 * @param pastTerminals whether a path may pass a terminal, rather than end at the first that it meets
 */
record Paths(Routing routing, boolean pastTerminals) {
    static Paths of(Model model) {
        return new Paths(model.routing(), model.switching() != Switching.STORE_AND_FORWARD);
    }

    Paths withoutDetours() {
        return routing == Routing.ANY ? new Paths(Routing.MINIMAL, pastTerminals) : this;
    }

    Paths toNextTerminal() {
        return new Paths(routing, false);
    }
}
