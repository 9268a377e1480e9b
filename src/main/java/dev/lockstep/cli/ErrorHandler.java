package dev.lockstep.cli;

import dev.lockstep.input.InputException;
import dev.lockstep.input.Names;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import picocli.CommandLine.MissingParameterException;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Turns what went wrong into one line and an exit code. Only a fault of the program itself gets a stack trace. */
final class ErrorHandler {
    private ErrorHandler() {}

    static int usage(ParameterException fault, PrintWriter err) {
        return refuse(explain(fault), err);
    }

    static int lostOutput(PrintWriter err) {
        return refuse("cannot write the result to standard output: it is closed, or its disk is full", err);
    }

    /** Looks through the causes too, since worker threads wrap what they throw. */
    static int report(Throwable fault, PrintWriter err) {
        for (Throwable cause : ExceptionUtils.getThrowableList(fault)) {
            if (cause instanceof OutOfMemoryError) {
                long megabytes = Runtime.getRuntime().maxMemory() >> 20;
                return refuse(
                        "out of memory with a heap of " + megabytes + " MB: " + SummaryText.heapAdvice()
                                + ", or use a smaller problem",
                        err);
            }
            if (cause instanceof InputException) {
                return refuse(String.valueOf(cause.getMessage()), err);
            }
            if (cause instanceof IOException || cause instanceof UncheckedIOException) {
                return refuse("cannot read or write a file: " + ExceptionUtils.getRootCauseMessage(cause), err);
            }
        }
        err.println("lockstep: this is a fault in Lockstep; please report it with the command and the lines below");
        fault.printStackTrace(err);
        return Main.BUG;
    }

    private static int refuse(String message, PrintWriter err) {
        err.println("lockstep: " + message.replaceAll("\\R|\\p{Cntrl}", " "));
        return Main.BAD_INPUT;
    }

    private static String explain(ParameterException fault) {
        CommandSpec command = fault.getCommandLine().getCommandSpec();
        String help = "see '" + command.qualifiedName() + " --help'";
        if (fault.getCause() instanceof InputException cause) {
            return String.valueOf(cause.getMessage());
        }
        List<String> unmatched = fault instanceof UnmatchedArgumentException stray
                ? stray.getUnmatched()
                : fault.getCommandLine().getUnmatchedArguments();
        if (!unmatched.isEmpty()) {
            return unmatched(unmatched.get(0), command, help);
        }
        if (fault instanceof MissingParameterException missing) {
            return command.name() + " needs "
                    + missing.getMissing().stream().map(ErrorHandler::wanted).collect(Collectors.joining(" and "))
                    + ": "
                    + help;
        }
        String message = String.valueOf(fault.getMessage())
                .replaceFirst("^Error: ", "")
                .replaceFirst("is not (an int|a long)$", "is not a whole number in range")
                .replaceFirst("is not a double$", "is not a number");
        return StringUtils.uncapitalize(message) + ": " + help;
    }

    private static String unmatched(String word, CommandSpec command, String help) {
        if (word.startsWith("-")) {
            List<String> flags =
                    command.options().stream().map(OptionSpec::longestName).toList();
            return String.valueOf(
                    Names.unknown("option", word.split("=", 2)[0], flags).getMessage());
        }
        if (command.parent() == null) {
            return String.valueOf(
                    Names.unknown("command", word, command.subcommands().keySet())
                            .getMessage());
        }
        return "unexpected argument '" + word + "' (write a list with commas, and quote a name with spaces): " + help;
    }

    private static String wanted(ArgSpec argument) {
        return (argument instanceof OptionSpec option ? option.longestName() + " " : "") + argument.paramLabel();
    }
}
