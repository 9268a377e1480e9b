package dev.lockstep.experiment.plan;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.util.StdConverter;
import dev.lockstep.schedule.Costs;
import dev.lockstep.schedule.Model;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A model as results hold it. The default router is left out, and at most one kind of costs is stated. */
record StoredModel(
        Model.Switching switching,
        int ports,
        Model.Duplex duplex,
        Model.Routing routing,
        Model.Sync sync,
        int vcs,
        @JsonInclude(JsonInclude.Include.NON_NULL) Costs.@Nullable Flits flitCosts,
        @JsonInclude(JsonInclude.Include.NON_NULL) Costs.@Nullable Bytes byteCosts) {

    static final class FromModel extends StdConverter<Model, StoredModel> {
        @Override
        public StoredModel convert(Model model) {
            return new StoredModel(
                    model.switching(),
                    model.ports(),
                    model.duplex(),
                    model.routing(),
                    model.sync(),
                    model.vcs(),
                    model.costs() instanceof Costs.Flits flits && !flits.equals(Costs.Flits.DEFAULT) ? flits : null,
                    model.costs() instanceof Costs.Bytes bytes ? bytes : null);
        }
    }

    static final class ToModel extends StdConverter<StoredModel, Model> {
        @Override
        public Model convert(StoredModel stored) {
            Costs costs = stored.byteCosts != null
                    ? stored.byteCosts
                    : Objects.requireNonNullElse(stored.flitCosts, Costs.Flits.DEFAULT);
            return new Model(
                    stored.switching, stored.ports, stored.duplex, stored.routing, stored.sync, stored.vcs, costs);
        }
    }
}
