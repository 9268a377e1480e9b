package dev.lockstep.schedule;

import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Model.Sync;
import dev.lockstep.schedule.Model.Unit;
import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;

/**
 * The models for which an argument is sound: those with one of these units, one of these switchings and one of these syncs, under any
 * ports, duplex, routing, virtual channels and costs. No set may be empty.
 *
 * <p>Each argument lists its values by name, and shares the list with no other. A new value is then covered by none
 * until someone has checked the argument for it.
 */
public record ModelSet(Set<Unit> units, Set<Switching> switchings, Set<Sync> syncs) {
    public ModelSet {
        units = Collections.unmodifiableSet(EnumSet.copyOf(units));
        switchings = Collections.unmodifiableSet(EnumSet.copyOf(switchings));
        syncs = Collections.unmodifiableSet(EnumSet.copyOf(syncs));
    }

    public boolean contains(Model model) {
        return units.contains(model.unit()) && switchings.contains(model.switching()) && syncs.contains(model.sync());
    }
}
