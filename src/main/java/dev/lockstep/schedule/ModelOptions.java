package dev.lockstep.schedule;

import dev.lockstep.input.InputException;
import dev.lockstep.input.Names;
import dev.lockstep.input.Quantities;
import dev.lockstep.schedule.Model.Duplex;
import dev.lockstep.schedule.Model.Routing;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Model.Sync;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The model options that were given, by flags or by a file, before the defaults fill in the rest. */
public final class ModelOptions {
    public static final List<String> KEYS = List.of(
            "switching",
            "ports",
            "duplex",
            "routing",
            "sync",
            "vcs",
            "flits",
            "buffer",
            "link-latency",
            "routing-delay",
            "credit-delay",
            "barrier",
            "startup",
            "hold-latency",
            "packing");
    public static final ModelOptions NONE = new ModelOptions(Map.of());

    private static final List<String> FLIT_KEYS = KEYS.subList(KEYS.indexOf("flits"), KEYS.indexOf("startup"));
    private static final List<String> BYTE_KEYS = List.of("hold-latency", "packing");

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
        // The unit of a start-up depends on the collective, so it is checked only when the model is resolved.
        if (!key.equals("startup")) {
            one.resolve(BYTE_KEYS.contains(key));
        }
        return one.over(this);
    }

    /** These options, and the weaker ones where these are silent. */
    public ModelOptions over(ModelOptions weaker) {
        Map<String, String> merged = new HashMap<>(weaker.given);
        merged.putAll(given);
        return new ModelOptions(merged);
    }

    /** The model of a collective without a size. */
    public Model resolve() {
        return resolve(false);
    }

    /** The model of a collective, which is in bytes if that has a size. */
    public Model resolveFor(Collective collective) {
        return resolve(collective.isSized());
    }

    /** The model of a collective with or without a size. */
    public Model resolve(boolean sized) {
        for (String key : sized ? FLIT_KEYS : BYTE_KEYS) {
            if (given.containsKey(key)) {
                throw new InputException("--" + key
                        + (sized
                                ? " describes worms of flits, and --size counts bytes: drop one of them"
                                : " applies to schedules in bytes: give a --size, or drop it"));
            }
        }
        Switching switching =
                choice("switching", Switching.class, sized ? Switching.STORE_AND_FORWARD : Model.DEFAULT.switching());
        String ports = given.getOrDefault("ports", switching == Switching.TDM ? "1" : "all");
        return new Model(
                switching,
                Names.fold(ports).equals("all")
                        ? Model.ALL_PORTS
                        : Names.number("ports, unless 'all',", ports, 1, Model.MAX_PORTS),
                choice("duplex", Duplex.class, Model.DEFAULT.duplex()),
                choice("routing", Routing.class, Model.DEFAULT.routing()),
                choice("sync", Sync.class, sized ? Sync.TIMED : Model.DEFAULT.sync()),
                number("vcs", Model.DEFAULT.vcs(), 1, Model.MAX_VCS),
                sized ? byteCosts() : flitCosts());
    }

    private Costs flitCosts() {
        RouterConfig usual = RouterConfig.DEFAULT;
        RouterConfig router = new RouterConfig(
                number("flits", usual.flits(), 1, RouterConfig.MAX_FLITS),
                number("buffer", usual.buffer(), 1, RouterConfig.MAX_FLITS),
                number("link-latency", usual.linkLatency(), 1, RouterConfig.MAX_DELAY),
                number("routing-delay", usual.routingDelay(), 0, RouterConfig.MAX_DELAY),
                number("credit-delay", usual.creditDelay(), 0, RouterConfig.MAX_DELAY));
        return new Costs.Flits(
                router,
                Names.number(
                        "--startup, which counts cycles unless there is a --size,",
                        given.getOrDefault("startup", "0"),
                        0,
                        Costs.Flits.MAX_COST),
                number("barrier", 0, 0, Costs.Flits.MAX_COST));
    }

    private Costs byteCosts() {
        return new Costs.Bytes(
                Quantities.picoseconds("--startup", given.getOrDefault("startup", "0")),
                isOn("hold-latency", Costs.Bytes.DEFAULT.holdLatency()),
                isOn("packing", Costs.Bytes.DEFAULT.packing()));
    }

    private int number(String key, int fallback, int min, int max) {
        String typed = given.get(key);
        return typed == null ? fallback : Names.number("--" + key, typed, min, max);
    }

    private boolean isOn(String key, boolean fallback) {
        return isOn(key, given.getOrDefault(key, Boolean.toString(fallback)));
    }

    /** Reads the value of a switch. */
    public static boolean isOn(String key, String typed) {
        return switch (Names.fold(typed)) {
            case "on", "true", "yes" -> true;
            case "off", "false", "no" -> false;
            default -> throw Names.unknown(key, typed, List.of("on", "off"));
        };
    }

    private <E extends Enum<E>> E choice(String key, Class<E> type, E fallback) {
        String typed = given.get(key);
        return typed == null ? fallback : Names.parse(type, key, typed);
    }
}
