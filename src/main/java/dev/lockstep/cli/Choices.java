package dev.lockstep.cli;

import dev.lockstep.input.Names;
import dev.lockstep.schedule.Kind;
import dev.lockstep.schedule.Model;
import dev.lockstep.search.Settings;
import java.util.Arrays;
import java.util.Iterator;

/** The values that the shell offers for an option: an enum's constants as users type them. */
abstract class Choices implements Iterable<String> {
    private final Class<? extends Enum<?>> type;

    Choices(Class<? extends Enum<?>> type) {
        this.type = type;
    }

    @Override
    public Iterator<String> iterator() {
        return Arrays.stream(type.getEnumConstants()).map(Names::of).iterator();
    }

    static final class Kinds extends Choices {
        Kinds() {
            super(Kind.class);
        }
    }

    static final class Switchings extends Choices {
        Switchings() {
            super(Model.Switching.class);
        }
    }

    static final class Duplexes extends Choices {
        Duplexes() {
            super(Model.Duplex.class);
        }
    }

    static final class Routings extends Choices {
        Routings() {
            super(Model.Routing.class);
        }
    }

    static final class Syncs extends Choices {
        Syncs() {
            super(Model.Sync.class);
        }
    }

    static final class Methods extends Choices {
        Methods() {
            super(Settings.Method.class);
        }
    }

    static final class Objectives extends Choices {
        Objectives() {
            super(Settings.Objective.class);
        }
    }
}
