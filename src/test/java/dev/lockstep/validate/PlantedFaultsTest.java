package dev.lockstep.validate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.schedule.Kind.Payload;
import dev.lockstep.schedule.Model;
import dev.lockstep.schedule.Model.Switching;
import dev.lockstep.schedule.Problem;
import dev.lockstep.schedule.Problems;
import dev.lockstep.schedule.Schedule;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.schedule.Transfer.Op;
import dev.lockstep.search.Budgets;
import dev.lockstep.search.Monitor;
import dev.lockstep.search.Search;
import dev.lockstep.search.Searches;
import dev.lockstep.validate.Violation.Rule;
import dev.lockstep.validate.Violation.TransferPosition;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

class PlantedFaultsTest {
    private static final int FAR_TOO_HIGH = 99;

    /** One transfer of a valid schedule, to be replaced. */
    private record Victim(Schedule schedule, int step, int index) {
        Transfer transfer() {
            return schedule.steps().get(step).get(index);
        }

        /** The transfer on another path. */
        Transfer along(IntStream path) {
            Transfer old = transfer();
            return Transfer.along(path.toArray())
                    .carrying(old.origin(), old.target(), old.chunk())
                    .withOp(old.op());
        }

        void assertCaught(Rule kind, Transfer... replacements) {
            List<List<Transfer>> steps = new ArrayList<>(schedule.steps());
            steps.set(step, new ArrayList<>(steps.get(step)));
            steps.get(step).remove(index);
            steps.get(step).addAll(index, List.of(replacements));
            TransferPosition last = new TransferPosition(step, index + replacements.length - 1);

            assertThat(Validator.check(new Schedule(schedule.problem(), steps)).violations())
                    .as("%s planted in %s", kind, schedule.problem())
                    .anyMatch(found -> found.kind() == kind && found.transfers().contains(last));
        }
    }

    @Property(tries = 200, seed = "5", shrinking = ShrinkingMode.OFF)
    void eachFaultIsReportedWithItsKindAndItsTransfer(@ForAll long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Problem problem = Problems.random(random, 8);
        Schedule valid = Search.run(problem, Searches.settings(Budgets.generations(0), seed, 1), Monitor.NONE)
                .schedule();
        assertThat(Validator.check(valid).violations()).isEmpty();
        List<Victim> victims = IntStream.range(0, valid.steps().size())
                .boxed()
                .flatMap(step -> IntStream.range(0, valid.steps().get(step).size())
                        .mapToObj(index -> new Victim(valid, step, index)))
                .toList();
        Assume.that(!victims.isEmpty());
        Victim victim = victims.get(random.nextInt(victims.size()));

        plantInThePath(victim);
        plantInTheLoad(victim);
        plantInTheData(victim);
        cutOffAReceiver(valid);
    }

    private static void plantInThePath(Victim victim) {
        Transfer transfer = victim.transfer();
        int[] tooHigh =
                IntStream.generate(() -> FAR_TOO_HIGH).limit(transfer.hops()).toArray();
        victim.assertCaught(Rule.ENDPOINT, victim.along(IntStream.of(transfer.sender())));
        victim.assertCaught(
                Rule.MISSING_CHANNEL,
                victim.along(IntStream.concat(IntStream.of(transfer.sender()), IntStream.of(transfer.path()))));
        victim.assertCaught(Rule.MISSING_LANE, transfer.withLanes(tooHigh));
        victim.assertCaught(Rule.VC, transfer.withVcs(tooHigh));
        Schedule schedule = victim.schedule();
        if (schedule.network().channel(transfer.node(1), transfer.sender()) >= 0) {
            Transfer loop = victim.along(
                    IntStream.concat(IntStream.of(transfer.sender(), transfer.node(1)), IntStream.of(transfer.path())));
            Model minimal = schedule.model().withRouting(Model.Routing.MINIMAL);
            new Victim(schedule.withModel(minimal), victim.step(), victim.index()).assertCaught(Rule.ROUTING, loop);
            if (minimal.switching() == Switching.STORE_AND_FORWARD) {
                victim.assertCaught(Rule.SWITCHING, loop);
            }
        }
    }

    private static void plantInTheLoad(Victim victim) {
        Transfer transfer = victim.transfer();
        Model model = victim.schedule().model();
        int lanes = victim.schedule().network().lanes(transfer.sender(), transfer.node(1));
        victim.assertCaught(Rule.CONGESTION, copies(transfer, lanes + 1));
        if (!model.allPorts()) {
            victim.assertCaught(Rule.PORTS, copies(transfer, model.ports() + 1));
        }
    }

    private static void plantInTheData(Victim victim) {
        Transfer transfer = victim.transfer();
        Schedule schedule = victim.schedule();
        victim.assertCaught(Rule.UNKNOWN_CHUNK, transfer.carrying(transfer.origin(), transfer.target(), FAR_TOO_HIGH));
        if (schedule.collective().payload() == Payload.SUM) {
            victim.assertCaught(Rule.DOUBLE_COUNT, copies(transfer.withOp(Op.SUM), 2));
            victim.assertCaught(Rule.WRITE_CONFLICT, transfer, transfer.withOp(Op.COPY));
        } else if (transfer.receiver() != transfer.origin()) {
            Transfer early = victim.along(IntStream.of(transfer.receiver(), transfer.sender()));
            List<List<Transfer>> steps = new ArrayList<>(schedule.steps());
            steps.add(0, List.of(early));
            new Victim(new Schedule(schedule.problem(), steps), 0, 0).assertCaught(Rule.NOT_HELD, early);
        }
    }

    private static void cutOffAReceiver(Schedule valid) {
        List<Integer> needy = new ArrayList<>();
        valid.collective().forEachPair((sender, receiver, pieces) -> needy.add(receiver));
        int starved = needy.get(0);
        List<List<Transfer>> steps = valid.steps().stream()
                .map(step ->
                        step.stream().filter(each -> each.receiver() != starved).toList())
                .toList();

        assertThat(Validator.check(new Schedule(valid.problem(), steps)).violations())
                .anyMatch(found ->
                        found.kind() == Rule.UNDELIVERED && found.nodes().contains(starved));
    }

    private static Transfer[] copies(Transfer transfer, int count) {
        return Collections.nCopies(count, transfer).toArray(Transfer[]::new);
    }
}
