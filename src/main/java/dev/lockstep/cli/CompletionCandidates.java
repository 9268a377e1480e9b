package dev.lockstep.cli;

import dev.lockstep.input.Names;
import dev.lockstep.schedule.Kind;
import dev.lockstep.schedule.Model;
import dev.lockstep.search.Settings;
import java.util.Arrays;
import java.util.Iterator;

/** The values that the shell offers for an option: an enum's constants as users type them. */
abstract class CompletionCandidates implements Iterable<String> {
    private final Class<? extends Enum<?>> type;

    CompletionCandidates(Class<? extends Enum<?>> type) {
        this.type = type;
    }

    @Override
    public Iterator<String> iterator() {
        return Arrays.stream(type.getEnumConstants()).map(Names::of).iterator();
    }

    static final class Kinds extends CompletionCandidates {
        Kinds() {
            super(Kind.class);
        }
    }

    static final class Switchings extends CompletionCandidates {
        Switchings() {
            super(Model.Switching.class);
        }
    }

    static final class Duplexes extends CompletionCandidates {
        Duplexes() {
            super(Model.Duplex.class);
        }
    }

    static final class Routings extends CompletionCandidates {
        Routings() {
            super(Model.Routing.class);
        }
    }

    static final class Syncs extends CompletionCandidates {
        Syncs() {
            super(Model.Sync.class);
        }
    }

    static final class SearchMethods extends CompletionCandidates {
        SearchMethods() {
            super(Settings.Method.class);
        }
    }

    static final class Objectives extends CompletionCandidates {
        Objectives() {
            super(Settings.Objective.class);
        }
    }
}
