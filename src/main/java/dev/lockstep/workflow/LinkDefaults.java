package dev.lockstep.workflow;

import dev.lockstep.format.network.FigureUse;
import dev.lockstep.format.network.LinkOptions;
import dev.lockstep.format.network.NetworkLoader;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Model;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The figures, as typed, for the links that state none; null where none was given. */
public record LinkDefaults(
        @Nullable String bandwidth, @Nullable String latency) {
    public static final LinkDefaults NONE = new LinkDefaults(null, null);

    /** How a network is read for a use. */
    public LinkOptions optionsFor(FigureUse use) {
        return new LinkOptions(use, bandwidth, latency);
    }

    /** The same for a problem in this unit. */
    public LinkOptions optionsFor(Model.Unit unit) {
        return optionsFor(
                switch (unit) {
                    case STEP -> FigureUse.STEPS;
                    case CYCLE -> FigureUse.CYCLES;
                    case PICOSECOND -> FigureUse.BYTES;
                });
    }

    /** The network of a schedule file with these figures. Without any, it stays as the file has it. */
    public Network fillIn(Network stated, Model.Unit unit, Consumer<String> notes) {
        return equals(NONE) ? stated : NetworkLoader.resolve(stated, optionsFor(unit), notes);
    }
}
