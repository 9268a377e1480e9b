package dev.lockstep.schedule;

import dev.lockstep.input.Names;
import java.util.ArrayList;
import java.util.List;

/** The collectives, with the literature's abbreviations. */
public enum Kind {
    BROADCAST(Payload.SHARED, "oab"),
    ALLGATHER(Payload.SHARED, "aab mnb"),
    SCATTER(Payload.PRIVATE, "oas"),
    GATHER(Payload.PRIVATE, "aog"),
    ALLTOALL(Payload.PRIVATE, "aas mns"),
    SHIFT(Payload.PRIVATE, ""),
    PAIRS(Payload.PRIVATE, ""),
    REDUCE(Payload.SUM, ""),
    REDUCE_SCATTER(Payload.SUM, ""),
    ALLREDUCE(Payload.SUM, "");

    /** What the transfers of a collective carry. */
    public enum Payload {
        /** A chunk, known by origin and piece, that every receiver needs and any holder may pass on. */
        SHARED,
        /** A chunk, known by origin, target and piece, that one receiver needs. */
        PRIVATE,
        /** A partial sum of a block, known by target and piece. */
        SUM
    }

    private final Payload payload;
    private final String abbreviations;

    Kind(Payload payload, String abbreviations) {
        this.payload = payload;
        this.abbreviations = abbreviations;
    }

    public Payload payload() {
        return payload;
    }

    /** Whether the root is the only sender. */
    public boolean fromRoot() {
        return this == BROADCAST || this == SCATTER;
    }

    /** Whether the root is the only receiver. */
    public boolean toRoot() {
        return this == GATHER || this == REDUCE;
    }

    /** Reads a name or an abbreviation, in any case and with or without hyphens. */
    public static Kind parse(String typed) {
        String bare = Names.fold(typed).replace("-", "");
        List<String> known = new ArrayList<>();
        for (Kind kind : values()) {
            known.add(Names.of(kind));
            if (List.of((Names.of(kind).replace("-", "") + " " + kind.abbreviations)
                            .strip()
                            .split(" ", -1))
                    .contains(bare)) {
                return kind;
            }
        }
        known.addAll(List.of(CollectiveExpression.ALLTOALLV, "halo", "open-halo"));
        throw Names.unknown("collective", typed, known);
    }

    /** Whether the traffic is a list of pairs, rather than every sender with every receiver. */
    public boolean listsPairs() {
        return this == SHIFT || this == PAIRS;
    }
}
