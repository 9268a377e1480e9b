package dev.lockstep.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The {@code lockstep} command. Reflection over a command is slow, so only the one that is called gets built. */
@Command(
        name = "lockstep",
        versionProvider = Main.Version.class,
        synopsisSubcommandLabel = "COMMAND",
        description = "Evolves, proves and simulates contention-free schedules of collective communications.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  lockstep evolve mesh:4x4 alltoall -o schedule.json",
            "  lockstep validate schedule.json",
            "  lockstep evolve --help",
            "",
            "Exit codes: 0 done, 1 the answer is no, 2 bad usage or unreadable input, 3 a fault in Lockstep."
        })
public final class Main {
    static final int DONE = 0;

    /** The exit code for an invalid schedule, a deadlock or a target not reached. */
    static final int NO = 1;

    static final int BAD_INPUT = 2;
    static final int BUG = 3;

    private static final int PIPE_CAPACITY = 1 << 16;

    /** In the order of the help. */
    private static final List<Class<?>> COMMANDS = List.of(
            EvolveCommand.class,
            ValidateCommand.class,
            BoundsCommand.class,
            SimulateCommand.class,
            CompareCommand.class,
            FaultsCommand.class,
            TrafficCommand.class,
            TraceCommand.class,
            NetworkCommand.class,
            ShowCommand.class,
            ExportCommand.class,
            ReproduceCommand.class,
            CompletionCommand.class);

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            order = 98,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            versionHelp = true,
            order = 99,
            description = "Print the version.")
    boolean version;

    private Main() {}

    public static void main(String[] args) {
        // A result leaves in one piece, so that a reader who stops early, as head does, causes no error.
        OutputStream results = new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), PIPE_CAPACITY);
        int exit = BUG;
        try {
            exit = run(new PrintWriter(results, false, UTF_8), new PrintWriter(System.err, true, UTF_8), args);
        } finally {
            System.exit(exit);
        }
    }

    /** Runs one command line and returns its exit code. No crash escapes, since the JVM would exit with {@link #NO}. */
    static int run(PrintWriter out, PrintWriter err, String... typed) {
        try {
            int exit = execute(out, err, helpAsFlag(typed));
            return out.checkError() ? ErrorHandler.lostOutput(err) : exit;
        } catch (RuntimeException | Error crash) {
            return ErrorHandler.report(crash, err);
        } finally {
            out.flush();
            err.flush();
        }
    }

    private static int execute(PrintWriter out, PrintWriter err, String[] args) {
        List<Class<?>> called = COMMANDS.stream()
                .filter(type -> type.getAnnotation(Command.class).name().equals(args[0]))
                .toList();
        CommandLine line = commandLine(called.isEmpty() ? COMMANDS : called)
                .setOut(out)
                .setErr(err)
                .setParameterExceptionHandler((fault, words) -> ErrorHandler.usage(fault, err))
                .setExecutionExceptionHandler((fault, command, parsed) -> ErrorHandler.report(fault, err))
                .setExitCodeExceptionMapper(unhandled -> BUG);
        // A misspelt command goes in alone, since a --help after it would hide the typo.
        return called.isEmpty() && !args[0].startsWith("-") ? line.execute(args[0]) : line.execute(args);
    }

    /** The model of every command. */
    static CommandLine commandLine() {
        return commandLine(COMMANDS);
    }

    private static CommandLine commandLine(List<Class<?>> commands) {
        CommandLine line = new CommandLine(new Main());
        commands.forEach(line::addSubcommand);
        line.getSubcommands()
                .values()
                .forEach(command -> command.getCommandSpec()
                        .usageMessage()
                        .sortOptions(false)
                        .abbreviateSynopsis(true));
        return line.setExpandAtFiles(false)
                .setPosixClusteredShortOptionsAllowed(false)
                .setOverwrittenOptionsAllowed(true)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setUsageHelpLongOptionsMaxWidth(24)
                .setUsageHelpWidth(100);
    }

    /** Reads {@code help evolve} as {@code evolve --help}, and nothing at all as {@code --help}. */
    private static String[] helpAsFlag(String[] args) {
        if (args.length > 0 && !args[0].equals("help")) {
            return args;
        }
        return args.length <= 1 || args[1].equals("help") ? new String[] {"--help"} : new String[] {args[1], "--help"};
    }

    /** The version in the jar's manifest. */
    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            String version = Main.class.getPackage().getImplementationVersion();
            return new String[] {"lockstep " + Objects.requireNonNullElse(version, "(not packaged)")};
        }
    }
}
