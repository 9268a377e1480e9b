package dev.lockstep.format.trace;

import dev.lockstep.input.InputException;
import dev.lockstep.input.Names;
import java.util.Arrays;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The first line of a Paraver trace. The tasks of all its applications, in order, are the ranks. */
public final class ParaverHeader {
    private static final int MAX_RANKS = 1 << 24;
    private static final Pattern LINE = Pattern.compile(
            "#Paraver\\h*\\([^)]*\\):([0-9]{1,18})(?:_([num]s))?:[0-9]+(?:\\([0-9,]*\\))?:([0-9]{1,6})(:.*)");
    private static final Pattern APPLICATION = Pattern.compile("\\G:([0-9]{1,8})\\([0-9:,]*\\)(?:,[0-9]+)?");

    private final long duration;
    private final double ticksPerSecond;

    /** By application, from 0: its first rank. The last entry is the number of ranks. */
    private final int[] firstRanks;

    ParaverHeader(String line) {
        Matcher header = LINE.matcher(line.strip());
        if (!header.matches()) {
            throw new InputException(
                    line.startsWith("#Paraver")
                            ? "the header is malformed: it should read as in #Paraver (DATE):9000_ns:1(2):1:2(1:1,1:1) and end in a line feed"
                            : "this is no Paraver trace, which begins with #Paraver: name the .prv file, or its .prv.gz");
        }
        duration = Long.parseLong(header.group(1));
        ticksPerSecond = switch (Objects.requireNonNullElse(header.group(2), "us")) {
            case "ns" -> 1e9;
            case "ms" -> 1e3;
            default -> 1e6;
        };
        firstRanks = new int[Integer.parseInt(header.group(3)) + 1];
        Matcher application = APPLICATION.matcher(header.group(4));
        for (int i = 1; i < firstRanks.length; i++) {
            if (!application.find()) {
                throw new InputException(
                        "the header does not list the tasks of application " + i + ": copy or write the trace again");
            }
            firstRanks[i] = firstRanks[i - 1]
                    + Names.number(
                            "the tasks of application " + i, application.group(1), 0, MAX_RANKS - firstRanks[i - 1]);
        }
    }

    /** In ticks, the trace's own unit. */
    public long duration() {
        return duration;
    }

    public double seconds(double ticks) {
        return ticks / ticksPerSecond;
    }

    /** The ranks of the applications up to the one that holds a rank. */
    public int ranksThrough(int rank) {
        return Arrays.stream(firstRanks)
                .filter(first -> first > rank)
                .findFirst()
                .orElse(0);
    }

    /** Applications and tasks count from 1. */
    int rank(long application, long task) {
        if (application < 1
                || application >= firstRanks.length
                || task < 1
                || task > firstRanks[(int) application] - firstRanks[(int) application - 1]) {
            throw new InputException("the header declares no task " + task + " of application " + application);
        }
        return firstRanks[(int) application - 1] + (int) task - 1;
    }
}
