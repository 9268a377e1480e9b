package dev.lockstep.experiment.plan;

import dev.lockstep.format.InputFile;
import dev.lockstep.input.InputException;
import dev.lockstep.input.Names;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** The folder that holds {@code experiments/} and {@code results/}. */
public record Checkout(Path top) {
    /** The checkout in which this code was built or, for a jar that was copied away, the working directory. */
    public static Checkout find() {
        try {
            Path code = Path.of(Checkout.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
            return new Checkout(Stream.iterate(code, Objects::nonNull, Path::getParent)
                    .filter(folder -> Files.isDirectory(folder.resolve("experiments")))
                    .filter(folder -> Files.isRegularFile(folder.resolve("lockstep")))
                    .findFirst()
                    .orElse(Path.of("")));
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    public FileResolver folders() {
        return new FileResolver(List.of(Path.of(""), top));
    }

    /** The files of the experiments that it ships, by name. */
    public List<Path> experiments() {
        if (!Files.isDirectory(folder())) {
            throw new InputException("there is no experiments/ beside this jar or here:"
                    + " run it in Lockstep's checkout, or name an experiment file");
        }
        try (Stream<Path> files = Files.list(folder())) {
            return files.filter(file -> InputFile.extension(file).matches("ya?ml"))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The file of an experiment that was typed as a name or as a path. */
    public Path experiment(String typed) {
        Path path = InputFile.path(typed);
        if (isFile(path)) {
            return new FileResolver(List.of(Path.of(""), top, folder())).file(typed);
        }
        List<Path> files = experiments();
        List<String> names = files.stream().map(ExperimentFile::name).toList();
        if (!names.contains(Names.fold(typed))) {
            throw Names.unknown("experiment", typed, names);
        }
        return files.get(names.indexOf(Names.fold(typed)));
    }

    /** Whether a typed experiment is a name, or a file in {@code experiments/}. */
    public boolean ships(String typed) {
        return !isFile(InputFile.path(typed))
                || experiment(typed).toAbsolutePath().normalize().startsWith(folder().toAbsolutePath());
    }

    private static boolean isFile(Path typed) {
        return typed.getNameCount() > 1 || !InputFile.extension(typed).isEmpty();
    }

    private Path folder() {
        return top.resolve("experiments");
    }
}
