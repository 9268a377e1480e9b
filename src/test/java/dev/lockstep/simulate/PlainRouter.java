package dev.lockstep.simulate;

import dev.lockstep.simulate.PlainWire.Vc;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** One router's two iSLIP allocators, written for reading and not for speed. Its ports stand in their numbers' order. */
record PlainRouter(List<PlainWire> inputs, List<PlainWire> outputs) {
    /** The first that qualifies, going round from a pointer; or null. */
    static <T> T roundRobin(List<T> all, int pointer, Predicate<T> qualifies) {
        for (int i = 0; i < all.size(); i++) {
            T candidate = all.get((pointer + i) % all.size());
            if (qualifies.test(candidate)) {
                return candidate;
            }
        }
        return null;
    }

    List<Vc> inputVcs() {
        return vcsOf(inputs);
    }

    /** The virtual channels that have a flit, somewhere to send it, and a credit. */
    List<Vc> requests() {
        return inputVcs().stream()
                .filter(vc -> !vc.buffer.isEmpty() && vc.onward != null && vc.onward.credits > 0)
                .toList();
    }

    /** Returns the requests that win. */
    List<Vc> allocateSwitch(List<Vc> requests) {
        Map<PlainWire, PlainWire> grants = new LinkedHashMap<>();
        for (PlainWire output : outputs) {
            grants.put(output, roundRobin(inputs, output.grantPointer, input -> pick(input, output, requests) != null));
        }
        List<Vc> winners = new ArrayList<>();
        for (PlainWire input : inputs) {
            PlainWire output = roundRobin(outputs, input.acceptPointer, one -> input.equals(grants.get(one)));
            if (output != null) {
                Vc winner = pick(input, output, requests);
                output.grantPointer = inputs.indexOf(input) + 1;
                input.acceptPointer = outputs.indexOf(output) + 1;
                input.vcPointer = winner.number + 1;
                winners.add(winner);
            }
        }
        return winners;
    }

    void allocateVcs() {
        List<Vc> heads = inputVcs();
        List<Vc> onward = vcsOf(outputs);
        Map<Vc, Vc> grants = new LinkedHashMap<>();
        for (Vc vc : onward) {
            grants.put(vc, roundRobin(heads, vc.grantPointer, head -> !vc.taken && head.wanted.contains(vc)));
        }
        for (Vc head : heads) {
            Vc won = roundRobin(onward, head.acceptPointer, vc -> head.equals(grants.get(vc)));
            if (won != null) {
                won.taken = true;
                won.grantPointer = heads.indexOf(head) + 1;
                head.acceptPointer = onward.indexOf(won) + 1;
                head.onward = won;
                head.wanted = List.of();
            }
        }
    }

    private static Vc pick(PlainWire input, PlainWire output, List<Vc> requests) {
        return roundRobin(input.vcs, input.vcPointer, vc -> requests.contains(vc) && vc.onward.wire.equals(output));
    }

    private static List<Vc> vcsOf(List<PlainWire> wires) {
        return wires.stream().flatMap(wire -> wire.vcs.stream()).toList();
    }
}
