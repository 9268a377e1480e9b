package dev.lockstep.validate;

import java.util.Arrays;

/** The numbers from 0 up, sorted into groups by counting. */
final class Grouping {
    /** The group of a number that belongs to none. */
    static final int NONE = -1;

    private final int[] first;
    private final int[] members;

    Grouping(int groups, int[] groupOf) {
        first = new int[groups + 1];
        for (int group : groupOf) {
            if (group != NONE) {
                first[group]++;
            }
        }
        for (int group = 1; group <= groups; group++) {
            first[group] += first[group - 1];
        }
        members = new int[first[groups]];
        for (int number = groupOf.length - 1; number >= 0; number--) {
            if (groupOf[number] != NONE) {
                members[--first[groupOf[number]]] = number;
            }
        }
    }

    /** In ascending order. */
    int[] members(int group) {
        return Arrays.copyOfRange(members, first[group], first[group + 1]);
    }
}
