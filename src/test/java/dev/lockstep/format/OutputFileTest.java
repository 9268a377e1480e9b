package dev.lockstep.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class OutputFileTest extends FileTestBase {
    @Test
    void aFailedWriteLeavesTheOldFileAndNoTemporaryOne() {
        Path file = save("kept.txt", "old");
        assertRefusal(() -> OutputFile.write(file, out -> {
                    out.write("new");
                    out.flush();
                    throw new IOException("No space left on device");
                }))
                .contains("kept.txt", "No space left");
        assertThat(file).hasContent("old");
        assertThat(folder.toFile().list()).containsExactly("kept.txt");
    }

    @Test
    void aFolderOrAPathInAMissingOneIsRefusedBeforehand() {
        assertRefusal(() -> OutputFile.requireWritable(folder)).contains("it is a folder");
        assertRefusal(() -> OutputFile.requireWritable(folder.resolve("no/file")))
                .contains("there is no folder");
    }

    @Test
    void aNameInGzIsCompressedAndReadsBack() throws IOException {
        String text = "0 1\n".repeat(1000);
        Path file = save("links.edges.gz", text);
        assertThat(Files.size(file)).isLessThan(100);
        assertThat(InputFile.text(file)).isEqualTo(text);
    }

    @Test
    void aCellThatASpreadsheetWouldRunIsEscapedAndReadsBack() {
        Path file = folder.resolve("cells.csv");
        OutputFile.write(file, out -> Csv.write(out, "=1+1", -3, "a,b"));
        assertThat(file).hasContent("'=1+1,-3,\"a,b\"");
        assertThat(Csv.read(file).get(0).cells()).containsExactly("=1+1", "-3", "a,b");
    }

    @Test
    void aWriteRemovesWhatAKilledOneLeftAndSparesAFileInUse() throws IOException {
        Files.writeString(folder.resolve(".lockstep-dead.tmp"), "half");
        try (FileChannel live =
                FileChannel.open(Files.createFile(folder.resolve(".lockstep-live.tmp")), StandardOpenOption.WRITE)) {
            assertThat(live.tryLock()).isNotNull();
            OutputFile.write(folder.resolve("outer"), out -> save("inner", "text"));
            assertThat(folder.toFile().list()).containsExactlyInAnyOrder("outer", "inner", ".lockstep-live.tmp");
        }
    }

    @Test
    @EnabledOnOs(value = OS.LINUX, disabledReason = "it needs /proc")
    void aDescriptorThatIsOpenForReadingIsRefused() throws IOException {
        Path input = save("input", "kept");
        try (InputStream open = Files.newInputStream(input);
                Stream<Path> descriptors = Files.list(Path.of("/proc/self/fd"))) {
            for (Path descriptor : descriptors.toList()) {
                if (Files.exists(descriptor) && Files.isSameFile(descriptor, input)) {
                    assertRefusal(() -> OutputFile.write(descriptor, out -> out.write("new")))
                            .contains("not open for writing");
                    return;
                }
            }
            fail("no descriptor leads to " + open);
        }
    }

    @Test
    @EnabledOnOs(
            value = {OS.LINUX, OS.MAC},
            disabledReason = "it needs symbolic links")
    void aSymbolicLinkStaysWhetherOrNotItsFileExists() throws IOException {
        Path inner = Files.createSymbolicLink(folder.resolve("inner"), Path.of("file"));
        Path outer = Files.createSymbolicLink(folder.resolve("outer"), inner);
        for (String text : List.of("created", "replaced")) {
            OutputFile.write(outer, out -> out.write(text));
            assertThat(folder.resolve("file")).hasContent(text);
            assertThat(List.of(inner, outer)).allMatch(Files::isSymbolicLink);
        }
        Path loop = Files.createSymbolicLink(folder.resolve("loop"), Path.of("loop"));
        assertRefusal(() -> OutputFile.requireWritable(loop)).contains("form a loop");
        Path astray = Files.createSymbolicLink(folder.resolve("astray"), Path.of("no/file"));
        assertRefusal(() -> OutputFile.requireWritable(astray)).contains("there is no folder");
    }
}
