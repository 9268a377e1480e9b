package dev.lockstep.schedule;

import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Model.Sync;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;

/**
 * The models for which an argument is sound: those with one of these switchings and one of these syncs, under any
 * ports, duplex, routing, virtual channels and costs. Neither set may be empty.
 *
 * <p>Each argument lists its values by name, and shares the list with no other. A new value is then covered by none
 * until someone has checked the argument for it.
 */
public record ModelSet(Set<Switching> switchings, Set<Sync> syncs) {
    public ModelSet {
        switchings = Collections.unmodifiableSet(EnumSet.copyOf(switchings));
        syncs = Collections.unmodifiableSet(EnumSet.copyOf(syncs));
    }

    public boolean contains(Model model) {
        return switchings.contains(model.switching()) && syncs.contains(model.sync());
    }
}
