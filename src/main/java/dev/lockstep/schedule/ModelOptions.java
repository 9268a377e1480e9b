package dev.lockstep.schedule;

import dev.lockstep.input.Names;
import dev.lockstep.schedule.Model.Duplex;
import dev.lockstep.schedule.Model.Routing;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Model.Sync;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The model options that were given, by flags or by a file, before the defaults fill in the rest. */
public final class ModelOptions {
    public static final List<String> KEYS = List.of("switching", "ports", "duplex", "routing", "sync", "vcs");
    public static final ModelOptions NONE = new ModelOptions(Map.of());

    private final Map<String, String> given;

    private ModelOptions(Map<String, String> given) {
        this.given = given;
    }

    /** These options and one more, as typed. An unknown key or value is refused. */
    public ModelOptions with(String key, String value) {
        if (!KEYS.contains(key)) {
            throw Names.unknown("model option", key, KEYS);
        }
        ModelOptions one = new ModelOptions(Map.of(key, value));
        one.resolve();
        return one.over(this);
    }

    /** These options, and the weaker ones where these are silent. */
    public ModelOptions over(ModelOptions weaker) {
        Map<String, String> merged = new HashMap<>(weaker.given);
        merged.putAll(given);
        return new ModelOptions(merged);
    }

    public Model resolve() {
        Switching switching = choice("switching", Switching.class, Model.DEFAULT.switching());
        String ports = given.getOrDefault("ports", switching == Switching.TDM ? "1" : "all");
        String vcs = given.getOrDefault("vcs", Integer.toString(Model.DEFAULT.vcs()));
        return new Model(
                switching,
                Names.fold(ports).equals("all")
                        ? Model.ALL_PORTS
                        : Names.number("ports, unless 'all',", ports, 1, Model.MAX_PORTS),
                choice("duplex", Duplex.class, Model.DEFAULT.duplex()),
                choice("routing", Routing.class, Model.DEFAULT.routing()),
                choice("sync", Sync.class, Model.DEFAULT.sync()),
                Names.number("vcs", vcs, 1, Model.MAX_VCS));
    }

    private <E extends Enum<E>> E choice(String key, Class<E> type, E fallback) {
        String typed = given.get(key);
        return typed == null ? fallback : Names.parse(type, key, typed);
    }
}
