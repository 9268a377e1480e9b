package dev.lockstep.format.schedule;

import dev.lockstep.format.Csv;
import dev.lockstep.format.Json;
import dev.lockstep.input.Names;
import dev.lockstep.input.Quantities;
import dev.lockstep.schedule.Costs;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.ModelOptions;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The {@code model} of a schedule file, in both directions. Its keys are the names of the flags. */
final class ModelJson {
    /** Where a schedule of steps keeps its costs. They are no rules of it, so a reader of version 1 may pass them by. */
    static final String STEP_COSTS = "cycle-costs";

    private ModelJson() {}

    /** In a schedule in bytes, a start-up without a unit is in picoseconds. */
    static ModelOptions read(Json json, boolean sized) {
        ModelOptions options = ModelOptions.NONE;
        for (String key : json.isPresent() ? json.keys() : List.<String>of()) {
            Json member = json.get(key);
            if (sized && key.equals("startup")) {
                options = options.with(key, member.quantity(Quantities::picoseconds, 0, Quantities.MAX_DELAY) + "ps");
            } else {
                options = options.with(
                        key, member.value() instanceof Boolean on ? on.toString() : Csv.plainDigits(member.text()));
            }
        }
        return options;
    }

    static Map<String, Object> of(Model model) {
        Map<String, Object> object = new LinkedHashMap<>();
        object.put("switching", Names.of(model.switching()));
        object.put("ports", model.allPorts() ? "all" : model.ports());
        object.put("duplex", Names.of(model.duplex()));
        object.put("routing", Names.of(model.routing()));
        object.put("sync", Names.of(model.sync()));
        object.put("vcs", model.vcs());
        if (model.isTimed()) {
            object.putAll(costs(model));
        }
        return object;
    }

    static Map<String, Object> costs(Model model) {
        Map<String, Object> object = new LinkedHashMap<>();
        if (model.costs() instanceof Costs.Bytes costs) {
            object.put("startup", costs.startup());
            object.put("hold-latency", costs.holdLatency());
            object.put("packing", costs.packing());
            return object;
        }
        Costs.Flits costs = model.flitCosts();
        object.put("flits", costs.router().flits());
        object.put("startup", costs.startup());
        object.put("buffer", costs.router().buffer());
        object.put("link-latency", costs.router().linkLatency());
        object.put("routing-delay", costs.router().routingDelay());
        object.put("credit-delay", costs.router().creditDelay());
        if (costs.barrier() > 0) {
            object.put("barrier", costs.barrier());
        }
        return object;
    }
}
