package dev.lockstep.format;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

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
}
