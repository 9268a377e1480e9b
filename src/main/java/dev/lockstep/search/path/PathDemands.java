package dev.lockstep.search.path;

import static dev.lockstep.search.kernel.Tuning.TUNING;

import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.Kind;
import dev.lockstep.schedule.Transfer;
import dev.lockstep.search.kernel.Demands;
import dev.lockstep.search.kernel.Instance;
import dev.lockstep.search.kernel.PathFinder;
import dev.lockstep.search.kernel.Precedence;
import dev.lockstep.search.kernel.RouteTable;
import dev.lockstep.search.kernel.RoutingRule;
import dev.lockstep.search.kernel.SearchSpace;
import dev.lockstep.search.kernel.SearchState;
import dev.lockstep.search.kernel.Tuning;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** The private chunks of a collective, numbered by sender, then receiver, then piece. A route is a chunk's whole journey. */
final class PathDemands implements Demands {
    private final int nodes;

    /** For each demand, {@code sender * nodes + receiver}. */
    private final int[] pairs;

    /** By node: the first demand that it, or a later node, sends. */
    private final int[] firstOfSender;

    private PathDemands(int nodes, int[] pairs) {
        this.nodes = nodes;
        this.pairs = pairs;
        firstOfSender = new int[nodes + 1];
        Arrays.setAll(firstOfSender, sender -> firstAtLeast(sender * nodes, 0, pairs.length));
    }

    static PathDemands of(Collective collective, int nodes) {
        IntStream.Builder pairs = IntStream.builder();
        collective.forEachPair((sender, receiver, pieces) -> {
            for (int piece = 0; piece < pieces; piece++) {
                pairs.add(sender * nodes + receiver);
            }
        });
        return new PathDemands(nodes, pairs.build().toArray());
    }

    /** One demand from every node to every node, itself included. */
    static PathDemands allPairs(int nodes) {
        return new PathDemands(nodes, IntStream.range(0, nodes * nodes).toArray());
    }

    /** Whether every node sends to every other, in steps that may come in any order. */
    static boolean isWholeAllToAll(Instance instance) {
        Collective collective = instance.problem().collective();
        int nodes = instance.network().nodes();
        return instance.hasInterchangeableSteps()
                && collective.kind() == Kind.ALLTOALL
                && collective.senders().size() == nodes
                && collective.receivers().size() == nodes;
    }

    static PathDemands in(SearchSpace space) {
        return (PathDemands) space.demands();
    }

    int sender(int demand) {
        return pairs[demand] / nodes;
    }

    int receiver(int demand) {
        return pairs[demand] % nodes;
    }

    int piece(int demand) {
        boolean first = demand == 0 || pairs[demand - 1] != pairs[demand];
        return first ? 0 : demand - firstAtLeast(pairs[demand], firstOfSender[sender(demand)], demand);
    }

    /** The demand, or {@link #NONE}. */
    int find(int sender, int receiver, int piece) {
        int pair = sender * nodes + receiver;
        long demand = (long) firstAtLeast(pair, firstOfSender[sender], firstOfSender[sender + 1]) + piece;
        return piece >= 0 && demand < pairs.length && pairs[(int) demand] == pair ? (int) demand : NONE;
    }

    private int firstAtLeast(int pair, int from, int to) {
        int low = from;
        int high = to;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (pairs[middle] < pair) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** The hops of a demand's shortest allowed path. */
    int hops(int demand, RoutingRule rule) {
        return rule.hops(sender(demand), 0, receiver(demand));
    }

    /** An empty table with room for a shortest route of every demand, where that is a single transfer. */
    RouteTable tableFor(SearchSpace space) {
        int overhead = space.instance().resources().hasPorts() ? 4 : 2;
        int words = IntStream.range(0, count())
                .map(demand -> overhead + hops(demand, space.rule()))
                .sum();
        return new RouteTable(space.timing(), count(), words);
    }

    @Override
    public int count() {
        return pairs.length;
    }

    @Override
    public boolean isRequired(int demand) {
        return true;
    }

    @Override
    public boolean isServedBy(int demand, int sender, int receiver) {
        return pairs[demand] == sender * nodes + receiver;
    }

    @Override
    public int find(Transfer transfer) {
        return find(transfer.origin(), transfer.target(), transfer.chunk());
    }

    /** The longest go first. */
    @Override
    public int priority(int demand, RoutingRule rule) {
        return hops(demand, rule);
    }

    @Override
    public int maxHops(RoutingRule rule) {
        int max = 0;
        for (int demand = 0; demand < pairs.length; demand++) {
            max = Math.max(max, hops(demand, rule));
        }
        return max + rule.slack();
    }

    /** The emptiest steps are worth the least. */
    @Override
    public double[] stepValues(int[] loads, SplittableRandom random) {
        return Arrays.stream(loads)
                .mapToDouble(load -> load + random.nextDouble())
                .toArray();
    }

    @Override
    public Tuning.Ejection ejectionTuning() {
        return TUNING.paths().ejection();
    }

    @Override
    public Precedence precedence(int steps) {
        return Precedence.NONE;
    }

    @Override
    public PathFinder pathFinder(SearchState state, SplittableRandom random) {
        return new DagPathFinder(state, random);
    }

    @Override
    public TransferFactory transferFactory(RouteTable routes) {
        return (demand, start, path, lanes) ->
                new Transfer(path, sender(demand), receiver(demand), piece(demand), Transfer.Op.SUM, null, lanes);
    }

    /** A hash of how many chunks a node sends and receives. */
    @Override
    public int[] colours() {
        int[] colours = new int[nodes];
        for (int demand = 0; demand < pairs.length; demand++) {
            colours[sender(demand)] += 0x9E3779B1;
            colours[receiver(demand)]++;
        }
        return colours;
    }

    @Override
    public int image(int demand, int[] permutation) {
        return find(permutation[sender(demand)], permutation[receiver(demand)], piece(demand));
    }

    @Override
    public boolean hasChunkFixedAt(int node) {
        return find(node, node, 0) != NONE;
    }

    @Override
    public boolean areIndependent() {
        return true;
    }

    @Override
    public Demands folded(int[] representatives) {
        return new PathDemands(
                nodes,
                Arrays.stream(representatives).map(demand -> pairs[demand]).toArray());
    }
}
