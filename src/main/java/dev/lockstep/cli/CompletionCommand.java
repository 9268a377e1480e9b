package dev.lockstep.cli;

import java.util.concurrent.Callable;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** Prints the script that completes commands, flags and their values. */
@Command(
        name = "completion",
        description = "Print a completion script for bash and zsh.",
        footerHeading = "%nExample:%n",
        footer = "  source <(lockstep completion)")
final class CompletionCommand implements Callable<Integer> {
    /** Bash would count {@code mesh:4x4} as three arguments, and offer nothing for the collective after it. */
    private static final String KEEP_SPECS_WHOLE = """

            _lockstep_by_spaces() {
              read -a COMP_WORDS <<<"${COMP_LINE:0:COMP_POINT}_"
              COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
              COMP_WORDS[COMP_CWORD]=${COMP_WORDS[COMP_CWORD]%_}
              _complete_lockstep
            }
            if [ -n "$BASH_VERSION" ]; then complete -F _lockstep_by_spaces -o default lockstep; fi
            """;

    @Spec
    CommandSpec spec = CommandSpec.create();

    @Override
    public Integer call() {
        spec.commandLine().getOut().print(AutoComplete.bash("lockstep", Main.commandLine()) + KEEP_SPECS_WHOLE);
        return Main.DONE;
    }
}
