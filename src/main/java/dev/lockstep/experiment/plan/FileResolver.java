package dev.lockstep.experiment.plan;

import dev.lockstep.format.InputFile;
import dev.lockstep.schedule.CollectiveExpression;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Where to look for the files that an experiment names. One that is in none of them is taken as typed. */
public record FileResolver(List<Path> inOrder) {
    /** The folder of a file first, and then these. */
    FileResolver beside(Path file) {
        return new FileResolver(Stream.concat(Stream.of(file.resolveSibling("")), inOrder.stream())
                .toList());
    }

    Path file(String typed) {
        return find(typed).orElseGet(() -> InputFile.path(typed));
    }

    /** A spec stays as it is. Modifiers may follow the name of a file. */
    String network(String typed) {
        for (int end = typed.length(); end > 0; end = typed.lastIndexOf('+', end - 1)) {
            Optional<Path> found = find(typed.substring(0, end));
            if (found.isPresent()) {
                return found.get() + typed.substring(end);
            }
        }
        return typed;
    }

    String collective(String typed) {
        String path = CollectiveExpression.parse(typed).file();
        return path == null ? typed : typed.substring(0, typed.length() - path.length()) + file(path.strip());
    }

    private Optional<Path> find(String typed) {
        Path relative = InputFile.path(typed);
        return inOrder.stream()
                .map(folder -> folder.resolve(relative))
                .filter(Files::isRegularFile)
                .findFirst();
    }
}
