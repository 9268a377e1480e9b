package dev.lockstep;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The promised API. A line may be added to {@code api.txt}, but never changed or removed. */
class SurfaceTest {
    @Test
    void thePublicSurfaceIsTheOneThatWasPromised() throws IOException, ClassNotFoundException {
        assertThat(surface().stream().map(line -> line.replaceAll("public |\\b([a-z]+\\.)+(?=[A-Z])", "")))
                .containsExactlyInAnyOrderElementsOf(Files.readAllLines(Path.of("src/test/resources/api.txt")));
    }

    @Test
    void itMentionsOnlyItsOwnTypesTheJdksAndAGraph() throws IOException, ClassNotFoundException {
        assertThat(surface())
                .isNotEmpty()
                .allSatisfy(line -> assertThat(
                                line.replaceAll("dev\\.lockstep\\.[A-Z]|java\\.[a-z.]+|org\\.jgrapht\\.Graph<", ""))
                        .doesNotContainPattern("\\b[a-z]+\\.[a-z]+\\."));
    }

    private static List<String> surface() throws IOException, ClassNotFoundException {
        List<String> names;
        try (Stream<Path> files = Files.list(Path.of("src/main/java/dev/lockstep"))) {
            names = files.map(file -> file.getFileName().toString())
                    .filter(name -> Character.isUpperCase(name.charAt(0)))
                    .toList();
        }
        List<String> lines = new ArrayList<>();
        for (String name : names) {
            describe(Class.forName("dev.lockstep." + name.replace(".java", "")), lines);
        }
        return lines;
    }

    private static void describe(Class<?> type, List<String> lines) {
        if (!Modifier.isPublic(type.getModifiers())) {
            return;
        }
        lines.add(type.toGenericString());
        Arrays.stream(type.getConstructors()).map(Constructor::toGenericString).forEach(lines::add);
        Arrays.stream(type.getFields()).map(Field::toGenericString).forEach(lines::add);
        Arrays.stream(type.getMethods())
                .filter(method -> method.getDeclaringClass() != Object.class)
                .map(Method::toGenericString)
                .forEach(lines::add);
        Arrays.stream(type.getClasses()).forEach(nested -> describe(nested, lines));
    }
}
