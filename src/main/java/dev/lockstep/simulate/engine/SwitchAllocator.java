package dev.lockstep.simulate.engine;

import static dev.lockstep.simulate.engine.Fabric.PORT_RANGE;
import static dev.lockstep.simulate.engine.Fabric.VC_BITS;
import static dev.lockstep.simulate.engine.Fabric.VC_MASK;
import static dev.lockstep.simulate.engine.Segments.IN;
import static dev.lockstep.simulate.engine.Segments.INPUT;
import static dev.lockstep.simulate.engine.Segments.OUT;

/**
 * The crossbars of all routers at once, by one iteration of iSLIP. It never visits a router: it walks the list of
 * segments that have a flit and a credit. One that is alone at both its ports wins outright. For the others a round
 * robin is a minimum over distances from the pointer, so a cycle costs O(requests) at any radix.
 *
 * <p>The loops select by arithmetic (a sign bit advances the end of a list), since who wins is unpredictable.
 * {@code ports} has a record for each wire, covering the output that feeds it and the input that it feeds.
 */
final class SwitchAllocator {
    private static final int STRIDE = 8;
    private static final int INPUT_REQUESTS = 0;
    private static final int OUTPUT_REQUESTS = 1;
    /** The {@code INPUT} of the last flit that entered this output. */
    private static final int LAST_INPUT = 2;
    /** The {@code INPUT} of the last flit that left this input, for its virtual channel. */
    private static final int LAST_VC = 3;
    /** The output port of the last flit that left this input. */
    private static final int LAST_OUTPUT = 4;

    private static final int OUTPUT_PORT = 5;
    private static final int NEAREST_REQUEST = 6;
    private static final int NEAREST_GRANT = 7;

    private final Fabric fabric;
    private final Segments segments;
    private final int[] ports;
    private final IntList requests = new IntList();
    private final IntList contested = new IntList();
    private final IntList distances = new IntList();

    /** Under half duplex, by wire: its rival, and whether it gives way when both have a request. */
    private final int[] rivals;

    private final boolean[] yields;

    SwitchAllocator(Fabric fabric, Segments segments) {
        this.fabric = fabric;
        this.segments = segments;
        ports = new int[fabric.wires() * STRIDE];
        rivals = new int[fabric.halfDuplex() ? fabric.wires() : 0];
        yields = new boolean[rivals.length];
        for (int wire = 0; wire < rivals.length; wire++) {
            rivals[wire] = fabric.rival(wire);
        }
        for (int wire = 0; wire < fabric.wires(); wire++) {
            ports[wire * STRIDE + OUTPUT_PORT] = fabric.outputPort(wire);
            ports[wire * STRIDE + NEAREST_REQUEST] = Integer.MAX_VALUE;
            resetPointers(wire);
        }
    }

    /** The standing requests. A winner that can send again is put back here; one that cannot is withdrawn. */
    IntList requests() {
        return requests;
    }

    void request(int segment) {
        requests.add(segment);
        count(segment, 1);
    }

    void withdraw(int segment) {
        count(segment, -1);
    }

    void resetPointers(int wire) {
        ports[wire * STRIDE + LAST_INPUT] = -1;
        ports[wire * STRIDE + LAST_VC] = -1;
        ports[wire * STRIDE + LAST_OUTPUT] = -1;
        if (fabric.halfDuplex() && rivals[wire] >= 0) {
            yields[Math.min(wire, rivals[wire])] = false;
            yields[Math.max(wire, rivals[wire])] = true;
        }
    }

    /** Runs one cycle: moves the winners from the requests to an empty list. */
    void allocate(IntList winners) {
        int givingWay = fabric.halfDuplex() ? giveWay() : 0;
        separateLone(givingWay, winners);
        if (contested.size > 0) {
            grant();
            accept();
            separateAccepted(winners);
        }
        advancePointers(winners);
        if (fabric.halfDuplex()) {
            passTurns(winners);
        }
    }

    private void count(int segment, int change) {
        int[] flow = segments.flow;
        ports[flow[segment + IN] * STRIDE + INPUT_REQUESTS] += change;
        ports[flow[segment + OUT] * STRIDE + OUTPUT_REQUESTS] += change;
    }

    private void separateLone(int first, IntList winners) {
        int[] flow = segments.flow;
        int[] asking = requests.items;
        int count = requests.size;
        contested.size = 0;
        int[] lone = winners.reserve(count);
        int[] others = contested.reserve(count);
        int loneCount = 0;
        int otherCount = 0;
        for (int i = first; i < count; i++) {
            int segment = asking[i];
            int atInput = ports[flow[segment + IN] * STRIDE + INPUT_REQUESTS];
            int atOutput = ports[flow[segment + OUT] * STRIDE + OUTPUT_REQUESTS];
            int shared = (2 - atInput - atOutput) >>> 31;
            lone[loneCount] = segment;
            loneCount += 1 - shared;
            others[otherCount] = segment;
            otherCount += shared;
        }
        winners.size = loneCount;
        contested.size = otherCount;
        requests.size = first;
    }

    /** Each output finds its nearest input, and within that input the nearest virtual channel. */
    private void grant() {
        int[] flow = segments.flow;
        int[] asking = contested.items;
        int[] distance = distances.reserve(contested.size);
        for (int i = 0; i < contested.size; i++) {
            int segment = asking[i];
            int in = flow[segment + IN] * STRIDE;
            int out = flow[segment + OUT] * STRIDE;
            int input = flow[segment + INPUT];
            int toPort = ((input >> VC_BITS) - (ports[out + LAST_INPUT] >> VC_BITS) - 1) & (PORT_RANGE - 1);
            distance[i] = toPort << VC_BITS | ((input - ports[in + LAST_VC] - 1) & VC_MASK);
            ports[out + NEAREST_REQUEST] = Math.min(ports[out + NEAREST_REQUEST], distance[i]);
            ports[in + NEAREST_GRANT] = PORT_RANGE - 1;
        }
    }

    /** Each input finds the nearest output that granted it. A refused request is put out of range. */
    private void accept() {
        int[] flow = segments.flow;
        int[] asking = contested.items;
        int[] distance = distances.items;
        for (int i = 0; i < contested.size; i++) {
            int segment = asking[i];
            int in = flow[segment + IN] * STRIDE;
            int out = flow[segment + OUT] * STRIDE;
            int refused = (ports[out + NEAREST_REQUEST] - distance[i]) >>> 31;
            int toOutput = (ports[out + OUTPUT_PORT] - ports[in + LAST_OUTPUT] - 1) & (PORT_RANGE - 1);
            distance[i] = toOutput + refused * PORT_RANGE;
            ports[in + NEAREST_GRANT] = Math.min(ports[in + NEAREST_GRANT], distance[i]);
        }
    }

    private void separateAccepted(IntList winners) {
        int[] flow = segments.flow;
        int[] asking = contested.items;
        int[] distance = distances.items;
        int[] won = winners.items;
        int[] lost = requests.items;
        int wonCount = winners.size;
        int lostCount = requests.size;
        for (int i = 0; i < contested.size; i++) {
            int segment = asking[i];
            int loses = (ports[flow[segment + IN] * STRIDE + NEAREST_GRANT] - distance[i]) >>> 31;
            ports[flow[segment + OUT] * STRIDE + NEAREST_REQUEST] = Integer.MAX_VALUE;
            won[wonCount] = segment;
            wonCount += 1 - loses;
            lost[lostCount] = segment;
            lostCount += loses;
        }
        winners.size = wonCount;
        requests.size = lostCount;
    }

    private void advancePointers(IntList winners) {
        int[] flow = segments.flow;
        int[] won = winners.items;
        for (int i = 0; i < winners.size; i++) {
            int segment = won[i];
            int in = flow[segment + IN] * STRIDE;
            int out = flow[segment + OUT] * STRIDE;
            int input = flow[segment + INPUT];
            ports[out + LAST_INPUT] = input;
            ports[in + LAST_VC] = input;
            ports[in + LAST_OUTPUT] = ports[out + OUTPUT_PORT];
        }
    }

    /** Moves the requests that must leave a half-duplex link to the other direction to the front, and counts them. */
    private int giveWay() {
        int[] asking = requests.items;
        int count = 0;
        for (int i = 0; i < requests.size; i++) {
            int segment = asking[i];
            int wire = segments.flow[segment + OUT];
            if (yields[wire] && ports[rivals[wire] * STRIDE + OUTPUT_REQUESTS] > 0) {
                asking[i] = asking[count];
                asking[count++] = segment;
            }
        }
        return count;
    }

    private void passTurns(IntList winners) {
        for (int i = 0; i < winners.size; i++) {
            int wire = segments.flow[winners.items[i] + OUT];
            if (rivals[wire] >= 0) {
                yields[wire] = true;
                yields[rivals[wire]] = false;
            }
        }
    }
}
