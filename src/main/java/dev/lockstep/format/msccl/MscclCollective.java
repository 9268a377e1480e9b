package dev.lockstep.format.msccl;

import dev.lockstep.format.Json;
import dev.lockstep.input.InputException;
import dev.lockstep.network.Network;
import dev.lockstep.schedule.Collective;
import dev.lockstep.schedule.CollectiveBuilder;
import dev.lockstep.schedule.Kind.Payload;
import dev.lockstep.schedule.Transfer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;

/**
 * A collective of msccl-tools, recognised by its pre- and postconditions and not by its name, and the chunk that each
 * of its addresses stands for.
 */
final class MscclCollective {
    /** What lies at one address: the ranks that each hold a chunk of it, and those that need them all. */
    private record Address(Set<Integer> pre, Set<Integer> post) {
        int origin() {
            return pre.iterator().next();
        }

        int target() {
            return post.iterator().next();
        }
    }

    /** An address in our terms. Several with the same origin and target are the pieces of one chunk. */
    private record Piece(int origin, int target, int index) {}

    private final Network network;
    private final String name;
    private final int split;
    private final SortedMap<Integer, Address> addresses = new TreeMap<>();
    private final Map<Integer, Piece> pieces = new HashMap<>();
    private final Map<List<Integer>, Integer> counts = new HashMap<>();
    private final Collective collective;

    /** The algorithm splits each address into so many. */
    MscclCollective(Json json, int split, Network network) {
        this.network = network;
        this.split = split;
        name = json.get("name").text();
        json.get("chunks").items().forEach(this::addChunk);
        require(!addresses.isEmpty());
        boolean isSum =
                addresses.values().stream().anyMatch(address -> address.pre().size() > 1);
        boolean oneReceiverEach =
                addresses.values().stream().allMatch(address -> address.post().size() == 1);
        CollectiveBuilder builder = isSum ? sums(oneReceiverEach) : oneReceiverEach ? privateChunks() : sharedChunks();
        collective = builder.build();
    }

    Collective collective() {
        return collective;
    }

    /** The transfer that carries a split address along a path. */
    Transfer carry(Json address, int[] path) {
        int number = address.number(0, Integer.MAX_VALUE);
        Piece piece = pieces.get(number / split);
        if (piece == null) {
            throw address.mustBe("an address of " + name);
        }
        return Transfer.along(path)
                .carrying(
                        collective.payload() == Payload.SUM ? path[0] : piece.origin(),
                        collective.payload() == Payload.SHARED ? path[path.length - 1] : piece.target(),
                        piece.index() * split + number % split);
    }

    private void addChunk(Json chunk) {
        Set<Integer> pre = ranks(chunk.get("pre"));
        Set<Integer> post = ranks(chunk.get("post"));
        Address address = addresses.computeIfAbsent(
                chunk.get("addr").number(0, Integer.MAX_VALUE), unused -> new Address(new TreeSet<>(), post));
        require(pre.size() == 1
                && !post.isEmpty()
                && post.equals(address.post())
                && address.pre().addAll(pre));
    }

    private CollectiveBuilder sums(boolean oneReceiverEach) {
        Set<Integer> senders = union(Address::pre);
        List<Integer> receivers = List.copyOf(union(Address::post));
        require(addresses.values().stream().allMatch(address -> address.pre().equals(senders)));
        CollectiveBuilder builder;
        if (oneReceiverEach) {
            addresses.forEach((number, address) -> place(number, -1, address.target()));
            builder = receivers.size() == 1
                    ? named("reduce").root(network.name(receivers.get(0)))
                    : named("reduce-scatter").receivers(names(receivers));
        } else {
            require(addresses.values().stream()
                    .allMatch(address -> address.post().size() == receivers.size()));
            List<Integer> owners = addresses.size() % receivers.size() == 0 ? receivers : receivers.subList(0, 1);
            int each = addresses.size() / owners.size();
            addresses.keySet().forEach(number -> place(number, -1, owners.get(pieces.size() / each)));
            builder = named("allreduce").receivers(names(receivers)).blocks(names(owners));
        }
        require(isEven());
        return builder.senders(names(senders)).chunks(chunks());
    }

    private CollectiveBuilder sharedChunks() {
        Set<Integer> senders = union(Address::pre);
        Set<Integer> receivers = union(Address::post);
        receivers.removeIf(rank -> addresses.values().stream()
                .anyMatch(address -> !address.post().contains(rank) && address.origin() != rank));
        addresses.forEach((number, address) -> {
            require(address.post().stream().allMatch(rank -> receivers.contains(rank) || rank == address.origin()));
            place(number, address.origin(), -1);
        });
        require(isEven() && !receivers.isEmpty());
        CollectiveBuilder builder = senders.size() == 1
                ? named("broadcast").root(names(senders).get(0))
                : named("allgather").senders(names(senders));
        return builder.receivers(names(receivers)).chunks(chunks());
    }

    private CollectiveBuilder privateChunks() {
        addresses.forEach((number, address) -> place(number, address.origin(), address.target()));
        Set<Integer> senders = union(Address::pre);
        Set<Integer> receivers = union(Address::post);
        counts.keySet().removeIf(ends -> ends.get(0).equals(ends.get(1)));
        long allPairs = (long) senders.size() * receivers.size()
                - senders.stream().filter(receivers::contains).count();
        if (counts.size() != allPairs || !isEven()) {
            CollectiveBuilder builder = named("pairs").chunks(split);
            counts.forEach((ends, count) -> builder.pair(network.name(ends.get(0)), network.name(ends.get(1)), count));
            return builder;
        }
        CollectiveBuilder builder;
        if (senders.size() == 1) {
            builder = named("scatter").root(names(senders).get(0)).receivers(names(receivers));
        } else if (receivers.size() == 1) {
            builder = named("gather").root(names(receivers).get(0)).senders(names(senders));
        } else {
            builder = named("alltoall").senders(names(senders)).receivers(names(receivers));
        }
        return builder.chunks(chunks());
    }

    private void place(int address, int origin, int target) {
        pieces.put(address, new Piece(origin, target, counts.merge(List.of(origin, target), 1, Integer::sum) - 1));
    }

    /** Whether every chunk has as many pieces as every other. */
    private boolean isEven() {
        return Set.copyOf(counts.values()).size() == 1;
    }

    private int chunks() {
        return counts.values().iterator().next() * split;
    }

    private Set<Integer> union(Function<Address, Set<Integer>> part) {
        Set<Integer> ranks = new TreeSet<>();
        addresses.values().forEach(address -> ranks.addAll(part.apply(address)));
        return ranks;
    }

    private Set<Integer> ranks(Json list) {
        Set<Integer> ranks = new TreeSet<>();
        list.items().forEach(rank -> ranks.add(rank.number(0, network.terminals() - 1)));
        return ranks;
    }

    private List<String> names(Collection<Integer> ranks) {
        List<String> names = new ArrayList<>();
        ranks.forEach(rank -> names.add(network.name(rank)));
        return names;
    }

    private CollectiveBuilder named(String kind) {
        return new CollectiveBuilder(network, kind);
    }

    private void require(boolean fits) {
        if (!fits) {
            throw new InputException("the collective '" + name + "' cannot be imported: its pre- and postconditions are"
                    + " those of no broadcast, allgather, reduction or list of pairs");
        }
    }
}
