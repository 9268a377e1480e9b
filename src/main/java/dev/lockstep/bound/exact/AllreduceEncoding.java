package dev.lockstep.bound.exact;

import dev.lockstep.bound.exact.TransferVariables.Trip;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.schedule.Transfer.Op;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Encodes an allreduce with no assumption about its shape. A variable tells whether a terminal's value of a block has
 * a sender's part before a step, and there is a {@link TransferVariables} for every sender, receiver, start and arrival.
 */
final class AllreduceEncoding implements Encoding {
    /** A transfer that may take place, with the parts that it would carry. */
    private record Write(TransferVariables leg, int happens, List<Integer> parts) {}

    /** What may arrive at a terminal in a step, and whether it replaces the value there. */
    private record Inbox(int receiver, List<Write> writes, int replaces) {}

    private record Block(int owner, int piece, List<List<Inbox>> inboxesByStep) {}

    private final NetworkCapacities capacities;
    private final Formula formula;
    private final Collective collective;
    private final int terminals;
    private final List<List<Integer>> hopsInto;
    private final List<Block> blocks = new ArrayList<>();

    AllreduceEncoding(NetworkCapacities capacities, Collective collective) {
        this.capacities = capacities;
        this.collective = collective;
        formula = capacities.formula();
        terminals = capacities.network().terminals();
        hopsInto = IntStream.range(0, terminals).mapToObj(capacities::hopsInto).toList();
        for (int owner : collective.blocks()) {
            for (int piece = 0; piece < collective.chunks(); piece++) {
                blocks.add(new Block(owner, piece, encodeBlock()));
            }
        }
    }

    private List<List<Inbox>> encodeBlock() {
        int[][][] has = new int[capacities.steps() + 1][terminals][];
        for (int terminal = 0; terminal < terminals; terminal++) {
            int own = terminal;
            has[0][terminal] = collective.senders().stream()
                    .mapToInt(sender -> sender == own ? Formula.TRUE : Formula.FALSE)
                    .toArray();
        }
        List<List<Inbox>> inboxesByStep = new ArrayList<>();
        for (int step = 0; step < capacities.steps(); step++) {
            List<Inbox> inboxes = new ArrayList<>();
            for (int receiver = 0; receiver < terminals; receiver++) {
                Inbox inbox = inbox(has, receiver, step);
                has[step + 1][receiver] = afterWrites(has[step][receiver], inbox);
                inboxes.add(inbox);
            }
            inboxesByStep.add(inboxes);
        }
        for (int receiver : collective.receivers()) {
            IntStream.of(has[capacities.steps()][receiver]).forEach(formula::require);
        }
        return inboxesByStep;
    }

    private Inbox inbox(int[][][] has, int receiver, int arrival) {
        List<Write> writes = new ArrayList<>();
        for (int start = capacities.rules().hopDelay() == 0 ? arrival : 0;
                start <= arrival - capacities.rules().hopDelay();
                start++) {
            for (int sender = 0; sender < terminals; sender++) {
                TransferVariables leg = leg(sender, start, receiver, arrival);
                if (leg.arrival(arrival) != Formula.FALSE) {
                    writes.add(write(leg, leg.arrival(arrival), has[start][sender]));
                }
            }
        }
        int replaces = formula.variable();
        formula.implies(replaces, writes.stream().map(Write::happens).toList());
        int earlier = Formula.FALSE;
        for (Write write : writes) {
            formula.require(-replaces, -earlier, -write.happens());
            earlier = formula.or(List.of(earlier, write.happens()));
        }
        return new Inbox(receiver, writes, replaces);
    }

    private TransferVariables leg(int sender, int start, int receiver, int arrival) {
        List<Integer> hops = hopsInto.get(receiver);
        boolean possible = (sender != receiver || capacities.rules().hopDelay() > 0)
                && hops.stream().anyMatch(hop -> capacities.network().from(hop) == sender);
        return new TransferVariables(
                capacities,
                receiver,
                hops,
                (node, step) -> node == sender && step == start ? Formula.TRUE : Formula.FALSE,
                step -> possible && step == arrival);
    }

    private Write write(TransferVariables leg, int happens, int[] value) {
        formula.implies(happens, IntStream.of(value).boxed().toList());
        return new Write(
                leg,
                happens,
                IntStream.of(value).mapToObj(part -> formula.and(happens, part)).toList());
    }

    /** Each part comes from the old value or from one write, and never from two. */
    private int[] afterWrites(int[] before, Inbox inbox) {
        int[] after = new int[before.length];
        for (int part = 0; part < after.length; part++) {
            List<Integer> sources = new ArrayList<>(List.of(formula.and(before[part], -inbox.replaces())));
            for (Write write : inbox.writes()) {
                sources.add(write.parts().get(part));
            }
            formula.atMost(1, sources);
            after[part] = formula.or(sources);
        }
        return after;
    }

    @Override
    public void decode(DecodedSchedule decoded) {
        blocks.forEach(block -> decode(block, decoded));
    }

    /** Works back from the results, and leaves out every write to a value that nothing reads. */
    private void decode(Block block, DecodedSchedule decoded) {
        List<BitSet> readIn = IntStream.range(0, capacities.steps())
                .mapToObj(step -> new BitSet())
                .toList();
        BitSet wanted = new BitSet();
        collective.receivers().forEach(wanted::set);
        for (int step = capacities.steps() - 1; step >= 0; step--) {
            for (Inbox inbox : block.inboxesByStep().get(step)) {
                if (wanted.get(inbox.receiver())) {
                    boolean replaced = formula.holds(inbox.replaces());
                    for (Trip trip : trips(inbox)) {
                        readIn.get(trip.step()).set(trip.sender());
                        decoded.add(trip.step(), transfer(block, trip).withOp(replaced ? Op.COPY : Op.SUM));
                    }
                    wanted.set(inbox.receiver(), !replaced);
                }
            }
            wanted.or(readIn.get(step));
        }
    }

    private List<Trip> trips(Inbox inbox) {
        return inbox.writes().stream()
                .filter(write -> formula.holds(write.happens()))
                .map(write -> write.leg().trip())
                .toList();
    }

    private static Transfer transfer(Block block, Trip trip) {
        return Transfer.along(trip.path().stream().mapToInt(Integer::intValue).toArray())
                .carrying(trip.sender(), block.owner(), block.piece());
    }
}
