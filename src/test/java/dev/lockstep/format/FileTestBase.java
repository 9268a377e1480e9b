package dev.lockstep.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.lockstep.input.InputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.assertj.core.api.AbstractStringAssert;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.io.TempDir;

/** The base of tests that save a file, read it, and look at what the user is told. */
public abstract class FileTestBase {
    protected final List<String> notes = new ArrayList<>();

    @TempDir
    protected Path folder;

    /** Saves text in which a slash between blanks stands for the end of a line. */
    protected Path save(String name, String text) {
        return save(name, text.replace(" / ", "\n").getBytes(UTF_8));
    }

    protected Path save(String name, byte[] bytes) {
        Path file = folder.resolve(name);
        OutputFile.writeBytes(file, out -> out.write(bytes));
        return file;
    }

    /** Asserts that an action is refused in one line, and goes on to assert on that line. */
    protected static AbstractStringAssert<?> assertRefusal(ThrowingCallable action) {
        Throwable thrown = catchThrowable(action);
        assertThat(thrown).isInstanceOf(InputException.class);
        return assertThat(thrown.getMessage()).hasLineCount(1);
    }
}
